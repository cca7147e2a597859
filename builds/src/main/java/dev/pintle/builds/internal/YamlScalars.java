package dev.pintle.builds.internal;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Writes text as a YAML scalar. */
public final class YamlScalars {
    /** What YAML forbids in a file, or takes for the end of a line. */
    private static final String UNPRINTABLE = "\\p{Cc}\\u2028\\u2029\\uFEFF\\uFFFE\\uFFFF";

    private static final Pattern TO_ESCAPE = Pattern.compile("[\"\\\\" + UNPRINTABLE + "]");
    private static final Pattern UNFIT_FOR_BLOCK = Pattern.compile("^\\s|[" + UNPRINTABLE + "&&[^\t\n]]");

    /** Helm reads numbers as float64, so more digits would be lost. */
    private static final Pattern WHOLE_NUMBER_OR_BOOLEAN = Pattern.compile("0|-?[1-9]\\d{0,14}|true|false");

    private YamlScalars() {}

    /** In double quotes and on one line, which suits any place and is always read as text. */
    public static String quoted(String text) {
        return '"' + TO_ESCAPE.matcher(text).replaceAll(found -> Matcher.quoteReplacement(escape(found.group()))) + '"';
    }

    private static String escape(String character) {
        return switch (character) {
            case "\"", "\\" -> "\\" + character;
            case "\n" -> "\\n";
            default -> String.format(Locale.ROOT, "\\u%04X", (int) character.charAt(0));
        };
    }

    /** Whether {@code --set} would give the text a type. */
    public static boolean isWholeNumberOrBoolean(String text) {
        return WHOLE_NUMBER_OR_BOOLEAN.matcher(text).matches();
    }

    /** Whether the text can stand in a {@code |} or {@code >} block, which has no escapes. */
    static boolean fitsInBlock(String text) {
        return !UNFIT_FOR_BLOCK.matcher(text).find();
    }

    /** A word that is plain text to YAML, and that the file does not contain. */
    static String unusedWord(String file) {
        String word = "pintlemark";
        while (file.contains(word)) {
            word += "z";
        }
        return word;
    }
}
