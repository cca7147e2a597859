package dev.pintle.testing.internal.validate;

import static java.util.Objects.requireNonNull;

import dev.pintle.chart.internal.report.DidYouMean;
import dev.pintle.gotemplate.internal.budget.Budget;
import dev.pintle.gotemplate.internal.json.JsonWriter;
import dev.pintle.gotemplate.internal.regexp.Regexp;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.value.Dict;
import dev.pintle.gotemplate.internal.value.GoError;
import dev.pintle.gotemplate.internal.value.Int;
import dev.pintle.gotemplate.internal.value.Slice;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Checks the values of a custom resource against its CRD's schema, after the defaults. It runs no CEL, and knows no formats. */
final class CustomValuesCheck {
    private static final Map<String, String> TYPES = Map.of(
            "object", "a map",
            "array", "a list",
            "string", "a string",
            "boolean", "a boolean",
            "integer", "an integer",
            "number", "a number");

    private final Map<String, Optional<Regexp>> patterns = new HashMap<>();

    /** If status is a subresource, the server drops it before it validates. */
    void checkResource(Dict resource, Dict schema, boolean dropsStatus, Place place) {
        Dict created = resource.shallowCopy();
        if (dropsStatus) {
            created.remove("status");
        }
        // The fields of metadata are Kubernetes' own, and have been checked as such.
        created.put("metadata", Trees.map(resource, "metadata"));
        check(defaulted(created, schema, place), schema, place);
    }

    /** A copy with the defaults, and without the nulls that the server drops. */
    private static @Nullable Object defaulted(@Nullable Object given, Dict schema, Place place) {
        Object value = given == null && !Trees.isTrue(schema, "nullable") ? schema.get("default") : given;
        if (value instanceof Slice list && schema.get("items") instanceof Dict itemSchema) {
            List<@Nullable Object> items = new ArrayList<>();
            list.items().forEach(item -> items.add(defaulted(item, itemSchema, place.then(items.size()))));
            return Slice.of(items);
        }
        if (!(value instanceof Dict map)) {
            return value;
        }
        Dict copy = map.shallowCopy();
        Trees.map(schema, "properties").entries().forEach(property -> {
            Object fallback = Trees.at(property.getValue().value(), "default");
            if (fallback != null && !copy.has(property.getKey())) {
                copy.put(property.getKey(), fallback);
            }
        });
        for (String key : copy.keys()) {
            if (schemaOf(key, schema) instanceof Dict own) {
                copy.put(key, defaulted(copy.get(key), own, place.then(key)));
                if (copy.get(key) == null && !Trees.isTrue(own, "nullable")) {
                    copy.remove(key);
                    if (own.has("type") && !Trees.items(schema, "required").contains(key)) {
                        place.then(key).report(Fault.Kind.NULL_FIELD, "is null, which server-side apply refuses here");
                    }
                }
            }
        }
        return copy;
    }

    private static @Nullable Object schemaOf(String key, Dict schema) {
        Object declared = Trees.at(schema, "properties", key);
        return declared == null ? schema.get("additionalProperties") : declared;
    }

    private void check(@Nullable Object value, Dict schema, Place place) {
        Budget.checkInterrupt();
        if (!hasType(value, schema, place)) {
            return;
        }
        List<? extends @Nullable Object> choices = Trees.items(schema, "enum");
        if (!choices.isEmpty()
                && !choices.stream().map(JsonWriter::compact).toList().contains(JsonWriter.compact(value))) {
            place.notOneOf(
                    choices.stream()
                            .map(choice -> choice instanceof String text && !text.isEmpty()
                                    ? text
                                    : JsonWriter.compact(choice))
                            .toList(),
                    value);
        } else if (value instanceof Dict map) {
            map(map, schema, place);
        } else if (value instanceof Slice list) {
            list(list, schema, place);
        } else if (value instanceof String text) {
            string(text, schema, place);
        } else if (Scalars.isNumber(value)) {
            number(Scalars.toDouble(value), schema, place);
        }
        if (value != null) {
            alternatives(value, schema, place);
        }
    }

    private static boolean hasType(@Nullable Object value, Dict schema, Place place) {
        String type = Trees.text(schema, "type");
        boolean isIntOrString = Trees.isTrue(schema, "x-kubernetes-int-or-string");
        boolean fits = (value == null && Trees.isTrue(schema, "nullable"))
                || switch (isIntOrString ? "int-or-string" : type) {
                    case "int-or-string" -> value instanceof String || Scalars.isInteger(value);
                    case "object" -> value instanceof Dict;
                    case "array" -> value instanceof Slice;
                    case "string" -> value instanceof String;
                    case "boolean" -> value instanceof Boolean;
                    case "integer" -> Scalars.isInteger(value);
                    case "number" -> Scalars.isNumber(value);
                    default -> true;
                };
        if (!fits) {
            place.wrongType(isIntOrString ? "an integer or a string" : requireNonNull(TYPES.get(type)), value);
        }
        return fits;
    }

