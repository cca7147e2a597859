package dev.pintle.gotemplate.internal.format;

import dev.pintle.gotemplate.internal.text.Floats;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.text.Quoting;
import dev.pintle.gotemplate.internal.text.Runes;
import dev.pintle.gotemplate.internal.value.Int;
import dev.pintle.gotemplate.internal.value.Typed.Complex;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** Applies a directive to a boolean, number or string. */
final class ScalarFormat {
    private ScalarFormat() {}

    /** Null if the verb does not suit the type. */
    static @Nullable String format(Object value, Directive directive) {
        if (value instanceof String string) {
            return string(string, directive);
        } else if (value instanceof Int integer) {
            return integer(integer, directive);
        } else if (value instanceof Double number) {
            return floating(number, directive);
        } else if (value instanceof Complex complex) {
            String real = floating(complex.real(), directive);
            return real == null ? null : "(" + real + floating(complex.imaginary(), directive.with('+')) + "i)";
        }
        return directive.verb() == 't' || directive.verb() == 'v' ? directive.pad(value.toString()) : null;
    }

    static String plain(String string, Directive directive) {
        return directive.pad(truncate(string, directive.precision()));
    }

    static String address(long address, Directive directive) {
        return digits(Int.of(address), 16, directive.has('#') ? "" : "0x", directive);
    }

    private static @Nullable String string(String string, Directive directive) {
        return switch (directive.verb()) {
            case 'v' -> directive.goSyntax() ? quoted(string, directive) : plain(string, directive);
            case 's' -> plain(string, directive);
            case 'q' -> quoted(string, directive);
            case 'x' -> hexBytes(string, directive);
            case 'X' -> GoString.upper(hexBytes(string, directive));
            default -> null;
        };
    }

    private static String truncate(String string, int runes) {
        int end = 0;
        for (int i = 0; i < runes && end < string.length(); i++) {
            end += GoString.widthAt(string, end);
        }
        return runes < 0 ? string : string.substring(0, end);
    }

    private static String quoted(String whole, Directive directive) {
        String string = truncate(whole, directive.precision());
        boolean raw = directive.has('#') && Quoting.canBackquote(string);
        return directive.pad(raw ? "`" + string + "`" : Quoting.quote(string, '"', directive.has('+')));
    }

    private static String hexBytes(String string, Directive directive) {
        int length = directive.precision() < 0 ? string.length() : Math.min(string.length(), directive.precision());
        String prefix = directive.has('#') ? "0x" : "";
        HexFormat hex = directive.has(' ') ? HexFormat.ofDelimiter(" ").withPrefix(prefix) : HexFormat.of();
        String digits = hex.formatHex(GoString.bytes(string), 0, length);
        return directive.pad(length == 0 || directive.has(' ') ? digits : prefix + digits);
    }

    private static @Nullable String integer(Int integer, Directive directive) {
        boolean sharp = directive.has('#');
        int rune = Runes.isValid(integer.value()) ? (int) integer.value() : GoString.REPLACEMENT;
        return switch (directive.verb()) {
            case 'v' ->
                directive.goSyntax() && integer.type().kind().isUnsigned()
                        ? digits(integer, 16, "0x", directive)
                        : digits(integer, 10, "", directive);
            case 'd' -> digits(integer, 10, "", directive);
            case 'b' -> digits(integer, 2, sharp ? "0b" : "", directive);
            case 'o' -> digits(integer, 8, "", directive);
            case 'O' -> digits(integer, 8, "0o", directive);
            case 'x' -> digits(integer, 16, sharp ? "0x" : "", directive);
            case 'X' -> GoString.upper(digits(integer, 16, sharp ? "0x" : "", directive));
            case 'c' -> directive.pad(GoString.ofRune(rune));
            case 'q' -> directive.pad(Quoting.quote(GoString.ofRune(rune), '\'', directive.has('+')));
            case 'U' ->
                directive.padWithSpaces("U+"
                        + Runes.upperHex(integer.value(), Math.max(4, directive.precision()))
                        + (sharp && rune == integer.value() && Runes.isPrintable(rune)
                                ? " '" + GoString.ofRune(rune) + "'"
                                : ""));
            default -> null;
        };
    }

    private static String digits(Int integer, int radix, String prefix, Directive directive) {
        if (directive.precision() == 0 && integer.value() == 0) {
            return directive.padWithSpaces("");
        }
        String sign = sign(integer.isNegative(), directive);
        String digits = Long.toUnsignedString(integer.isNegative() ? -integer.value() : integer.value(), radix);
        boolean fillsWidth = directive.precision() < 0 && directive.padsWithZeros();
        int least = fillsWidth ? directive.width() - sign.length() : directive.precision();
        digits = "0".repeat(Math.max(0, least - digits.length())) + digits;
        boolean octalMark = radix == 8 && directive.has('#') && !digits.startsWith("0");
        return directive.padWithSpaces(sign + prefix + (octalMark ? "0" : "") + digits);
    }

    private static String sign(boolean negative, Directive directive) {
        return negative ? "-" : directive.has('+') ? "+" : directive.has(' ') ? " " : "";
    }

    private static @Nullable String floating(double number, Directive directive) {
        if ("vbgGxXfFeE".indexOf(directive.verb()) < 0) {
            return null;
        }
        if (!Double.isFinite(number)) {
            String sign = sign(number < 0, directive);
            return directive.padWithSpaces(Double.isNaN(number) ? sign + "NaN" : (sign.isEmpty() ? "+" : sign) + "Inf");
        }
        char verb = directive.verb() == 'v' ? 'g' : directive.verb() == 'F' ? 'f' : (char) directive.verb();
        int precision = directive.precision() < 0 && "feE".indexOf(verb) >= 0 ? 6 : directive.precision();
        String digits = Floats.format(Math.abs(number), verb, precision);
        if (directive.has('#') && verb != 'b') {
            digits = alternateForm(digits, verb, precision);
        }
        String sign = sign(Double.doubleToRawLongBits(number) < 0, directive);
        int zeros = directive.padsWithZeros() ? directive.width() - sign.length() - digits.length() : 0;
        return directive.padWithSpaces(sign + "0".repeat(Math.max(0, zeros)) + digits);
    }

    /** The {@code #} flag: always a decimal point and, for {@code %g} and {@code %x}, the trailing zeros too. */
    private static String alternateForm(String number, char verb, int precision) {
        int tail = number.indexOf(verb == 'x' ? 'p' : verb == 'X' ? 'P' : Character.isUpperCase(verb) ? 'E' : 'e');
        String mantissa = tail < 0 ? number : number.substring(0, tail);
        int shown = mantissa.equals("0")
                ? 1
                : GoString.trimStart(mantissa.replace(".", ""), c -> c == '0').length();
        int wanted = "gGx".indexOf(verb) < 0 ? 0 : precision < 0 ? 6 : precision;
        return mantissa
                + (mantissa.contains(".") ? "" : ".")
                + "0".repeat(Math.max(0, wanted - shown))
                + number.substring(mantissa.length());
    }
}
