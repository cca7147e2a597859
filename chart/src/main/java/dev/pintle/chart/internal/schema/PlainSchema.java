package dev.pintle.chart.internal.schema;

import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/**
 * Knows the schemas that most charts have, which every draft allows. It spares a cold command the loading of a draft, and
 * leaves whatever else it meets for the draft to judge.
 */
final class PlainSchema {
    private static final Set<String> TYPES =
            Set.of("array", "boolean", "integer", "null", "number", "object", "string");
    private static final Pattern LOCAL_REFERENCE = Pattern.compile("#/[\\w$./-]*");

    /** The other keywords that some draft has a rule for, apart from those that start with a dollar. */
    private static final Set<String> LEFT_TO_THE_DRAFT = Set.of(("additionalItems contains contentEncoding "
                    + "contentMediaType contentSchema dependencies dependentRequired dependentSchemas deprecated "
                    + "exclusiveMaximum exclusiveMinimum id maxContains minContains multipleOf pattern patternProperties "
                    + "prefixItems propertyNames readOnly unevaluatedItems unevaluatedProperties writeOnly")
            .split(" ", -1));

    private PlainSchema() {}

    static boolean isPlain(JsonNode schema) {
        return schema.isObject()
                && schema.propertyStream().allMatch(keyword -> isPlain(keyword.getKey(), keyword.getValue()));
    }

    private static boolean isPlain(String keyword, JsonNode value) {
        return switch (keyword) {
            case "$schema" -> value.isString() && HelmDialects.namesADraft(value.stringValue());
            case "$ref" ->
                value.isString() && LOCAL_REFERENCE.matcher(value.stringValue()).matches();
            case "title", "description", "format" -> value.isString();
            case "examples" -> value.isArray();
            case "uniqueItems" -> value.isBoolean();
            case "minimum", "maximum" -> value.isNumber();
            case "minLength", "maxLength", "minItems", "maxItems", "minProperties", "maxProperties" ->
                value.isLong() && value.longValue() >= 0;
            case "type" -> isType(value) || isSetOf(value, PlainSchema::isType);
            case "required", "enum" -> isSetOf(value, JsonNode::isString);
            case "items", "not", "if", "then", "else" -> isPlain(value);
            case "additionalProperties" -> value.isBoolean() || isPlain(value);
            case "allOf", "anyOf", "oneOf" -> isListOf(value, PlainSchema::isPlain);
            case "properties", "definitions", "$defs" ->
                value.isObject() && value.valueStream().allMatch(PlainSchema::isPlain);
            default -> !keyword.startsWith("$") && !LEFT_TO_THE_DRAFT.contains(keyword);
        };
    }

    private static boolean isType(JsonNode value) {
        return value.isString() && TYPES.contains(value.stringValue());
    }

    private static boolean isListOf(JsonNode value, Predicate<JsonNode> item) {
        return value.isArray() && !value.isEmpty() && value.valueStream().allMatch(item);
    }

    private static boolean isSetOf(JsonNode value, Predicate<JsonNode> item) {
        return isListOf(value, item) && value.valueStream().distinct().count() == value.size();
    }
}
