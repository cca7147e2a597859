package dev.pintle.release.internal.api;

import dev.pintle.support.internal.json.JsonValue;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Label selectors as a query spells them. */
public final class Selectors {
    private Selectors() {}

    /** From an object's {@code matchLabels} and {@code matchExpressions}. */
    public static String query(JsonValue selector) {
        List<String> terms = new ArrayList<>();
        new TreeMap<>(selector.texts("matchLabels")).forEach((key, value) -> terms.add(key + "=" + value));
        selector.items("matchExpressions").forEach(expression -> terms.add(term(expression)));
        return String.join(",", terms);
    }

    private static String term(JsonValue expression) {
        String key = expression.text("key");
        String values =
                expression.items("values").stream().map(JsonValue::text).collect(Collectors.joining(",", " (", ")"));
        return switch (expression.text("operator")) {
            case "In" -> key + " in" + values;
            case "NotIn" -> key + " notin" + values;
            case "DoesNotExist" -> "!" + key;
            default -> key;
        };
    }
}
