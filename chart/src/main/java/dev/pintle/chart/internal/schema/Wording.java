package dev.pintle.chart.internal.schema;

import com.networknt.schema.Error;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.text.Position;
import dev.pintle.gotemplate.internal.value.Dict;
import dev.pintle.gotemplate.internal.value.Slice;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Says what a violation is and where. The common ones have Helm's words, which scripts and chart tests look for. */
final class Wording {
    private Wording() {}

    static String of(Error error) {
        return GoString.of("at '" + error.getInstanceLocation() + "': " + problem(error));
    }

    private static String problem(Error error) {
        JsonNode got = error.getInstanceNode();
        JsonNode wanted = error.getSchemaNode();
        String keyword = String.valueOf(error.getKeyword());
        return switch (keyword) {
            case "type" ->
                "got " + typeOf(got) + ", want "
                        + each(wanted).map(JsonNode::asString).collect(Collectors.joining(" or "));
            case "required" -> "missing property '" + error.getProperty() + "'";
            case "additionalProperties" -> "additional properties '" + error.getProperty() + "' not allowed";
            case "enum" ->
                "value must be " + (wanted.size() > 1 ? "one of " : "")
                        + each(wanted).map(Wording::show).collect(Collectors.joining(", "));
            case "const" -> "value must be " + show(wanted);
            case "pattern" -> show(got) + " does not match pattern " + show(wanted);
            case "format" -> show(got) + " is not valid " + wanted.asString();
            case "minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf" ->
                keyword + ": got " + show(got) + ", want " + show(wanted);
            case "minLength", "maxLength" ->
                keyword + ": got " + got.asString().codePoints().count() + ", want " + show(wanted);
            case "minItems", "maxItems", "minProperties", "maxProperties" ->
                keyword + ": got " + got.size() + ", want " + show(wanted);
            default -> error.getMessage();
        };
    }

    private static Stream<JsonNode> each(JsonNode oneOrMany) {
        return oneOrMany.isArray() ? oneOrMany.valueStream() : Stream.of(oneOrMany);
    }

    private static String typeOf(JsonNode value) {
        return value.getNodeType().name().toLowerCase(Locale.ROOT);
    }

    private static String show(JsonNode value) {
        return value.isString() ? "'" + value.asString() + "'" : value.toString();
    }

    /** The place of the key whose value is at fault. A list's items have none, so they give the list's. */
    static @Nullable Position origin(Error error, @Nullable Object values) {
        List<Object> steps = new ArrayList<>();
        for (int i = 0; i < error.getInstanceLocation().getNameCount(); i++) {
            steps.add(error.getInstanceLocation().getElement(i));
        }
        if ("additionalProperties".equals(error.getKeyword())) {
            steps.add(error.getProperty());
        }
        Object current = values;
        Position origin = null;
        for (Object step : steps) {
            Dict.Entry entry = current instanceof Dict dict ? dict.entry(GoString.of(String.valueOf(step))) : null;
            if (entry != null) {
                current = entry.value();
                origin = entry.origin();
            } else if (current instanceof Slice slice && step instanceof Integer index) {
                current = slice.get(index);
            }
        }
        return origin;
    }
}