    private void map(Dict map, Dict schema, Place place) {
        size(map.size(), schema, "Properties", "keys", place);
        for (Object required : Trees.items(schema, "required")) {
            if (required instanceof String key && !map.has(key) && !isMisspeltIn(map, key, schema)) {
                place.then(key).missing();
            }
        }
        for (String key : map.keys()) {
            if (schemaOf(key, schema) instanceof Dict own) {
                check(map.get(key), own, place.then(key));
            }
        }
    }

    /** Whether an unknown field has been reported that was meant to be this one. */
    private static boolean isMisspeltIn(Dict map, String required, Dict schema) {
        Dict properties = Trees.map(schema, "properties");
        return schema.has("type")
                && !Trees.isTrue(schema, "x-kubernetes-preserve-unknown-fields")
                && map.keys().stream()
                        .filter(key -> schemaOf(key, schema) == null)
                        .anyMatch(key ->
                                DidYouMean.nearest(key, properties.keys()).equals(Optional.of(required)));
    }

    private void list(Slice list, Dict schema, Place place) {
        size(list.size(), schema, "Items", "items", place);
        String listType = Trees.text(schema, "x-kubernetes-list-type");
        List<String> keys = Trees.items(schema, "x-kubernetes-list-map-keys").stream()
                .map(String::valueOf)
                .toList();
        Set<String> seen = new HashSet<>();
        for (int i = 0; i < list.size(); i++) {
            check(list.get(i), Trees.map(schema, "items"), place.then(i));
            if (listType.equals("set") && !seen.add(JsonWriter.compact(list.get(i)))) {
                place.then(i).invalid("repeats an earlier item");
            } else if (listType.equals("map")
                    && list.get(i) instanceof Dict item
                    && !seen.add(JsonWriter.compact(item.pick(keys)))) {
                place.then(i).invalid("has the same " + String.join(" and ", keys) + " as an earlier item");
            }
        }
    }

    private void string(String text, Dict schema, Place place) {
        size(GoString.runeCount(text), schema, "Length", "characters", place);
        if (schema.get("pattern") instanceof String pattern
                && !patterns.computeIfAbsent(pattern, CustomValuesCheck::compile)
                        .map(regexp -> regexp.isFoundIn(text))
                        .orElse(true)) {
            place.invalid("must match " + pattern);
        }
    }

    /** A pattern that does not compile is the CRD's fault, and not the resource's. */
    private static Optional<Regexp> compile(String pattern) {
        try {
            return Optional.of(Regexp.compile(pattern));
        } catch (GoError e) {
            return Optional.empty();
        }
    }

    private static void number(double number, Dict schema, Place place) {
        for (String bound : List.of("Minimum", "Maximum")) {
            Object limit = schema.get(GoString.lower(bound));
            boolean isMinimum = bound.equals("Minimum");
            boolean isExclusive = Trees.isTrue(schema, "exclusive" + bound);
            double excess = Scalars.isNumber(limit) ? (number - Scalars.toDouble(limit)) * (isMinimum ? -1 : 1) : -1;
            if (excess > 0 || (isExclusive && excess == 0)) {
                String relation =
                        isExclusive ? (isMinimum ? "more than" : "less than") : (isMinimum ? "at least" : "at most");
                place.invalid("must be " + relation + " " + JsonWriter.compact(limit));
            }
        }
        if (schema.get("multipleOf") instanceof Int factor && factor.value() > 0 && number % factor.toDouble() != 0) {
            place.invalid("must be a multiple of " + factor.decimal());
        }
    }

    private static void size(int size, Dict schema, String keyword, String units, Place place) {
        if (schema.get("min" + keyword) instanceof Int least && size < least.value()) {
            place.invalid(
                    least.value() == 1 ? "must not be empty" : "must have at least " + least.decimal() + " " + units);
        } else if (schema.get("max" + keyword) instanceof Int most && size > most.value()) {
            place.invalid("has more " + units + " than the " + most.decimal() + " allowed");
        }
    }

    private void alternatives(Object value, Dict schema, Place place) {
        Trees.items(schema, "allOf").forEach(part -> check(value, Trees.map(part), place));
        for (String keyword : List.of("anyOf", "oneOf")) {
            List<? extends @Nullable Object> options = Trees.items(schema, keyword);
            List<? extends @Nullable Object> met = options.stream()
                    .filter(option -> meets(value, Trees.map(option), place))
                    .toList();
            if (!options.isEmpty() && met.isEmpty()) {
                place.invalid("meets none of the CRD's alternatives (" + keyword + ")");
            } else if (keyword.equals("oneOf")
                    && met.stream().filter(option -> !hasFormat(option)).count() > 1) {
                place.invalid("meets more than one of the CRD's alternatives (oneOf)");
            }
        }
        if (schema.get("not") instanceof Dict banned && !hasFormat(banned) && meets(value, banned, place)) {
            place.invalid("is what the CRD rules out (not)");
        }
    }

    /** Formats are not checked, so a schema with one may seem to be met when it is not. */
    private static boolean hasFormat(@Nullable Object schema) {
        return JsonWriter.compact(schema).contains("\"format\":");
    }

    private boolean meets(Object value, Dict schema, Place place) {
        List<Fault> faults = new ArrayList<>();
        check(value, schema, place.reportingTo(faults::add));
        return faults.isEmpty();
    }
}
