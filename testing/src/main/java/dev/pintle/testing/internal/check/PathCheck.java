package dev.pintle.testing.internal.check;

import dev.pintle.testing.internal.path.Match;
import dev.pintle.testing.internal.path.YamlPath;
import dev.pintle.testing.internal.yaml.YamlValues;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Asks the same of every value that a path finds. A path that finds nothing fails the assertion, and passes its negation. */
record PathCheck(String path, Rule rule) implements Check {
    /** What is asked of one value. */
    interface Rule {
        /** Throws {@link Unsuitable} if the question makes no sense for this value, which fails the negation too. */
        Verdict judge(@Nullable Object actual);
    }

    /**
     * The answer for one value. The texts are made only for a failure.
     *
     * @param relation such as {@code to equal}
     * @param wanted the whole value that it should have been, if there is one
     */
    record Verdict(
            boolean holds,
            String relation,
            Supplier<String> expected,
            @Nullable Object actual,
            Optional<Object> wanted) {
        Verdict(boolean holds, String relation, Supplier<String> expected, @Nullable Object actual) {
            this(holds, relation, expected, actual, Optional.empty());
        }
    }

    /** A value of a type that the assertion is not for. */
    static final class Unsuitable extends RuntimeException {
        Unsuitable(String problem) {
            super(problem, null, false, false);
        }
    }

    @Override
    public List<Mismatch> apply(Subject subject, boolean isNegated) {
        return forEachMatch(path, subject, isNegated, (document, match) -> mismatch(document, match, isNegated));
    }

    static List<Mismatch> forEachMatch(
            String path,
            Subject subject,
            boolean isNegated,
            BiFunction<RenderedDocument, Match, Optional<Mismatch>> judge) {
        YamlPath parsed = YamlPath.parse(path);
        List<Mismatch> mismatches = new ArrayList<>();
        if (subject.selected().isEmpty() && !isNegated) {
            mismatches.add(Mismatch.error("no manifest found: the template rendered no document"));
        }
        for (RenderedDocument document : subject.selected()) {
            List<Match> matches = parsed.find(document.content());
            if (matches.isEmpty() && !isNegated) {
                mismatches.add(Mismatch.error(
                                path.equals(RenderedDocument.RAW)
                                        ? "a Raw assertion is for a .txt template"
                                        : "unknown path " + path)
                        .at(path, document, parsed.nearest(document.content())));
            }
            matches.forEach(match -> judge.apply(document, match).ifPresent(mismatches::add));
        }
        return mismatches;
    }

    private Optional<Mismatch> mismatch(RenderedDocument document, Match match, boolean isNegated) {
        try {
            Verdict verdict = rule.judge(match.value());
            if (verdict.holds() != isNegated) {
                return Optional.empty();
            }
            return Optional.of(new Mismatch(
                    path,
                    Mismatch.expecting(verdict.relation(), isNegated),
                    verdict.expected().get(),
                    YamlValues.text(verdict.actual()),
                    !isNegated && verdict.wanted().isPresent(),
                    new Mismatch.Culprit(
                            document,
                            verdict.wanted().map(match::firstDifferenceFrom).orElse(match))));
        } catch (Unsuitable e) {
            return Optional.of(new Mismatch(
                    path,
                    "Error: " + e.getMessage(),
                    "",
                    YamlValues.text(match.value()),
                    false,
                    new Mismatch.Culprit(document, match)));
        }
    }
}
