package dev.pintle.testing.internal.check;

import dev.pintle.chart.internal.report.Failure;
import dev.pintle.gotemplate.internal.format.Fmt;
import dev.pintle.gotemplate.internal.regexp.Regexp;
import dev.pintle.testing.internal.path.Match;
import dev.pintle.testing.internal.snapshot.TestSnapshots;
import dev.pintle.testing.internal.yaml.YamlDocument;
import dev.pintle.testing.internal.yaml.YamlValues;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * {@code matchSnapshot} and {@code matchSnapshotRaw}. They hold where there is no document.
 *
 * @param mustMatch a pattern that takes the place of the comparison, or empty
 * @param mustNotMatch likewise
 */
record SnapshotCheck(String path, boolean isRaw, String mustMatch, String mustNotMatch) implements Check {
    @Override
    public List<Mismatch> apply(Subject subject, boolean isNegated) {
        if (subject.selected().isEmpty()) {
            return List.of();
        }
        return PathCheck.forEachMatch(path, subject, isNegated, (document, match) -> {
            Match shown = isRaw
                    ? new Match(ValueRules.tidied(Fmt.value(document.content().get(RenderedDocument.RAW))), null, "")
                    : match;
            Optional<Mismatch> mismatch = compare(document, shown, subject.snapshots(), isNegated);
            mismatch.ifPresent(failure -> subject.snapshots().countFailure());
            return mismatch;
        });
    }

    private Optional<Mismatch> compare(
            RenderedDocument document, Match match, TestSnapshots snapshots, boolean isNegated) {
        String actual = YamlValues.text(match.value());
        String stored = snapshots.take(actual);
        if (!mustMatch.isEmpty() || !mustNotMatch.isEmpty()) {
            boolean holds = Regexp.compile(mustMatch).isFoundIn(actual)
                    && (mustNotMatch.isEmpty() || !Regexp.compile(mustNotMatch).isFoundIn(actual));
            String patterns = (mustMatch.isEmpty() ? "" : "matchRegex: " + mustMatch + "\n")
                    + (mustNotMatch.isEmpty() ? "" : "notMatchRegex: " + mustNotMatch + "\n");
            return holds != isNegated
                    ? Optional.empty()
                    : Optional.of(Mismatch.of("to meet the patterns", isNegated, patterns, actual)
                            .at(path, document, match));
        }
        return actual.equals(stored) != isNegated
                ? Optional.empty()
                : Optional.of(new Mismatch(
                        path,
                        Mismatch.expecting("to match snapshot " + snapshots.total(), isNegated),
                        stored,
                        actual,
                        !isNegated,
                        new Mismatch.Culprit(document, firstDifference(match, stored))));
    }

    private static Match firstDifference(Match match, String stored) {
        try {
            YamlDocument earlier = new YamlDocument(new YamlDocument.Part(stored, 0), "", UnaryOperator.identity());
            return match.firstDifferenceFrom(earlier.decode(earlier.root()));
        } catch (Failure editedByHand) {
            return match;
        }
    }
}
