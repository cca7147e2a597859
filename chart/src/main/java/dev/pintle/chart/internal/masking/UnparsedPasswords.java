package dev.pintle.chart.internal.masking;

import dev.pintle.chart.internal.report.Failure;
import java.util.regex.Pattern;

/** Masks a password that a parser has taken for syntax. It never became a value, so masking by value cannot find it. */
public final class UnparsedPasswords {
    private static final Pattern BARE_KEY = Pattern.compile("(?s)key (?:map )?\".*\" has no value");
    private static final Pattern SPLIT_VALUE = Pattern.compile("(?<![\\w-])([\\w-]++)=[^=,]*+,[^=,]*+(?:,|$)");
    private static final Pattern UNKNOWN_ANCHOR = Pattern.compile("unknown anchor '([^']*+)' referenced");
    private static final Pattern ALIAS = Pattern.compile("(?<![\\w-])([\\w-]++)[\"']?:\\s++\\*([\\w-]++)");

    private UnparsedPasswords() {}

    /** A comma in a password ends a {@code --set} assignment, and the error then quotes the rest as a key. */
    public static RuntimeException maskedInFlag(RuntimeException failure, String assignments) {
        boolean isSplit =
                SPLIT_VALUE.matcher(assignments).results().anyMatch(match -> SecretNames.isSecret(match.group(1)));
        return isSplit && BARE_KEY.matcher(String.valueOf(failure.getMessage())).find()
                ? new Failure("key \"" + SecretValues.MASK
                        + "\" has no value: a comma in a password needs a backslash before it")
                : failure;
    }

    /** YAML takes an unquoted password that begins with {@code *} for an alias, and the error then quotes it as an anchor. */
    public static Failure maskedInFile(Failure failure, String yaml) {
        boolean isPassword = UNKNOWN_ANCHOR
                .matcher(failure.getMessage())
                .results()
                .anyMatch(anchor -> ALIAS.matcher(yaml)
                        .results()
                        .anyMatch(alias ->
                                alias.group(2).equals(anchor.group(1)) && SecretNames.isSecret(alias.group(1))));
        String masked =
                "unknown anchor '" + SecretValues.MASK + "' referenced: a password that begins with * needs quotes";
        return isPassword
                ? failure.reworded(words -> UNKNOWN_ANCHOR.matcher(words).replaceAll(masked), null, null)
                : failure;
    }
}
