package dev.pintle.cli.options;

import dev.pintle.cli.core.Arguments;
import dev.pintle.cli.core.Flag;
import dev.pintle.cli.core.Invocation;
import dev.pintle.cli.output.Colours;

/** Decides by {@code --color}, Helm's variables and the terminal whether output has colours. */
public final class ColourFlags {
    private ColourFlags() {}

    public static Colours read(Settings settings) {
        return read(settings, "");
    }

    /** The preset, if not empty, counts for more than Helm's variables and for less than the flags. */
    public static Colours read(Settings settings, String preset) {
        Invocation invocation = settings.invocation();
        String general = invocation.variable("NO_COLOR").isEmpty() ? invocation.variable("HELM_COLOR") : "never";
        String mode = preset.isEmpty() ? general : preset;
        for (Arguments.Setting setting : settings.arguments().settings()) {
            mode = setting.isOf(GlobalFlags.COLOR) || setting.isOf(GlobalFlags.COLOUR) ? setting.value() : mode;
        }
        if (!mode.equals(general) && Flag.Type.SWITCH.accepts(mode)) {
            return new Colours(Arguments.isTrue(mode));
        }
        boolean suitsOutput = invocation.host().writesToTerminal()
                && !invocation.variable("TERM").equals("dumb");
        return new Colours(mode.equals("always") || (suitsOutput && !mode.equals("never")));
    }
}
