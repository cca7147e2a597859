package dev.pintle.gotemplate.internal.syntax;

import dev.pintle.gotemplate.internal.syntax.Expression.Numeral;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.text.Numbers;
import dev.pintle.gotemplate.internal.text.Quoting;
import dev.pintle.gotemplate.internal.value.Complex;
import dev.pintle.gotemplate.internal.value.GoType;
import dev.pintle.gotemplate.internal.value.Int;
import org.jspecify.annotations.Nullable;

/** Gives number and character literals their values. */
final class Numerals {
    private Numerals() {}

    static Numeral character(Token token, Tokens tokens) {
        int[] runes = GoString.runes(tokens.unquote(token));
        if (runes.length != 1) {
            throw tokens.error("malformed character constant: " + tokens.text(token));
        }
        return new Numeral(token.start(), token.end(), Int.of(runes[0]), (long) runes[0], (double) runes[0]);
    }

    static Numeral number(Token token, Tokens tokens) {
        String text = tokens.text(token);
        if (text.endsWith("i")) {
            return complex(token, tokens);
        }
        Long integer = Numbers.parseInt(text, Numbers.BY_PREFIX);
        if (integer != null) {
            // Go takes the E of a signed hexadecimal literal for an exponent.
            boolean asFloat = hasFloatMark(text) && !text.startsWith("0");
            Object ideal = asFloat ? (Object) integer.doubleValue() : Int.of(integer);
            return new Numeral(token.start(), token.end(), ideal, integer, integer.doubleValue());
        }
        Long unsigned = Numbers.parseUnsigned(text, Numbers.BY_PREFIX);
        if (unsigned != null) {
            return new Numeral(
                    token.start(),
                    token.end(),
                    null,
                    null,
                    Int.of(GoType.UINT64, unsigned).toDouble());
        }
        Double real = Numbers.parseFloat(text);
        if (real == null || !hasFloatMark(text)) {
            throw tokens.error((real == null ? "illegal number syntax: " : "integer overflow: ") + Quoting.quote(text));
        }
        return new Numeral(token.start(), token.end(), real, whole(real), real);
    }

    private static Numeral complex(Token token, Tokens tokens) {
        String text = tokens.text(token);
        int split = text.length() - 1;
        while (split > 0 && ("+-".indexOf(text.charAt(split)) < 0 || "eEpP".indexOf(text.charAt(split - 1)) >= 0)) {
            split--;
        }
        Double real = Numbers.parseFloat(split == 0 ? "0" : text.substring(0, split));
        Double imaginary = Numbers.parseFloat(text.substring(split, text.length() - 1));
        if (real == null || imaginary == null) {
            throw tokens.error("illegal number syntax: " + Quoting.quote(text));
        }
        boolean isReal = imaginary == 0;
        return new Numeral(
                token.start(),
                token.end(),
                new Complex(real, imaginary),
                isReal ? whole(real) : null,
                isReal ? real : null);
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
