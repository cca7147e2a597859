package dev.pintle.chart.internal.yaml.read;

import static java.util.Objects.requireNonNullElse;

import dev.pintle.gotemplate.internal.text.CheckedText;
import dev.pintle.gotemplate.internal.text.Numbers;
import dev.pintle.gotemplate.internal.text.Runes;
import dev.pintle.gotemplate.internal.time.GoTime;
import dev.pintle.gotemplate.internal.time.Zone;
import dev.pintle.gotemplate.internal.value.Int;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What an unquoted scalar means in YAML 1.1, as Helm reads it. */
public final class ScalarTypes {
    private static final List<String> TIMESTAMP_LAYOUTS = List.of(
            "2006-1-2",
            "2006-1-2T15:4:5.999999999Z07:00",
            "2006-1-2t15:4:5.999999999Z07:00",
            "2006-1-2 15:4:5.999999999");
    private static final Pattern BASE_60 = Pattern.compile("[-+]?[0-9][0-9_]*+(?::[0-5]?[0-9])++(?:\\.[0-9_]*+)?");

    private static final int LONGEST_WORD = "false".length();

    private ScalarTypes() {}

    /** The value of an unquoted scalar: null, a boolean, a number, or the text itself. */
    public static @Nullable Object resolve(String text) {
        if (text.length() > LONGEST_WORD) {
            return numberOrText(text);
        }
        return switch (text) {
            case "", "~", "null", "Null", "NULL" -> null;
            case "y", "Y", "yes", "Yes", "YES", "true", "True", "TRUE", "on", "On", "ON" -> true;
            case "n", "N", "no", "No", "NO", "false", "False", "FALSE", "off", "Off", "OFF" -> false;
            case ".nan", ".NaN", ".NAN" -> Double.NaN;
            case ".inf", ".Inf", ".INF", "+.inf", "+.Inf", "+.INF" -> Double.POSITIVE_INFINITY;
            case "-.inf", "-.Inf", "-.INF" -> Double.NEGATIVE_INFINITY;
            default -> numberOrText(text);
        };
    }

    private static Object numberOrText(String text) {
        char first = text.charAt(0);
        return first > '9' ? text : requireNonNullElse(number(text), text);
    }

    private static @Nullable Object number(String text) {
        char first = text.charAt(0);
        if (first == '.') {
            return Numbers.parseFloat(text);
        } else if (!Runes.isAsciiDigit(first) && first != '-' && first != '+') {
            return null;
        }
        String digits = text.replace("_", "");
        // After 0b, Helm even takes a sign.
        Long binary = digits.startsWith("0b") ? Numbers.parseInt(digits.substring(2), 2) : null;
        Int integer = binary != null ? Int.of(binary) : Int.parse(digits);
        if (integer != null) {
            return integer;
        }
        return mayBeFloat(digits) && Numbers.isDecimalFloat(digits) ? Numbers.parseFloat(digits) : null;
    }

    /** A quick test that spares versions, quantities, digests and flags the regular expression for floats. */
    private static boolean mayBeFloat(String text) {
        for (int i = 0; i < text.length(); i++) {
            char b = text.charAt(i);
            if (b > '9' && b != 'e' && b != 'E') {
                return false;
            }
        }
        return text.indexOf('.') == text.lastIndexOf('.');
    }

    /** As {@link #resolve}, but as go-yaml v3 reads it: {@code yes} and {@code off} are text, and a date is a time. */
    public static @Nullable Object resolveInYaml12(String text) {
        Object value = resolve(text);
        if (value instanceof Boolean) {
            return text.length() > "yes".length() ? value : text;
        }
        return value instanceof String ? requireNonNullElse(timestamp(text), value) : value;
    }

    static boolean isTimestamp(String text) {
        return timestamp(text) != null;
    }

    private static @Nullable GoTime timestamp(String text) {
        if (!text.startsWith("-", 4) || Numbers.digits(text, 0, 4, 10) < 0) {
            return null;
        }
        return TIMESTAMP_LAYOUTS.stream()
                .map(layout -> GoTime.parseOrNull(layout, text, Zone.UTC))
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
    }

    /** Whether some YAML reader would take the text, unquoted, for anything but a string. */
    public static boolean needsQuotes(String text) {
        return !(resolve(text) instanceof String)
                || isTimestamp(text)
                || (text.indexOf(':') > 0
                        && BASE_60.matcher(CheckedText.of(text)).matches());
    }

    /** YAML's spelling of a formatted float. */
    public static String special(String number) {
        return switch (number) {
            case "+Inf" -> ".inf";
            case "-Inf" -> "-.inf";
            case "NaN" -> ".nan";
            default -> number;
        };
    }
}
