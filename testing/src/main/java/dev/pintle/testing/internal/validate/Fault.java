package dev.pintle.testing.internal.validate;

import dev.pintle.chart.internal.values.ValuePath;

/**
 * Something wrong with one object. Its message names keys and types but never quotes a value, which may be a secret.
 *
 * @param path from the top of the object
 */
public record Fault(Kind kind, ValuePath path, String message) {
    /** As the public rules of the same names. */
    public enum Kind {
        UNKNOWN_FIELD,
        WRONG_TYPE,
        INVALID_VALUE,
        MISSING_FIELD,
        DUPLICATE_KEY,
        DUPLICATE_OBJECT,
        REMOVED_API,
        UNKNOWN_KIND,
        INVALID_YAML,
        REDUNDANT_KEY,
        NULL_FIELD;

        boolean isAboutValue() {
            return this != UNKNOWN_FIELD && this != DUPLICATE_KEY && this != REDUNDANT_KEY && this != DUPLICATE_OBJECT;
        }
    }

    private static final int LONGEST_KEY = 100;

    /** A path as the API server spells one. */
    static String spelt(ValuePath path) {
        StringBuilder text = new StringBuilder();
        for (Object step : path.steps()) {
            if (step instanceof String key) {
                text.append(text.isEmpty() ? "" : ".")
                        .append(key.length() > LONGEST_KEY ? key.substring(0, LONGEST_KEY) + "..." : key);
            } else {
                text.append('[').append(step).append(']');
            }
        }
        return text.toString();
    }
}
