package dev.pintle.gotemplate.internal.sprig;

import static dev.pintle.gotemplate.internal.function.Param.ANY;
import static dev.pintle.gotemplate.internal.function.Param.INT;
import static dev.pintle.gotemplate.internal.function.Param.STRING;

import dev.pintle.gotemplate.internal.budget.Budget;
import dev.pintle.gotemplate.internal.budget.Memory;
import dev.pintle.gotemplate.internal.format.Fmt;
import dev.pintle.gotemplate.internal.function.FunctionTable;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.text.Quoting;
import dev.pintle.gotemplate.internal.value.Dict;
import dev.pintle.gotemplate.internal.value.GoError;
import dev.pintle.gotemplate.internal.value.GoType;
import dev.pintle.gotemplate.internal.value.Slice;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Cutting, joining, quoting and indenting. Lengths and offsets count bytes. */
final class StringFunctions {
    /** Below this product of lengths, no replacement takes long or gives a long text. */
    private static final int QUICK_REPLACEMENT = 1 << 20;

    private StringFunctions() {}

    static void register(FunctionTable table) {
        table.constant("hello", "Hello!");
        table.pure("trim", STRING, GoString::trimSpace);
        table.pure("trimAll", STRING, STRING, StringFunctions::trimAll);
        table.alias("trimall", "trimAll");
        table.pure("trimPrefix", STRING, STRING, (prefix, text) -> GoString.trimPrefix(text, prefix));
        table.pure("trimSuffix", STRING, STRING, (suffix, text) -> GoString.trimSuffix(text, suffix));
        table.pure("trunc", INT, STRING, StringFunctions::truncate);
        table.pure("substr", INT, INT, STRING, StringFunctions::substring);
        table.pure("contains", STRING, STRING, (part, text) -> GoString.indexOf(text, part, 0) >= 0);
        table.pure("hasPrefix", STRING, STRING, (prefix, text) -> text.startsWith(prefix));
        table.pure("hasSuffix", STRING, STRING, (suffix, text) -> text.endsWith(suffix));
        table.pure("repeat", INT, STRING, StringFunctions::repeat);
        table.pure("replace", STRING, STRING, STRING, StringFunctions::replace);
        table.pure("indent", INT, STRING, StringFunctions::indent);
        table.pure("nindent", INT, STRING, (width, text) -> "\n" + indent(width, text));
        table.pure("plural", STRING, STRING, INT, (one, many, count) -> count == 1 ? one : many);
        table.variadic("quote", ANY, values -> spaced(values, value -> Quoting.quote(Conversions.string(value))));
        table.variadic("squote", ANY, values -> spaced(values, value -> "'" + Fmt.value(value) + "'"));
        table.variadic("cat", ANY, values -> spaced(values, Fmt::value));
        table.pure("join", STRING, ANY, (separator, list) -> join(separator, list));
        table.pure("splitList", STRING, STRING, (separator, text) -> Slice.ofStrings(GoString.split(text, separator)));
        table.pure("split", STRING, STRING, (separator, text) -> numbered(GoString.split(text, separator)));
        table.pure(
                "splitn",
                STRING,
                INT,
                STRING,
                (separator, limit, text) -> numbered(GoString.split(text, separator, limit)));
    }

    private static String trimAll(String cutset, String text) {
        int[] runes = GoString.runes(cutset);
        Arrays.sort(runes);
        return GoString.trim(text, rune -> Arrays.binarySearch(runes, rune) >= 0);
    }

    /** {@code trunc}: keeps the start of the text, or the end if the length is negative. */
    private static String truncate(long length, String text) {
        return length < 0
                ? text.substring((int) Math.max(0, text.length() + length))
                : text.substring(0, (int) Math.min(length, text.length()));
    }

    private static String substring(long start, long end, String text) {
        long from = Math.max(start, 0);
        long to = start >= 0 && (end < 0 || end > text.length()) ? text.length() : end;
        if (from > to || to > text.length()) {
            throw new GoError("slice bounds out of range [" + from + ":" + to + "] with length " + text.length());
        }
        return text.substring((int) from, (int) to);
    }

    private static String repeat(long count, String text) {
        if (count < 0) {
            throw new GoError("strings: negative Repeat count");
        }
        Budget.checkLength((double) count * text.length());
        Memory.need((double) count * text.length());
        return text.isEmpty() ? "" : text.repeat((int) count);
    }

    private static String replace(String old, String replacement, String text) {
        if (old.isEmpty()) {
            Budget.checkBytes((GoString.runeCount(text) + 1.0) * replacement.length());
            return text.isEmpty()
                    ? replacement
                    : replacement + String.join(replacement, GoString.split(text, "")) + replacement;
        }
        if ((long) text.length() * Math.max(old.length(), replacement.length()) < QUICK_REPLACEMENT) {
            return text.replace(old, replacement);
        }
        StringBuilder out = new StringBuilder(text.length());
        int copied = 0;
        for (int i = GoString.indexOf(text, old, 0); i >= 0; i = GoString.indexOf(text, old, copied)) {
            Budget.checkBytes((double) out.length() + i - copied + replacement.length());
            out.append(text, copied, i).append(replacement);
            copied = i + old.length();
        }
        return out.append(text, copied, text.length()).toString();
    }

    private static String indent(long width, String text) {
        String margin = repeat(width, " ");
        return margin + replace("\n", "\n" + margin, text);
    }

    /** Nils are left out. */
    private static String spaced(List<@Nullable Object> values, Function<Object, String> format) {
        StringJoiner joined = new StringJoiner(" ");
        for (Object value : values) {
            if (value != null) {
                Budget.checkBytes(joined.add(format.apply(value)).length());
            }
        }
        return joined.toString();
    }

    private static String join(String separator, @Nullable Object list) {
        List<String> parts = Conversions.strings(list);
        double size = 0;
        for (String part : parts) {
            size += part.length() + separator.length();
        }
        Budget.checkBytes(size);
        return String.join(separator, parts);
    }

    private static Dict numbered(List<String> parts) {
        Dict dict = new Dict(GoType.STRING_MAP);
        for (int i = 0; i < parts.size(); i++) {
            dict.put("_" + i, parts.get(i));
        }
        return dict;
    }
}
