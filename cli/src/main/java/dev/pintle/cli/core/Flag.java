package dev.pintle.cli.core;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A command-line flag.
 *
 * @param letter its short form, or empty
 * @param oldChoices values that Helm still takes, and help leaves out
 * @param implied the value that it has when none is attached with {@code =}; null if it takes the next word
 * @param deprecation what to say when it is used, or empty. A deprecated flag is left out of help
 */
public record Flag(
        String name,
        String letter,
        Type type,
        List<String> choices,
        List<String> oldChoices,
        @Nullable String implied,
        String help,
        String deprecation) {
    /** What a flag's value looks like. */
    public enum Type {
        SWITCH("", "1|t|T|TRUE|true|True|0|f|F|FALSE|false|False", "true or false"),
        TEXT("TEXT", "", ""),
        /** Comma-separated, with CSV's quotes. */
        LIST(
                "A,B",
                "(?:\"(?:[^\"]|\"\")*+\"|[^\",]*+)(?:,(?:\"(?:[^\"]|\"\")*+\"|[^\",]*+))*+",
                "a list with commas, with quotes only around whole items"),
        INTEGER("N", "[-+]?\\d{1,18}", "a whole number"),
        COUNT("N", "\\d{1,18}", "a whole number, zero or more"),
        NUMBER("N", "[-+]?(?:\\d+\\.?\\d*|\\.\\d+)(?:[eE][-+]?\\d)?", "a number"),
        DURATION(
                "DURATION",
                "[-+]?(?:0|(?:(?:\\d++\\.?\\d*+|\\.\\d++)(?:ns|us|µs|μs|ms|s|m|h))++)",
                "a duration such as 90s or 5m");

        public final String placeholder;
        final String wanted;
        private final String pattern;

        Type(String placeholder, String pattern, String wanted) {
            this.placeholder = placeholder;
            this.pattern = pattern;
            this.wanted = wanted;
        }

        /** The value with a whole number in decimal. Go also takes 0x1f, 0o17, 017, 0b11 and 1_000. */
        public String plain(String value) {
            if (this != INTEGER && this != COUNT) {
                return value;
            }
            Matcher number = Pattern.compile("(?i)([-+]?)(0[xob]_?|0_?(?=\\d)|)(\\p{XDigit}(?:_?\\p{XDigit}){0,63})")
                    .matcher(value);
            if (!number.matches()) {
                return value;
            }
            int radix =
                    switch (number.group(2).replace("_", "").toLowerCase(Locale.ROOT)) {
                        case "" -> 10;
                        case "0x" -> 16;
                        case "0b" -> 2;
                        default -> 8;
                    };
            try {
                return String.valueOf(
                        Long.parseLong(number.group(1) + number.group(3).replace("_", ""), radix));
            } catch (NumberFormatException e) {
                return "";
            }
        }

        public boolean accepts(String value) {
            return pattern.isEmpty() || value.matches(pattern);
        }
    }

    public static Flag of(String name, Type type, String help) {
        return new Flag(name, "", type, List.of(), List.of(), type == Type.SWITCH ? "true" : null, help, "");
    }

    public static Flag toggle(String name, String help) {
        return of(name, Type.SWITCH, help);
    }

    public static Flag text(String name, String help) {
        return of(name, Type.TEXT, help);
    }

    public Flag withLetter(String newLetter) {
        return new Flag(name, newLetter, type, choices, oldChoices, implied, help, deprecation);
    }

    public Flag withHelp(String newHelp) {
        return new Flag(name, letter, type, choices, oldChoices, implied, newHelp, deprecation);
    }

    public Flag oneOf(String... newChoices) {
        return new Flag(name, letter, type, List.of(newChoices), oldChoices, implied, help, deprecation);
    }

    public Flag alsoTaking(String... values) {
        return new Flag(name, letter, type, choices, List.of(values), implied, help, deprecation);
    }

    public Flag implying(String value) {
        return new Flag(name, letter, type, choices, oldChoices, value, help, deprecation);
    }

    public Flag deprecated(String advice) {
        return new Flag(name, letter, type, choices, oldChoices, implied, help, advice);
    }

    public void check(String value) {
        Optional<String> problem = problemWith(value);
        if (problem.isPresent()) {
            throw new CommandException(
                    "invalid argument \"" + value + "\" for \"" + spelling() + "\" flag: " + problem.get());
        }
    }

    /** Empty if the flag takes the value. */
    public Optional<String> problemWith(String value) {
        boolean valid = value.equals(implied)
                || oldChoices.contains(value)
                || (choices.isEmpty() ? type.accepts(type.plain(value)) : choices.contains(value));
        return valid
                ? Optional.empty()
                : Optional.of(
                        "it must be " + (choices.isEmpty() ? type.wanted : "one of " + String.join(", ", choices)));
    }

    /** The flag with its value, as help shows it. */
    public String synopsis() {
        String value = choices.isEmpty() ? type.placeholder : String.join("|", choices);
        return spelling() + (value.isEmpty() ? "" : implied == null ? " " + value : "[=" + value + "]");
    }

    public List<String> spellings() {
        return letter.isEmpty() ? List.of("--" + name) : List.of("--" + name, "-" + letter);
    }

    public String spelling() {
        return (letter.isEmpty() ? "" : "-" + letter + ", ") + "--" + name;
    }
}
