package dev.pintle.cli.options;

import dev.pintle.chart.ChartException;
import dev.pintle.chart.ValuesCheck;
import dev.pintle.chart.Warning;
import dev.pintle.cli.core.Arguments;
import dev.pintle.cli.core.CommandException;
import dev.pintle.cli.core.Invocation;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Which advice the user wants, by {@code --strict-values}, {@code PINTLE_STRICT_VALUES} and {@code PINTLE_ADVICE}. */
public record AdviceSettings(Arguments arguments, Invocation invocation) {
    private static final String STRICT = "PINTLE_STRICT_VALUES";
    private static final String ADVICE = "PINTLE_ADVICE";
    private static final String SILENCE = "no-";

    /** How strictly values are checked. The flag wins over the variable, also as {@code --strict-values=false}. */
    public ValuesCheck valuesCheck() {
        if (arguments.has(ValuesFlags.STRICT) ? arguments.isOn(ValuesFlags.STRICT) : isStrictByVariable()) {
            return ValuesCheck.STRICT;
        }
        return invocation.givesAdvice() ? ValuesCheck.WARN : ValuesCheck.OFF;
    }

    /** The kinds of advice that {@code PINTLE_ADVICE} turns off, by a list such as {@code no-unused-key,no-unsteady-output}. */
    public List<Warning.Kind> silenced() {
        String setting = invocation.variable(ADVICE).toLowerCase(Locale.ROOT);
        return List.of("", "on", "off").contains(setting)
                ? List.of()
                : Stream.of(setting.split(",", -1))
                        .map(item -> kindOf(item.strip()))
                        .toList();
    }

    private static Warning.Kind kindOf(String item) {
        if (!item.startsWith(SILENCE)) {
            throw new CommandException("invalid " + ADVICE + " \"" + item
                    + "\": it must be on, off, or a list such as no-unused-key,no-unsteady-output");
        }
        try {
            return Warning.Kind.ofAdvice(item.substring(SILENCE.length()));
        } catch (ChartException e) {
            throw new CommandException("invalid " + ADVICE + ": " + e.getMessage());
        }
    }

    /** A value that is misspelt must not turn the check off unnoticed. */
    private boolean isStrictByVariable() {
        String setting = invocation.variable(STRICT);
        return switch (setting.toLowerCase(Locale.ROOT)) {
            case "1", "t", "true" -> true;
            case "", "0", "f", "false" -> false;
            default ->
                throw new CommandException(
                        "invalid " + STRICT + " \"" + setting + "\": it must be 1, true, 0 or false");
        };
    }
}
