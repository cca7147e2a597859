package dev.pintle.release;

import java.util.List;

/**
 * How one object differs between the two sides of a comparison.
 *
 * @param lines all of its YAML, from both sides, in order
 */
public record Difference(ObjectId object, Kind kind, List<Line> lines) {
    public Difference {
        lines = List.copyOf(lines);
    }

    /** What has become of the object. */
    public enum Kind {
        CHANGED,
        REMOVED,
        ADDED
    }

    /** What has become of a line. */
    public enum Mark {
        KEPT,
        REMOVED,
        ADDED
    }

    /** One line of YAML, with no line end. */
    public record Line(Mark mark, String text) {}
}
