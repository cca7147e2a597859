package dev.pintle.chart.internal.advice;

import static java.util.Objects.requireNonNull;

import dev.pintle.chart.internal.compose.ComposedChart;
import dev.pintle.chart.internal.compose.Composition;
import dev.pintle.chart.internal.render.ParseCache;
import dev.pintle.chart.internal.report.DidYouMean;
import dev.pintle.chart.internal.values.UserValuesMerger.GivenValues;
import dev.pintle.chart.internal.values.ValuePath;
import dev.pintle.chart.internal.values.ValuesSource;
import dev.pintle.chart.internal.valueusage.KeyReads;
import dev.pintle.chart.internal.valueusage.ValueUsageAnalysis;
import dev.pintle.gotemplate.internal.text.Position;
import dev.pintle.gotemplate.internal.value.Dict;
import dev.pintle.gotemplate.internal.value.Slice;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the keys that a user set, and that the chart neither declares nor can read. */
final class UnusedKeys {
    /** Real values nest about ten deep. Past this, the cost of a path would grow faster than the file. */
    private static final int MAX_DEPTH = 64;

    /** Each costs a look at all the keys beside it. */
    private static final int MAX_SUGGESTIONS = 50;

    /**
     * An undeclared key.
     *
     * @param map the merged one that templates would find it in
     */
    private record Suspect(ValuePath path, Dict map, Position origin, List<Suspect> inner) {
        /** What is inside may be read by another way, as a subchart reads its copy of the globals. */
        boolean isUnread(KeyReads reads) {
            return reads.isUnread(origin) && inner.stream().allMatch(suspect -> suspect.isUnread(reads));
        }
    }

    private final GivenValues given;
    private final Composition everything;
    private final DeclaredKeys declared;
    private final Set<Position> origins = new HashSet<>();

    UnusedKeys(GivenValues given, Composition everything, DeclaredKeys declared) {
        this.given = given;
        this.everything = everything;
        this.declared = declared;
    }

    /** @param namesUnchecked whether to end with the keys of which the analysis cannot tell */
    List<Advice> find(ComposedChart enabled, ParseCache cache, Predicate<Position> isExcused, boolean namesUnchecked) {
        List<Suspect> suspects = suspectsIn(given.dict(), everything.values(), ValuePath.ROOT);
        if (suspects.isEmpty()) {
            return List.of();
        }
        KeyReads reads = ValueUsageAnalysis.of(everything, enabled, cache, origins, namesUnchecked);
        List<Suspect> unread = new ArrayList<>();
        addUnread(suspects, reads, unread);
        unread.removeIf(suspect -> declared.isInASchema(suspect.path()));
        List<ValuesSource.Assigned> sources = unread.isEmpty()
                ? List.of()
                : given.sources().stream().map(ValuesSource::read).toList();
        List<Advice> found = new ArrayList<>();
        int tried = 0;
        for (Suspect suspect : unread) {
            Optional<ValuePath> meant = tried++ < MAX_SUGGESTIONS ? meant(suspect, reads) : Optional.empty();
            String message = suspect.path() + " is not used"
                    + meant.map(path -> "; did you mean " + path + "?").orElse("");
            placesOf(suspect, sources).stream()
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

    private List<Suspect> suspectsIn(@Nullable Object user, @Nullable Object merged, ValuePath place) {
        List<Suspect> suspects = new ArrayList<>();
        if (user instanceof Slice items && merged instanceof Slice mergedItems && items.size() == mergedItems.size()) {
            for (int i = 0; i < items.size() && place.size() < MAX_DEPTH; i++) {
                suspects.addAll(suspectsIn(items.get(i), mergedItems.get(i), place.then(i)));
            }
        } else if (user instanceof Dict keys && merged instanceof Dict map && place.size() < MAX_DEPTH) {
            for (String key : keys.keys()) {
                ValuePath path = place.then(key);
                List<Suspect> inner = suspectsIn(keys.get(key), map.get(key), path);
                Position origin = map.has(key) ? requireNonNull(map.entry(key)).origin() : null;
                if (origin == null || declared.has(path)) {
                    suspects.addAll(inner);
                } else {
                    origins.add(origin);
                    suspects.add(new Suspect(path, map, origin, inner));
                }
            }
        }
        return suspects;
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

    private Optional<ValuePath> meant(Suspect suspect, KeyReads reads) {
        ValuePath path = suspect.path();
        Set<String> names = declared.keysIn(path.parent());
        names.addAll(reads.missedIn(suspect.map()));
        return DidYouMean.nearest(path.name(), names).map(path.parent()::then).or(() -> declared.onAnotherLevel(path));
    }

    /** Several files may have the one mistake. */
    private static Set<Position> placesOf(Suspect suspect, List<ValuesSource.Assigned> sources) {
        Set<Position> places = new LinkedHashSet<>();
        for (ValuesSource.Assigned source : sources) {
            Dict.Entry entry = source.at(suspect.path());
            Position origin = entry != null
                    ? entry.origin()
                    : source.path().startsWith(suspect.path()) ? source.entry().origin() : null;
            if (origin != null) {
                places.add(origin);
            }
        }
        return places;
    }
}
