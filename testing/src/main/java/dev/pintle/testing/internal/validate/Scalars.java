package dev.pintle.testing.internal.validate;

import static java.util.Objects.requireNonNull;

import dev.pintle.gotemplate.internal.sprig.BaseCodecs;
import dev.pintle.gotemplate.internal.value.Dict;
import dev.pintle.gotemplate.internal.value.GoError;
import dev.pintle.gotemplate.internal.value.Int;
import dev.pintle.gotemplate.internal.value.Slice;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What the API server takes for a number, a quantity, a time and base64. */
final class Scalars {
    /** The server also takes a sign or a suffix with no digits. */
    private static final Pattern QUANTITY =
            Pattern.compile("[-+]?\\d*+(?:\\.\\d*+)?(?:[KMGTPE]i|[numkMGTPE]|[eE][-+]?\\d++)?");

    private static final Pattern TIME = Pattern.compile(
            "(\\d{4}-\\d\\d-\\d\\d)T([01]?\\d|2[0-3]):[0-5]\\d:[0-5]\\d([.,]\\d++)?(Z|[-+]\\d\\d:\\d\\d)");

    private Scalars() {}

    static boolean isNumber(@Nullable Object value) {
        return value instanceof Int || value instanceof Double;
    }

    /** {@code 80.0} and {@code 1e+06} count, since they are integers once Helm has written them as JSON. */
    static boolean isInteger(@Nullable Object value) {
        return value instanceof Int || (value instanceof Double real && real == Math.rint(real));
    }

    static double toDouble(@Nullable Object number) {
        return number instanceof Int integer ? integer.toDouble() : (Double) requireNonNull(number);
    }

    static boolean fitsInBits(Object integer, int bits) {
        if (integer instanceof Int exact && bits == Long.SIZE) {
            return exact.isNegative() || exact.value() >= 0;
        }
        return toDouble(integer) >= -Math.pow(2, bits - 1) && toDouble(integer) < Math.pow(2, bits - 1);
    }

    static boolean isQuantity(String text) {
        return !text.isBlank() && QUANTITY.matcher(text.strip()).matches();
    }

    static boolean isTime(String text) {
        Matcher time = TIME.matcher(text);
        try {
            return time.matches() && LocalDate.parse(time.group(1)).getYear() >= 0;
        } catch (DateTimeParseException e) {
            return false;
        }
    }

    static boolean isBase64(String text) {
        try {
            BaseCodecs.decode64(text);
            return true;
        } catch (GoError e) {
            return false;
        }
    }

    static String typeOf(@Nullable Object value) {
        if (isNumber(value)) {
            return isInteger(value) ? "a number" : "a number with a fraction";
        } else if (value instanceof Dict || value instanceof Slice) {
            return value instanceof Dict ? "a map" : "a list";
        }
        return value == null ? "null" : value instanceof Boolean ? "a boolean" : "a string";
    }
}
