package dev.pintle.chart.internal.advice;

import dev.pintle.chart.internal.advice.SuspectKeys.Suspect;
import dev.pintle.chart.internal.compose.ComposedChart;
import dev.pintle.chart.internal.compose.Composition;
import dev.pintle.chart.internal.render.ParseCache;
import dev.pintle.chart.internal.values.UserValuesMerger.GivenValues;
import dev.pintle.chart.internal.values.ValuePath;
import dev.pintle.chart.internal.values.ValuesSource;
import dev.pintle.chart.internal.valueusage.KeyReads;
import dev.pintle.chart.internal.valueusage.ValueUsageAnalysis;
import dev.pintle.gotemplate.internal.text.Position;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Finds the keys that a user set, and that the chart neither declares nor can read. */
final class UnusedKeys {
    private final GivenValues given;
    private final Composition everything;
    private final DeclaredKeys declared;

    UnusedKeys(GivenValues given, Composition everything, DeclaredKeys declared) {
        this.given = given;
        this.everything = everything;
        this.declared = declared;
    }

    /** @param namesUnchecked whether to end with the keys of which the analysis cannot tell */
    List<Advice> find(ComposedChart enabled, ParseCache cache, Predicate<Position> isExcused, boolean namesUnchecked) {
        SuspectKeys keys = new SuspectKeys(given.dict(), everything, declared);
        List<Suspect> suspects = keys.outermost;
        if (suspects.isEmpty()) {
            return List.of();
        }
        KeyReads reads = ValueUsageAnalysis.of(everything, enabled, cache, keys.origins, namesUnchecked);
        List<Suspect> unread = new ArrayList<>();
        addUnread(suspects, reads, unread);
        unread.removeIf(suspect -> declared.isInASchema(suspect.path()));
        List<ValuesSource.Assigned> sources = unread.isEmpty()
                ? List.of()
                : given.sources().stream().map(ValuesSource::read).toList();
        List<Advice> found = new ArrayList<>();
        for (Suspect suspect : unread) {
            Optional<ValuePath> meant = keys.meant(suspect, reads);
            String message = suspect.path() + " is not used"
                    + meant.map(path -> "; did you mean " + path + "?").orElse("");
            ValuesSource.placesOf(suspect.path(), sources).stream()
                    .filter(isExcused.negate())
                    .forEach(place -> found.add(new Advice(Advice.Kind.UNUSED_KEY, message, place)));
        }
        List<ValuePath> unchecked = inDoubt(suspects, reads)
                .filter(suspect ->
                        namesUnchecked && !isExcused.test(suspect.origin()) && !declared.isInASchema(suspect.path()))
                .map(Suspect::path)
                .toList();
        if (!unchecked.isEmpty()) {
            found.add(Advice.unchecked("unused keys", unchecked, reads.reasonForDoubts()));
        }
        return found;
    }

    private static Stream<Suspect> inDoubt(List<Suspect> suspects, KeyReads reads) {
        return suspects.stream()
                .flatMap(suspect ->
                        reads.isInDoubt(suspect.origin()) ? Stream.of(suspect) : inDoubt(suspect.inner(), reads));
    }

    /** Of an unread map, only the map is named. */
    private static void addUnread(List<Suspect> suspects, KeyReads reads, List<Suspect> unread) {
        for (Suspect suspect : suspects) {
            if (suspect.isUnread(reads)) {
                unread.add(suspect);
            } else {
                addUnread(suspect.inner(), reads, unread);
            }
        }
    }
}
