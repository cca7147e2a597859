package dev.pintle.gotemplate.internal.json;

import dev.pintle.gotemplate.internal.budget.Budget;
import dev.pintle.gotemplate.internal.text.Floats;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.text.Runes;
import dev.pintle.gotemplate.internal.value.Dict;
import dev.pintle.gotemplate.internal.value.GoError;
import dev.pintle.gotemplate.internal.value.GoValues;
import dev.pintle.gotemplate.internal.value.Int;
import dev.pintle.gotemplate.internal.value.Slice;
import dev.pintle.gotemplate.internal.value.Struct;
import java.util.Base64;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Writes Go values as JSON, with sorted keys. */
public final class JsonWriter {
    /** Looking for cycles only below this depth keeps the usual case free. */
    private static final int CYCLE_DEPTH = 100;

    private final Set<Dict> openMaps = new HashSet<>(0);
    private final StringBuilder out = new StringBuilder();
    private final boolean escapesHtml;
    private final boolean indents;

    private JsonWriter(boolean escapesHtml, boolean indents) {
        this.escapesHtml = escapesHtml;
        this.indents = indents;
    }

    public static String compact(@Nullable Object value) {
        return new JsonWriter(true, false).write(value);
    }

    public static String pretty(@Nullable Object value) {
        return new JsonWriter(true, true).write(value);
    }

    /** Leaves {@code <}, {@code >} and {@code &} as they are. */
    public static String raw(@Nullable Object value) {
        return new JsonWriter(false, false).write(value);
    }

    public static String number(double value) {
        double size = Math.abs(value);
        if (!Double.isFinite(value)) {
            throw new GoError("json: unsupported value: " + Floats.format(value));
        } else if (size == 0 || (size >= 1e-6 && size < 1e21)) {
            return Floats.format(value, 'f', Floats.SHORTEST);
        }
        return Floats.format(value, 'e', Floats.SHORTEST).replace("e-0", "e-");
    }

    private String write(@Nullable Object value) {
        value(value, 0);
        return out.toString();
    }

    private void value(@Nullable Object value, int depth) {
        Budget.checkNesting(depth);
        Budget.checkBytes(out.length());
        if (GoValues.isNil(value)) {
            out.append("null");
        } else if (value instanceof String string) {
            string(string);
        } else if (value instanceof Dict dict) {
            object(dict, dict.sortedKeys(), depth);
        } else if (value instanceof Slice slice) {
            array(slice, depth);
        } else if (value instanceof Double number) {
            out.append(number(number));
        } else if (value instanceof Int integer) {
            out.append(integer.decimal());
        } else if (value instanceof Boolean) {
            out.append(value);
        } else if (value instanceof Struct struct) {
            struct(struct, depth);
        } else {
            throw new GoError("json: unsupported type: " + GoValues.typeOf(value));
        }
    }

    private void struct(Struct struct, int depth) {
        String marshalled = struct.marshalled();
        if (marshalled != null) {
            string(marshalled);
            return;
        }
        Dict fields = new Dict();
        struct.fields().stream()
                .filter(Struct.Field::isExported)
                .forEach(field -> fields.put(field.jsonName(), field.value()));
        object(fields, fields.keys(), depth);
    }

    private void object(Dict dict, List<String> keys, int depth) {
        if (depth > CYCLE_DEPTH && !openMaps.add(dict)) {
            throw new GoError("json: unsupported value: encountered a cycle via " + dict.type());
        }
        out.append('{');
        for (int i = 0; i < keys.size(); i++) {
            newLine(i > 0, depth + 1);
            string(keys.get(i));
            out.append(indents ? ": " : ":");
            value(dict.get(keys.get(i)), depth + 1);
        }
        close('}', keys.size(), depth);
        if (depth > CYCLE_DEPTH) {
            openMaps.remove(dict);
        }
    }

    private void array(Slice slice, int depth) {
        String bytes = slice.bytes();
        if (bytes != null) {
            string(Base64.getEncoder().encodeToString(GoString.bytes(bytes)));
            return;
        }
        out.append('[');
        for (int i = 0; i < slice.size(); i++) {
            newLine(i > 0, depth + 1);
            value(slice.get(i), depth + 1);
        }
        close(']', slice.size(), depth);
    }

    private void close(char bracket, int size, int depth) {
        if (size > 0) {
            newLine(false, depth);
        }
        out.append(bracket);
    }

    private void newLine(boolean afterComma, int depth) {
        out.append(afterComma ? "," : "");
        if (indents) {
            Budget.checkBytes(out.length());
            out.append('\n').append("  ".repeat(depth));
        }
    }

    private void string(String string) {
        out.append('"');
        for (int i = 0; i < string.length(); i += GoString.widthAt(string, i)) {
            GoString.checkGrowthAt(i, out);
            int rune = GoString.runeAt(string, i);
            int shortForm = rune > '"' && rune != '\\' ? -1 : "\"\\\b\f\n\r\t".indexOf(rune);
            if (shortForm >= 0) {
                out.append('\\').append("\"\\bfnrt".charAt(shortForm));
            } else if (rune < ' '
                    || rune == 0x2028
                    || rune == 0x2029
                    || GoString.isInvalidAt(string, i)
                    || (escapesHtml && (rune == '<' || rune == '>' || rune == '&'))) {
                out.append("\\u").append(Runes.hex(rune, 4));
            } else if (rune < 0x80) {
                out.append((char) rune);
            } else {
                out.append(string, i, i + GoString.widthAt(string, i));
            }
        }
        out.append('"');
    }
}
