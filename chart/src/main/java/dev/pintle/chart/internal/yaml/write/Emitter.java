package dev.pintle.chart.internal.yaml.write;

import dev.pintle.chart.internal.yaml.read.ScalarTypes;
import dev.pintle.gotemplate.internal.budget.Budget;
import dev.pintle.gotemplate.internal.format.Fmt;
import dev.pintle.gotemplate.internal.sprig.BaseCodecs;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.time.Durations;
import dev.pintle.gotemplate.internal.time.GoTime;
import dev.pintle.gotemplate.internal.value.Dict;
import dev.pintle.gotemplate.internal.value.GoError;
import dev.pintle.gotemplate.internal.value.GoType;
import dev.pintle.gotemplate.internal.value.Int;
import dev.pintle.gotemplate.internal.value.Slice;
import dev.pintle.gotemplate.internal.value.Struct;
import dev.pintle.gotemplate.internal.value.Typed.Complex;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Lays out maps and lists in block style. One different byte here changes a checksum, and restarts someone's pods. */
public final class Emitter {
    public enum Style {
        /** {@code toYaml}: a list sits level with its key, and long text is folded. */
        FOLDED,
        /** {@code toYamlPretty}: a list is indented, and nothing is folded. */
        PRETTY
    }

    /** The type of a map whose keys are written without quotes where they read as numbers or booleans. */
    public static final GoType TYPED_KEYS = GoType.DICT.named("map[interface {}]interface {}");

    private static final int MAX_SIMPLE_KEY = 128;
    private static final int BINARY_LINE = 70;

    private final Style style;
    private final YamlOutput output = new YamlOutput();
    private final ScalarWriter scalars;

    public Emitter(Style style) {
        this.style = style;
        this.scalars = new ScalarWriter(output, style);
    }

    public String document(@Nullable Object value) {
        node(value, -YamlOutput.STEP, false, 0);
        output.startLine(0);
        return output.toString();
    }

    /** The keys in the order of {@link Style#PRETTY}. */
    public static List<String> inKeyOrder(Dict dict) {
        return KeyOrder.sorted(dict.keys(), Style.PRETTY);
    }

    private void node(@Nullable Object value, int parentIndent, boolean afterKey, int depth) {
        Budget.checkNesting(depth);
        int indent = parentIndent + YamlOutput.STEP;
        String text =
                value instanceof Struct struct ? struct.marshalled() : value instanceof String string ? string : null;
        if (value instanceof Dict dict) {
            mapping(dict, KeyOrder.sorted(dict.keys(), style), indent, depth);
        } else if (value instanceof Slice slice) {
            sequence(slice, afterKey && style == Style.FOLDED ? parentIndent : indent, depth);
        } else if (value instanceof GoTime time) {
            output.word(time.marshalled());
        } else if (text != null) {
            string(text, Math.max(indent, YamlOutput.STEP), false);
        } else if (value instanceof Struct struct) {
            Dict fields = new Dict();
            struct.fields().stream()
                    .filter(Struct.Field::isExported)
                    .forEach(field -> fields.put(GoString.lower(field.name()), field.value()));
            mapping(fields, fields.keys(), indent, depth);
        } else {
            output.word(plain(value));
        }
    }

    private static String plain(@Nullable Object value) {
        if (value instanceof Complex) {
            throw new GoError("cannot marshal type: complex128");
        } else if (value instanceof Int integer && integer.type() != Durations.TYPE) {
            return integer.decimal();
        }
        return value == null ? "null" : ScalarTypes.special(Fmt.value(value));
    }

    private void string(String text, int indent, boolean isKey) {
        if (GoString.isValid(text)) {
            scalars.write(text, indent, isKey, ScalarTypes.needsQuotes(text));
            return;
        }
        String base64 = BaseCodecs.encode64(text);
        output.word("!!binary");
        scalars.write(
                base64.length() < BINARY_LINE ? base64 : base64.replaceAll(".{1," + BINARY_LINE + "}", "$0\n"),
                indent,
                isKey,
                false);
    }

    private void mapping(Dict dict, List<String> keys, int indent, int depth) {
        if (keys.isEmpty()) {
            output.word("{}");
        }
        for (String key : keys) {
            output.startLine(indent);
            boolean simple = key.length() <= MAX_SIMPLE_KEY && !ScalarWriter.hasBreak(key);
            if (dict.type() == TYPED_KEYS && !key.isEmpty() && !(ScalarTypes.resolveInYaml12(key) instanceof String)) {
                output.word(key);
                output.put(':');
            } else if (simple) {
                string(key, indent + YamlOutput.STEP, true);
                output.put(':');
            } else {
                output.marker('?');
                string(key, indent + YamlOutput.STEP, false);
                output.startLine(indent);
                output.marker(':');
            }
            node(dict.get(key), indent, simple, depth + 1);
        }
    }

    private void sequence(Slice slice, int indent, int depth) {
        if (slice.size() == 0) {
            output.word("[]");
        }
        for (Object item : slice.items()) {
            output.startLine(indent);
            output.marker('-');
            node(item, indent, false, depth + 1);
        }
    }
}
