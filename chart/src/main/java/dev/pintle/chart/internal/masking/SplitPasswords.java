package dev.pintle.chart.internal.masking;

import dev.pintle.chart.internal.report.Failure;
import java.util.regex.Pattern;

/** A comma in a password ends a {@code --set} assignment, and the error then quotes the rest of the password as a key. */
public final class SplitPasswords {
    private static final Pattern BARE_KEY = Pattern.compile("(?s)key (?:map )?\".*\" has no value");
    private static final Pattern SPLIT_VALUE = Pattern.compile("(?<![\\w-])([\\w-]++)=[^=,]*+,[^=,]*+(?:,|$)");

    private SplitPasswords() {}

    public static RuntimeException maskedIn(RuntimeException failure, String assignments) {
        boolean isSplit =
                SPLIT_VALUE.matcher(assignments).results().anyMatch(match -> SecretNames.isSecret(match.group(1)));
        return isSplit && BARE_KEY.matcher(String.valueOf(failure.getMessage())).find()
                ? new Failure("key \"" + SecretValues.MASK
                        + "\" has no value: a comma in a password needs a backslash before it")
                : failure;
    }
}
