package dev.pintle.chart.internal.schema;

import com.networknt.schema.Error;
import dev.pintle.gotemplate.internal.text.GoString;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Helm's words for the common violations, which scripts and chart tests look for. The rest keep the library's. */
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
}
