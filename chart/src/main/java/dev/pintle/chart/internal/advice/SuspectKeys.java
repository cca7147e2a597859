package dev.pintle.chart.internal.advice;

import static java.util.Objects.requireNonNull;

import dev.pintle.chart.internal.compose.Composition;
import dev.pintle.chart.internal.report.DidYouMean;
import dev.pintle.chart.internal.values.ValuePath;
import dev.pintle.chart.internal.valueusage.KeyReads;
import dev.pintle.gotemplate.internal.text.Position;
import dev.pintle.gotemplate.internal.value.Dict;
import dev.pintle.gotemplate.internal.value.Slice;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The keys of some values that a chart does not declare, and so may not read. */
final class SuspectKeys {
    /** Real values nest about ten deep. Past this, the cost of a path would grow faster than the file. */
    private static final int MAX_DEPTH = 64;

    /** Each costs a look at all the keys beside it. */
    private static final int MAX_SUGGESTIONS = 50;

    /**
     * An undeclared key.
     *
     * @param map the merged one that templates would find it in
     */
    record Suspect(ValuePath path, Dict map, Position origin, List<Suspect> inner) {
        /** What is inside may be read by another way, as a subchart reads its copy of the globals. */
        boolean isUnread(KeyReads reads) {
            return reads.isUnread(origin) && inner.stream().allMatch(suspect -> suspect.isUnread(reads));
        }
    }

    final Set<Position> origins = new HashSet<>();
    final List<Suspect> outermost;
    private final DeclaredKeys declared;
    private int suggestions;

    SuspectKeys(Dict values, Composition everything, DeclaredKeys declared) {
        this.declared = declared;
        this.outermost = suspectsIn(values, everything.values(), ValuePath.ROOT);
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

    Optional<ValuePath> meant(Suspect suspect, KeyReads reads) {
        if (suggestions++ >= MAX_SUGGESTIONS) {
            return Optional.empty();
        }
        ValuePath path = suspect.path();
        Set<String> names = declared.keysIn(path.parent());
        names.addAll(reads.missedIn(suspect.map()));
        return DidYouMean.nearest(path.name(), names).map(path.parent()::then).or(() -> declared.onAnotherLevel(path));
    }
}
