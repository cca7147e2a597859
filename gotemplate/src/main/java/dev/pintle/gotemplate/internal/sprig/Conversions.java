package dev.pintle.gotemplate.internal.sprig;

import static dev.pintle.gotemplate.internal.function.Param.ANY;
import static dev.pintle.gotemplate.internal.function.Param.STRING;
import static java.util.Objects.requireNonNullElse;

import dev.pintle.gotemplate.internal.budget.Memory;
import dev.pintle.gotemplate.internal.format.Fmt;
import dev.pintle.gotemplate.internal.function.FunctionTable;
import dev.pintle.gotemplate.internal.text.CheckedText;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.text.Numbers;
import dev.pintle.gotemplate.internal.time.Durations;
import dev.pintle.gotemplate.internal.value.GoValues;
import dev.pintle.gotemplate.internal.value.Int;
import dev.pintle.gotemplate.internal.value.Slice;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Sprig's forgiving conversions, in which whatever does not convert is zero, and its view of types. */
final class Conversions {
    private Conversions() {}

    static void register(FunctionTable table) {
        table.pure("toString", ANY, Conversions::string);
        table.pure("toStrings", ANY, value -> Slice.ofStrings(strings(value)));
        table.pure("int", ANY, value -> Int.of(integer(value)));
        table.pure("int64", ANY, value -> Int.int64(integer(value)));
        table.pure("float64", ANY, Conversions::real);
        table.pure("atoi", STRING, text -> Int.of(atoi(text)));
        table.pure("toDecimal", ANY, value -> Int.int64(requireNonNullElse(Numbers.parseInt(Fmt.value(value), 8), 0L)));

        table.pure("typeOf", ANY, Conversions::typeName);
        table.pure("typeIs", STRING, ANY, (name, value) -> typeName(value).equals(name));
        table.pure(
                "typeIsLike",
                STRING,
                ANY,
                (name, value) -> typeName(value).equals(name) || typeName(value).equals("*" + name));
        table.pure("kindOf", ANY, value -> GoValues.kindOf(value).toString());
        table.pure(
                "kindIs",
                STRING,
                ANY,
                (name, value) -> GoValues.kindOf(value).toString().equals(name));
        table.pure("deepEqual", ANY, ANY, GoValues::deepEqual);
    }

    static String string(@Nullable Object value) {
        String bytes = value instanceof Slice slice ? slice.bytes() : null;
        return bytes != null ? bytes : Fmt.value(value);
    }

    /** Nils are left out. */
    static List<String> strings(@Nullable Object value) {
        List<String> strings = new ArrayList<>();
        double bytes = 0;
        for (Object item : value instanceof Slice slice ? slice.items() : Collections.singletonList(value)) {
            if (item != null) {
                String text = string(item);
                bytes += Memory.PER_ITEM + (item instanceof String ? 0 : Memory.PER_SCALAR + text.length());
                Memory.need(bytes);
                strings.add(text);
            }
        }
        return strings;
    }

    static long integer(@Nullable Object value) {
        if (value instanceof Int integer) {
            return integer.type() == Durations.TYPE ? 0 : integer.value();
        } else if (value instanceof Double real) {
            return Numbers.truncate(real);
        } else if (value instanceof String text) {
            return requireNonNullElse(Numbers.parseInt(withoutZeroFraction(text), Numbers.BY_PREFIX), 0L);
        }
        return Boolean.TRUE.equals(value) ? 1 : 0;
    }

    static double real(@Nullable Object value) {
        if (value instanceof Double real) {
            return real;
        } else if (value instanceof String text) {
            return requireNonNullElse(Numbers.parseFloat(text), 0.0);
        }
        return value instanceof Int integer && integer.type() != Durations.TYPE
                ? integer.toDouble()
                : (double) integer(value);
    }

    /** "3.00" is 3, but "3.5" is no integer at all. */
    private static String withoutZeroFraction(String text) {
        String trimmed = GoString.trimEnd(GoString.trimEnd(text, c -> c == '.'), c -> c == '0');
        return text.startsWith("0", trimmed.length()) && trimmed.endsWith(".")
                ? trimmed.substring(0, trimmed.length() - 1)
                : text;
    }

    /** A number that is too large becomes the nearest that fits. */
    private static long atoi(String text) {
        Long value = Numbers.parseInt(text, 10);
        if (value == null && Pattern.matches("[-+]?[0-9]++", CheckedText.of(text))) {
            return text.startsWith("-") ? Long.MIN_VALUE : Long.MAX_VALUE;
        }
        return requireNonNullElse(value, 0L);
    }

    private static String typeName(@Nullable Object value) {
        return GoValues.typeOf(value).toString();
    }
}
