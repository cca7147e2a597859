package dev.pintle.gotemplate.internal.syntax;

import dev.pintle.gotemplate.internal.syntax.Expression.Numeral;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.text.Numbers;
import dev.pintle.gotemplate.internal.text.Quoting;
import dev.pintle.gotemplate.internal.value.GoType;
import dev.pintle.gotemplate.internal.value.Int;
import dev.pintle.gotemplate.internal.value.Typed.Complex;
import org.jspecify.annotations.Nullable;

/** Gives number and character literals their values. */
final class NumberLiterals {
    private NumberLiterals() {}

    static Numeral character(Token token, Tokens tokens) {
        int[] runes = GoString.runes(tokens.unquote(token));
        if (runes.length != 1) {
            throw tokens.error("malformed character constant: " + tokens.text(token));
        }
        return integer(token, Int.of(runes[0]), false);
    }

    /** A literal that is no integer has a real part, an imaginary part, or both. */
    static Numeral number(Token token, Tokens tokens) {
        String text = tokens.text(token);
        Int integer = Int.parse(text);
        if (integer != null) {
            // Go takes the E of a signed hexadecimal literal for an exponent.
            return integer(token, integer, hasFloatMark(text) && !text.startsWith("0"));
        }
        boolean isComplex = text.endsWith("i");
        int split = isComplex ? startOfImaginaryPart(text) : text.length();
        Double real = Numbers.parseFloat(split == 0 ? "0" : text.substring(0, split));
        Double imaginary = Numbers.parseFloat(isComplex ? text.substring(split, text.length() - 1) : "0");
        if (real == null || imaginary == null) {
            throw tokens.error("illegal number syntax: " + Quoting.quote(text));
        } else if (!isComplex && !hasFloatMark(text)) {
            throw tokens.error("integer overflow: " + Quoting.quote(text));
        }
        Object ideal = isComplex ? new Complex(real, imaginary) : real;
        boolean isReal = imaginary == 0;
        return new Numeral(token.start(), token.end(), ideal, isReal ? whole(real) : null, isReal ? real : null);
    }

    /** One that only a {@code uint64} can hold serves as a float and as nothing else. */
    private static Numeral integer(Token token, Int value, boolean readsAsFloat) {
        boolean fits = value.type() == GoType.INT;
        Object ideal = readsAsFloat ? (Object) value.toDouble() : value;
        return new Numeral(
                token.start(), token.end(), fits ? ideal : null, fits ? value.value() : null, value.toDouble());
    }

    /** The last sign that is not an exponent's, or 0. */
    private static int startOfImaginaryPart(String text) {
        int split = text.length() - 1;
        while (split > 0 && ("+-".indexOf(text.charAt(split)) < 0 || "eEpP".indexOf(text.charAt(split - 1)) >= 0)) {
            split--;
        }
        return split;
    }

    private static boolean hasFloatMark(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (".eEpP".indexOf(text.charAt(i)) >= 0) {
                return true;
            }
        }
        return false;
    }

    private static @Nullable Long whole(double real) {
        long truncated = Numbers.truncate(real);
        return (double) truncated == real ? truncated : null;
    }
}
