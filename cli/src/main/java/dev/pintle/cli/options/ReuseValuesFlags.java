package dev.pintle.cli.options;

import dev.pintle.cli.core.Arguments;
import dev.pintle.cli.core.Flag;
import dev.pintle.cli.core.FlagGroup;
import dev.pintle.release.Upgrade;

/** The flags that say what an upgrade does with the values that the release has. */
public final class ReuseValuesFlags {
    private static final Flag RESET = Flag.toggle("reset-values", "Drop them, even if no values are given");
    private static final Flag REUSE =
            Flag.toggle("reuse-values", "Keep them under the given ones, with the old chart's defaults");
    private static final Flag RESET_THEN_REUSE =
            Flag.toggle("reset-then-reuse-values", "Keep them under the given ones, with the new chart's defaults");

    public static final FlagGroup ALL = new FlagGroup(
            "The release's earlier values, which by default stay only if none are given",
            RESET,
            REUSE,
            RESET_THEN_REUSE);

    private ReuseValuesFlags() {}

    public static Upgrade.EarlierValues read(Arguments arguments) {
        if (arguments.isOn(RESET)) {
            return Upgrade.EarlierValues.RESET;
        } else if (arguments.isOn(REUSE)) {
            return Upgrade.EarlierValues.REUSE;
        }
        return arguments.isOn(RESET_THEN_REUSE)
                ? Upgrade.EarlierValues.RESET_THEN_REUSE
                : Upgrade.EarlierValues.KEEP_UNLESS_GIVEN;
    }
}
