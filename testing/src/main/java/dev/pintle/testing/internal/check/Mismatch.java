package dev.pintle.testing.internal.check;

import dev.pintle.testing.internal.path.Match;
import org.jspecify.annotations.Nullable;

/**
 * One way in which an assertion does not hold.
 *
 * @param path empty if the assertion has none
 * @param problem such as {@code Expected to equal}, or a sentence on why the assertion cannot hold
 * @param expected as YAML, or empty
 * @param actual as YAML, or empty
 * @param isComparison whether the two should have been alike
 * @param culprit the value whose template line is to be shown, if there is one
 */
public record Mismatch(
        String path,
        String problem,
        String expected,
        String actual,
        boolean isComparison,
        @Nullable Culprit culprit) {
    /** A value, in its document. */
    public record Culprit(RenderedDocument document, Match match) {}

    public static Mismatch error(String problem) {
        return new Mismatch("", "Error: " + problem, "", "", false, null);
    }

    static String expecting(String relation, boolean isNegated) {
        return "Expected " + (isNegated ? "NOT " : "") + relation;
    }

    static Mismatch of(String relation, boolean isNegated, String expected, String actual) {
        return new Mismatch("", expecting(relation, isNegated), expected, actual, false, null);
    }

    Mismatch at(String newPath, RenderedDocument document, Match match) {
        return new Mismatch(newPath, problem, expected, actual, isComparison, new Culprit(document, match));
    }
}
