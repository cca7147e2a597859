package dev.pintle.chart.internal.toml;

import static java.util.Objects.requireNonNull;

import dev.pintle.gotemplate.internal.budget.Budget;
import dev.pintle.gotemplate.internal.format.Fmt;
import dev.pintle.gotemplate.internal.text.Floats;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.text.Runes;
import dev.pintle.gotemplate.internal.time.Durations;
import dev.pintle.gotemplate.internal.time.GoTime;
import dev.pintle.gotemplate.internal.value.Dict;
import dev.pintle.gotemplate.internal.value.GoError;
import dev.pintle.gotemplate.internal.value.GoValues;
import dev.pintle.gotemplate.internal.value.Int;
import dev.pintle.gotemplate.internal.value.Slice;
import dev.pintle.gotemplate.internal.value.Struct;
import dev.pintle.gotemplate.internal.value.Typed.Complex;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes TOML with Helm's layout: plain keys first, then tables, each group sorted and indented by its depth. */
public final class TomlWriter {
    private final StringBuilder out = new StringBuilder();

    private TomlWriter() {}

    public static String write(Object value) {
        TomlWriter writer = new TomlWriter();
        if (isTableArray(value)) {
            throw new GoError("toml: top-level values must be Go maps or structs");
        } else if (isTable(value)) {
            writer.tableBody(value, "", 0);
        } else {
            writer.inline(value, 0);
        }
        return writer.out.toString();
    }

    private static boolean isTable(@Nullable Object value) {
        return value instanceof Dict || (value instanceof Struct struct && struct.marshalled() == null);
    }

    private static boolean isTableArray(@Nullable Object value) {
        if (!(value instanceof Slice slice)) {
            return false;
        } else if (slice.items().stream().anyMatch(GoValues::isNil)) {
            throw new GoError("toml: cannot encode array with nil element");
        }
        return slice.size() > 0 && slice.items().stream().allMatch(TomlWriter::isTable);
    }

    /** In the order of writing, less the nils. */
    private static List<Map.Entry<String, Object>> members(Object table) {
        List<Map.Entry<String, Object>> members = new ArrayList<>();
        if (table instanceof Dict dict) {
            for (String key : dict.sortedKeys()) {
                Object value = dict.get(key);
                if (value != null && !GoValues.isNil(value)) {
                    members.add(Map.entry(key, value));
                }
            }
        } else {
            ((Struct) table)
                    .fields().stream()
                            .filter(Struct.Field::isExported)
                            .forEach(field -> members.add(Map.entry(field.name(), field.value())));
        }
        Map<Boolean, List<Map.Entry<String, Object>>> byKind = members.stream()
                .collect(Collectors.partitioningBy(
                        member -> isTable(member.getValue()) || isTableArray(member.getValue())));
        return Stream.of(false, true)
                .flatMap(isTable -> requireNonNull(byKind.get(isTable)).stream())
                .toList();
    }

    private void tableBody(Object table, String path, int depth) {
        Budget.checkNesting(depth);
        String margin = "  ".repeat(depth);
        for (Map.Entry<String, Object> member : members(table)) {
            Budget.checkBytes(out.length());
            Object value = member.getValue();
            String childPath = (depth == 0 ? "" : path + ".") + key(member.getKey());
            if (isTable(value)) {
                out.append(depth == 0 && out.length() > 0 ? "\n" : "")
                        .append(margin)
                        .append('[')
                        .append(childPath)
                        .append("]\n");
                tableBody(value, childPath, depth + 1);
            } else if (isTableArray(value)) {
                for (Object item : ((Slice) value).items()) {
                    out.append(out.length() > 0 ? "\n" : "")
                            .append(margin)
                            .append("[[")
                            .append(childPath)
                            .append("]]\n");
                    tableBody(requireNonNull(item), childPath, depth + 1);
                }
            } else {
                out.append(margin).append(key(member.getKey())).append(" = ");
                inline(value, depth);
                out.append('\n');
            }
        }
    }

    private void inline(@Nullable Object value, int depth) {
        Budget.checkNesting(depth);
        Budget.checkBytes(out.length());
        if (value == null) {
            throw new GoError("toml: cannot encode array with nil element");
        } else if (value instanceof Slice slice) {
            out.append('[');
            for (int i = 0; i < slice.size(); i++) {
                out.append(i > 0 ? ", " : "");
                inline(slice.get(i), depth + 1);
            }
            out.append(']');
        } else if (isTable(value)) {
            String separator = "";
            out.append('{');
            for (Map.Entry<String, Object> member : members(value)) {
                out.append(separator).append(key(member.getKey())).append(" = ");
                inline(member.getValue(), depth + 1);
                separator = ", ";
            }
            out.append(endsInNil(value) ? separator : "").append('}');
        } else {
            out.append(scalar(value));
        }
    }

    /** Helm leaves the comma before a nil that it skips. Nils sort among the plain keys, which come before tables. */
    private static boolean endsInNil(Object table) {
        return table instanceof Dict dict
                && dict.size() > 0
                && GoValues.isNil(dict.get(Collections.max(dict.keys())))
                && members(dict).stream()
                        .noneMatch(member -> isTable(member.getValue()) || isTableArray(member.getValue()));
    }

    private static String scalar(Object value) {
        if (value instanceof GoTime time) {
            return time.format(TomlTimes.layoutFor(time.zone()));
        } else if (value instanceof Double real) {
            String digits = Floats.format(real);
            return !Double.isFinite(real)
                    ? GoString.lower(GoString.trimPrefix(digits, "+"))
                    : digits.contains(".") || digits.contains("e") ? digits : digits + ".0";
        } else if (value instanceof Complex) {
            throw new GoError("unsupported type: complex128");
        } else if (value instanceof Int integer && integer.type() != Durations.TYPE) {
            return integer.decimal();
        }
        return value instanceof Boolean ? value.toString() : quote(Fmt.value(value));
    }

    private static String key(String key) {
        boolean bare = !key.isEmpty() && key.chars().allMatch(Runes::isNameChar);
        return bare ? key : quote(key);
    }

    private static String quote(String text) {
        StringBuilder quoted = new StringBuilder("\"");
        for (int i = 0; i < text.length(); i++) {
            GoString.checkGrowthAt(i, quoted);
            char b = text.charAt(i);
            int named = "\"\\\b\t\n\f\r".indexOf(b);
            if (named >= 0) {
                quoted.append('\\').append("\"\\btnfr".charAt(named));
            } else {
                quoted.append(b < ' ' || b == 0x7F ? "\\u" + Runes.hex(b, 4) : b);
            }
        }
        return quoted.append('"').toString();
    }
}
