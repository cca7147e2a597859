package dev.pintle.chart.internal.schema;

import com.networknt.schema.Error;
import dev.pintle.gotemplate.internal.text.Floats;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.text.Position;
import dev.pintle.gotemplate.internal.text.Quoting;
import dev.pintle.gotemplate.internal.value.Dict;
import dev.pintle.gotemplate.internal.value.Slice;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Words and locates a violation of {@code values.schema.json} as Helm does. Scripts look for these words. */
final class ViolationMessages {
    private static final List<String> TYPES =
            List.of("null", "boolean", "number", "integer", "string", "array", "object");

    private ViolationMessages() {}

    /** A grouping key: errors of one keyword with equal keys are reported in one sentence. */
    static Object sentenceOf(Error error) {
        return switch (String.valueOf(error.getKeyword())) {
            case "dependentRequired", "dependencies", "propertyNames" -> String.valueOf(error.getProperty());
            default -> "";
        };
    }

    static List<Integer> matchedBranches(Error error) {
        Object[] arguments = error.getArguments();
        return !"oneOf".equals(error.getKeyword()) || arguments == null || arguments.length < 2
                ? List.of()
                : Pattern.compile("\\d+")
                        .matcher(arguments[1].toString())
                        .results()
                        .map(index -> Integer.valueOf(index.group()))
                        .toList();
    }

    /** The sentence for a group of errors that {@link #sentenceOf} has put together. */
    static String of(List<Error> errors) {
        return GoString.of(problem(errors.get(0), errors));
    }

    private static String problem(Error error, List<Error> all) {
        JsonNode got = error.getInstanceNode();
        JsonNode wanted = error.getSchemaNode();
        String keyword = String.valueOf(error.getKeyword());
        return switch (keyword) {
            case "type" ->
                "got " + typeOf(got) + ", want "
                        + each(wanted)
                                .map(JsonNode::asString)
                                .sorted(Comparator.comparing(TYPES::indexOf))
                                .collect(Collectors.joining(" or "));
            case "required" ->
                "missing " + (all.size() > 1 ? "properties " : "property ")
                        + quoted(all.stream().map(Error::getProperty));
            case "additionalProperties" ->
                "additional properties "
                        + quoted(all.stream().map(Error::getProperty).sorted()) + " not allowed";
            case "dependentRequired", "dependencies" ->
                "properties "
                        + quoted(wanted.path(error.getProperty())
                                .valueStream()
                                .map(JsonNode::asString)
                                .filter(name -> !got.has(name)))
                        + " required, if " + quote(error.getProperty()) + " exists";
            case "propertyNames" -> "invalid propertyName " + quote(error.getProperty());
            case "enum" ->
                each(wanted).anyMatch(JsonNode::isContainer)
                        ? "'enum' failed"
                        : "value must be " + (wanted.size() > 1 ? "one of " : "")
                                + each(wanted).map(ViolationMessages::show).collect(Collectors.joining(", "));
            case "const" -> wanted.isContainer() ? "'const' failed" : "value must be " + show(wanted);
            case "pattern" -> show(got) + " does not match pattern " + show(wanted);
            case "format" ->
                show(got) + " is not valid " + wanted.asString()
                        + HelmFormats.reason(wanted.asString(), got.asString());
            case "minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf" ->
                comparison(keyword, got.asDouble(), wanted);
            case "minLength", "maxLength" ->
                comparison(keyword, (double) got.asString().codePoints().count(), wanted);
            case "minItems", "maxItems", "minProperties", "maxProperties" -> comparison(keyword, got.size(), wanted);
            case "uniqueItems" -> firstEqualItems(got.valueStream().toList());
            case "additionalItems" -> "last " + all.size() + " additionalItem(s) not allowed";
            case "not" -> "'not' failed";
            case "false" -> "false schema";
            default -> error.getMessage();
        };
    }

    private static String firstEqualItems(List<JsonNode> items) {
        Map<JsonNode, Integer> seen = new HashMap<>();
        for (int i = 0; i < items.size(); i++) {
            Integer earlier = seen.putIfAbsent(items.get(i), i);
            if (earlier != null) {
                return "items at " + earlier + " and " + i + " are equal";
            }
        }
        return "items are equal";
    }

    private static String comparison(String keyword, double got, JsonNode wanted) {
        return keyword + ": got " + number(got) + ", want " + number(wanted.asDouble());
    }

    /** A number as Helm's schema errors show it: {@code 65,535} or {@code 1×10⁰⁶}. */
    private static String number(double value) {
        List<String> parts = GoString.split(Floats.format(value), "e");
        if (parts.size() == 1) {
            return parts.get(0).replaceFirst("^(-?\\d+)(\\d{3})", "$1,$2");
        }
        StringBuilder text = new StringBuilder(parts.get(0)).append("×10");
        parts.get(1).replace("+", "").chars().forEach(c -> text.append("⁻⁰¹²³⁴⁵⁶⁷⁸⁹".charAt("-0123456789".indexOf(c))));
        return text.toString();
    }

    private static String quoted(Stream<String> names) {
        return names.map(ViolationMessages::quote).collect(Collectors.joining(", "));
    }

    private static String quote(String text) {
        return GoString.text(Quoting.quote(GoString.of(text), '\'', false));
    }

    private static Stream<JsonNode> each(JsonNode oneOrMany) {
        return oneOrMany.isArray() ? oneOrMany.valueStream() : Stream.of(oneOrMany);
    }

    private static String typeOf(JsonNode value) {
        return value.getNodeType().name().toLowerCase(Locale.ROOT);
    }

    private static String show(JsonNode value) {
        return value.isString() ? quote(value.asString()) : value.isNull() ? "<nil>" : value.toString();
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
