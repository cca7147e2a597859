package dev.pintle.testing.internal.path;

import dev.pintle.gotemplate.internal.regexp.Regexp;
import dev.pintle.gotemplate.internal.value.Int;
import dev.pintle.testing.internal.yaml.YamlValues;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The test in {@code [?(...)]}. */
interface PathFilter {
    /** One side of a comparison: a literal, or what a path finds. */
    interface Term {
        List<Match> valuesFor(Match candidate, Match root);
    }

    boolean accepts(Match candidate, Match root);

    /** It must hold for every pair of values, and there must be one. Values of unlike types are only unequal. */
    static PathFilter comparing(Term left, String operator, Term right) {
        return (candidate, root) -> {
            List<Match> firsts = left.valuesFor(candidate, root);
            List<Match> seconds = right.valuesFor(candidate, root);
            return !firsts.isEmpty()
                    && !seconds.isEmpty()
                    && firsts.stream()
                            .allMatch(first -> seconds.stream()
                                    .allMatch(second -> holds(first.value(), operator, second.value())));
        };
    }

    static PathFilter matching(Term term, Regexp pattern) {
        return (candidate, root) -> {
            List<Match> values = term.valuesFor(candidate, root);
            return !values.isEmpty()
                    && values.stream()
                            .allMatch(match -> match.value() instanceof String text && pattern.isFoundIn(text));
        };
    }

    private static boolean holds(@Nullable Object first, String operator, @Nullable Object second) {
        double a = numberOf(first);
        double b = numberOf(second);
        return switch (operator) {
            case "==" -> a == b || YamlValues.areEqual(first, second);
            case "!=" -> a != b && !YamlValues.areEqual(first, second);
            case "<" -> a < b;
            case "<=" -> a <= b;
            case ">" -> a > b;
            default -> a >= b;
        };
    }

    private static double numberOf(@Nullable Object value) {
        return value instanceof Int whole ? whole.toDouble() : value instanceof Double real ? real : Double.NaN;
    }
}
