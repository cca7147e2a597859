package dev.pintle.builds;

import java.util.Collection;
import java.util.Map;

/**
 * A value that the build writes into the packaged values.yaml.
 *
 * @param key as {@code --set} takes it
 */
public record ChartValue(String key, String text, Type type) {
    /** What the text stands for. */
    public enum Type {
        TEXT,
        NUMBER_OR_BOOLEAN,
        /** For a tool that has only text. It is a number or a boolean if it looks like one, and replaces no text. */
        INFERRED
    }

    /**
     * Reads {@code key=value}, where the value is all the rest.
     *
     * @throws BuildException if there is no {@code =}
     */
    public static ChartValue parse(String assignment) {
        int equals = assignment.indexOf('=');
        if (equals < 0) {
            throw new BuildException("each of chartValues must be KEY=VALUE, such as image.tag=${project.version}");
        }
        return new ChartValue(assignment.substring(0, equals).strip(), assignment.substring(equals + 1), Type.INFERRED);
    }

    /**
     * Anything but a number or a boolean is text.
     *
     * @throws BuildException if it is a map or a list
     */
    public static ChartValue of(String key, Object value) {
        if (value instanceof Map
                || value instanceof Collection
                || value.getClass().isArray()) {
            throw new BuildException("chartValues has a map or a list for " + key
                    + ": give each part a key of its own, such as image.tag");
        }
        boolean isTyped =
                value instanceof Boolean || (value instanceof Number number && Double.isFinite(number.doubleValue()));
        return new ChartValue(key, value.toString(), isTyped ? Type.NUMBER_OR_BOOLEAN : Type.TEXT);
    }
}
