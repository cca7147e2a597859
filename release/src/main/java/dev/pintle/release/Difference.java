package dev.pintle.release;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * How one object differs between the two sides of a comparison.
 *
 * @param lines all of its YAML, from both sides, in order
 * @param fields those that differ in an object that has changed, with Secrets masked as in the lines
 * @param keepReason present if it is {@link Kind#KEPT}
 */
public record Difference(
        ObjectId object, Kind kind, List<Line> lines, List<Field> fields, Optional<KeepReason> keepReason) {
    public Difference {
        lines = List.copyOf(lines);
        fields = List.copyOf(fields);
    }

    /** What has become of the object. */
    public enum Kind {
        CHANGED,
        REMOVED,
        ADDED,
        /** The release would no longer have it, but it would stay in the cluster. It has no lines. */
        KEPT
    }

    /** What has become of a line. */
    public enum Mark {
        KEPT,
        REMOVED,
        ADDED
    }

    /** One line of YAML, with no line end. */
    public record Line(Mark mark, String text) {}

    /**
     * One field that differs. Its values are maps, lists, strings, booleans and numbers, or null where it is absent.
     *
     * @param path keys as strings, and list indexes as integers
     */
    public record Field(
            List<Object> path,
            @Nullable Object before,
            @Nullable Object after) {
        public Field {
            path = List.copyOf(path);
        }
    }
}
