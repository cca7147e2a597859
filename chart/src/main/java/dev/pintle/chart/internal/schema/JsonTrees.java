package dev.pintle.chart.internal.schema;

import dev.pintle.gotemplate.internal.format.Fmt;
import dev.pintle.gotemplate.internal.text.Floats;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.value.Dict;
import dev.pintle.gotemplate.internal.value.Int;
import dev.pintle.gotemplate.internal.value.Slice;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** Go values as the validator wants them. */
final class JsonTrees {
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

    private JsonTrees() {}

    static JsonNode of(@Nullable Object value) {
        if (value instanceof Dict dict) {
            ObjectNode object = NODES.objectNode();
            dict.entries()
                    .forEach(entry -> object.set(
                            GoString.text(entry.getKey()), of(entry.getValue().value())));
            return object;
        } else if (value instanceof Slice slice) {
            ArrayNode array = NODES.arrayNode(slice.size());
            slice.items().forEach(item -> array.add(of(item)));
            return array;
        } else if (value instanceof Int integer) {
            return NODES.numberNode(integer.value());
        } else if (value instanceof Double real) {
            return number(real);
        } else if (value instanceof Boolean bool) {
            return NODES.booleanNode(bool);
        }
        return value == null ? NODES.nullNode() : NODES.stringNode(GoString.text(Fmt.value(value)));
    }

    /** A whole number is an integer, however it was written. */
    private static JsonNode number(double real) {
        if (real != Math.rint(real) || Double.isInfinite(real)) {
            return NODES.numberNode(real);
        }
        return Math.abs(real) < 0x1p63
                ? NODES.numberNode((long) real)
                : NODES.numberNode(Floats.shortest(real).toBigInteger());
    }
}
