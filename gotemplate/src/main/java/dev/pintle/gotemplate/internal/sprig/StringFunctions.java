package dev.pintle.gotemplate.internal.sprig;

import static dev.pintle.gotemplate.internal.function.Param.ANY;
import static dev.pintle.gotemplate.internal.function.Param.INT;
import static dev.pintle.gotemplate.internal.function.Param.STRING;

import dev.pintle.gotemplate.internal.budget.Budget;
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
        table.pure("contains", STRING, STRING, (part, text) -> text.contains(part));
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
        Budget.checkBytes((double) count * text.length());
        return text.isEmpty() ? "" : text.repeat((int) count);
    }

    private static String replace(String old, String replacement, String text) {
        if (old.isEmpty()) {
            Budget.checkBytes((GoString.runeCount(text) + 1.0) * replacement.length());
            return text.isEmpty()
                    ? replacement
                    : replacement + String.join(replacement, GoString.split(text, "")) + replacement;
        }
        if (!Budget.allowsBytes((double) text.length() * replacement.length())) {
            Budget.checkBytes((double) occurrences(old, text) * replacement.length());
        }
        return text.replace(old, replacement);
    }

    private static int occurrences(String part, String text) {
        int count = 0;
        for (int i = text.indexOf(part); i >= 0; i = text.indexOf(part, i + part.length())) {
            count++;
        }
        return count;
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
