package dev.pintle.testing.internal.validate;

import dev.pintle.chart.internal.report.DidYouMean;
import dev.pintle.chart.internal.values.ValuePath;
import dev.pintle.gotemplate.internal.budget.Budget;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.value.Dict;
import dev.pintle.gotemplate.internal.value.Slice;
import dev.pintle.testing.internal.validate.KindTable.Field;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Checks a value against a type of the {@link KindTable}, as the API server decodes it. Null is every type's zero value. */
final class BuiltInCheck {
    private static final KindTable TABLE = KindTable.INSTANCE;

    /** The types that users think of as things of their own. A message's path starts from the nearest. */
    private static final Map<String, String> NOUNS = Map.of(
            "core.v1.PodSpec", "pod spec",
            "core.v1.Container", "container",
            "core.v1.EnvVar", "environment variable",
            "core.v1.Volume", "volume",
            "core.v1.VolumeMount", "volume mount",
            "core.v1.ContainerPort", "container port",
            "core.v1.ServicePort", "service port",
            "core.v1.Toleration", "toleration",
            "rbac.v1.PolicyRule", "rule",
            "rbac.v1.Subject", "subject");

    private static final String CRD_SCHEMA = "apiextensions.v1.JSONSchemaProps";

    /** OpenAPI gives these no type. The server decodes a map there as a schema, but not strictly. */
    private static final Set<String> INNER_SCHEMAS = Set.of("items", "additionalProperties");

    private final Target target;

    BuiltInCheck(Target target) {
        this.target = target;
    }

    /** The outer type is that of the map around the value, or "". */
    void check(@Nullable Object value, String type, String outerType, Place place) {
        if (value == null) {
            return;
        } else if (type.startsWith("[]")) {
            list(value, type.substring(2), outerType, place);
        } else if (type.startsWith("{}") && value instanceof Dict map) {
            map.keys().forEach(key -> check(map.get(key), type.substring(2), "", place.then(key)));
        } else if (type.startsWith("{}") || !TABLE.fieldsOf(type).isEmpty()) {
            if (value instanceof Dict map) {
                fields(map, type, outerType, place);
            } else {
                place.wrongType("a map", value);
            }
        } else {
            scalar(value, type, place);
        }
    }

    private void list(Object value, String itemType, String outerType, Place place) {
        if (!(value instanceof Slice list)) {
            place.wrongType("a list", value);
            return;
        }
        Budget.checkInterrupt();
        for (int i = 0; i < list.size(); i++) {
            // A null item is an empty map, which may lack what it requires.
            boolean isEmptyMap =
                    list.get(i) == null && !TABLE.fieldsOf(itemType).isEmpty();
            check(isEmptyMap ? new Dict() : list.get(i), itemType, outerType, place.then(i));
        }
    }

    private void fields(Dict map, String type, String outerType, Place outer) {
        String noun = NOUNS.get(type);
        Place place = noun == null ? outer : outer.asOwner(noun);
        Map<String, Field> fields = TABLE.fieldsOf(type);
        Set<String> meant = new HashSet<>();
        for (String key : map.keys()) {
            Field field = fields.get(key);
            if (type.equals(CRD_SCHEMA) && INNER_SCHEMAS.contains(key) && map.get(key) instanceof Dict inner) {
                fields(inner, type, "", place.then(key).ignoringUnknownFields());
            } else if (field != null) {
                check(map.get(key), field.type(), type, place.then(key));
            } else {
                Optional<String> nearest = DidYouMean.nearest(key, fields.keySet());
                nearest.ifPresent(meant::add);
                place.then(key)
                        .unknownField(nearest.isPresent() ? Place.didYouMean(nearest) : home(key, type, outerType));
            }
        }
        if (!isIgnoredOnCreation(place.path())) {
            fields.forEach((name, field) -> {
                if (field.isRequired()
                        && !meant.contains(name)
                        && (map.get(name) == null || "".equals(map.get(name)))) {
                    place.then(name).missing();
                }
            });
            FieldRules.check(map, type, place, target);
        }
    }

    /** The server decodes an object's status, and then drops it. */
    private static boolean isIgnoredOnCreation(ValuePath path) {
        return path.steps().contains("status");
    }

    /** Where an unknown key would have been right, since most such keys are only indented wrongly. */
    private String home(String key, String type, String outerType) {
        if (TABLE.fieldsOf(outerType).containsKey(key)) {
            return "; it belongs one level up";
        }
        List<String> below = TABLE.fieldsOf(type).entrySet().stream()
                .filter(field -> !field.getKey().equals("status")
                        && TABLE.fieldsOf(field.getValue().type()).containsKey(key))
                .map(Map.Entry::getKey)
                .toList();
        return below.isEmpty() ? target.mayBeNewer() : "; it belongs under " + String.join(" or ", below);
    }

    private void scalar(Object value, String type, Place place) {
        switch (type) {
            case "any" -> {}
            case "boolean" -> requireType(value instanceof Boolean, "a boolean", value, place);
            case "number" -> requireType(Scalars.isNumber(value), "a number", value, place);
            case "int32" -> integer(value, Integer.SIZE, "an integer", place);
            case "int64" -> integer(value, Long.SIZE, "an integer", place);
            case "int-or-string" -> {
                if (!(value instanceof String)) {
                    integer(value, Integer.SIZE, "an integer or a string", place);
                }
            }
            case "quantity" -> {
                if (value instanceof String text && !Scalars.isQuantity(text)) {
                    place.invalid("must be a quantity, such as 500m or 128Mi");
                }
                requireType(value instanceof String || Scalars.isNumber(value), "a quantity", value, place);
            }
            default -> {
                if (value instanceof String text) {
                    string(text, type, place);
                }
                requireType(value instanceof String, "a string", value, place);
            }
        }
    }

    private void string(String text, String type, Place place) {
        if (type.equals("bytes") && !Scalars.isBase64(text)) {
            place.invalid("must be base64");
        } else if (type.equals("time") && !Scalars.isTime(text)) {
            place.invalid("must be a time, such as 2026-01-31T12:00:00Z");
        } else if (type.startsWith("(") && !text.isEmpty() && !isIgnoredOnCreation(place.path())) {
            List<String> choices = GoString.split(type.substring(1, type.length() - 1), "|");
            if (choices.contains(text)) {
                return;
            } else if (DidYouMean.nearest(text, choices).isPresent()
                    || target.mayBeNewer().isEmpty()) {
                place.notOneOf(choices, text);
            } else {
                place.invalid("is none of " + String.join(", ", choices) + target.mayBeNewer());
            }
        }
    }

    private static void integer(Object value, int bits, String wanted, Place place) {
        if (!Scalars.isInteger(value)) {
            place.wrongType(wanted, value);
        } else if (!Scalars.fitsInBits(value, bits)) {
            place.invalid("must fit in " + bits + " bits");
        }
    }

    private static void requireType(boolean hasIt, String wanted, Object value, Place place) {
        if (!hasIt) {
            place.wrongType(wanted, value);
        }
    }
}
