package dev.pintle.chart.internal.valueusage;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.pintle.gotemplate.internal.text.Position;
import dev.pintle.gotemplate.internal.value.Dict;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Records which of the suspect keys the templates have been seen to read. A key is known by its origin. */
public final class KeyReads {
    /** The largest public charts take under half of this. A few that rewrite all their values never come to an end. */
    private static final int MAX_STEPS = 2_000_000;

    /** Ends the analysis: every suspect key is read, or it cannot be finished and so reports none as unused. */
    static final class Closed extends RuntimeException {
        private Closed() {
            super(null, null, false, false);
        }
    }

    private final Set<Position> unread;
    private final IdentityHashMap<Dict, Set<String>> missed = new IdentityHashMap<>();
    private final Set<Dict> tested = Collections.newSetFromMap(new IdentityHashMap<>());
    private final Set<@Nullable Position> removed = new HashSet<>();
    private final Set<Dict> mayLoseAnyKey = Collections.newSetFromMap(new IdentityHashMap<>());

    /** The suspects that are read only by a guess, or that were left when the analysis gave up. */
    private final Set<Position> doubted = new HashSet<>();

    private final boolean resolvesDoubts;
    private @Nullable String reasonForGivingUp;
    private long steps;

    /** @param resolvesDoubts whether to go on once no suspect can be accused, for the sake of {@link #isInDoubt} */
    KeyReads(Set<Position> suspects, boolean resolvesDoubts) {
        this.unread = new HashSet<>(suspects);
        this.resolvesDoubts = resolvesDoubts;
    }

    /** Whether the analysis found neither a template that reads the entry, nor that there is none. */
    public boolean isInDoubt(Position origin) {
        return doubted.contains(origin);
    }

    public String reasonForDoubts() {
        return requireNonNullElse(
                reasonForGivingUp, "the templates may read all values at once, or by keys that they compute");
    }

    public boolean isUnread(@Nullable Position origin) {
        return unread.contains(origin);
    }

    /** The keys that templates look for in this map, and that it lacks. */
    public Set<String> missedIn(Dict map) {
        return missed.getOrDefault(map, Set.of());
    }

    /** @param isGuess whether the template does not single the entry out, as it does by name or by copying out its map */
    void read(Dict map, String key, boolean isGuess) {
        Dict.Entry entry = map.entry(key);
        if (entry == null) {
            missed.computeIfAbsent(map, absent -> new HashSet<>()).add(key);
        } else if (!isGuess) {
            unread.remove(entry.origin());
            doubted.remove(entry.origin());
        } else if (unread.remove(entry.origin())) {
            doubted.add(requireNonNull(entry.origin()));
        }
        if (unread.isEmpty() && (doubted.isEmpty() || !resolvesDoubts)) {
            throw new Closed();
        }
        step(1);
    }

    void remove(Dict map, String key) {
        Dict.Entry entry = map.entry(key);
        if (entry != null) {
            removed.add(entry.origin());
        }
    }

    void removeUnknownKey(Dict map) {
        mayLoseAnyKey.add(map);
    }

    void test(Dict map) {
        tested.add(map);
    }

    void step(int count) {
        steps += count;
        if (steps > MAX_STEPS) {
            throw giveUp("the templates do too much with their values to be followed");
        }
    }

    Closed giveUp(String reason) {
        reasonForGivingUp = reason;
        doubted.addAll(unread);
        unread.clear();
        return new Closed();
    }

    /** Marks as read the keys that are all that keeps a tested map from being empty. */
    void settle() {
        List<Position> needed = new ArrayList<>();
        for (Dict map : tested) {
            List<Position> origins = new ArrayList<>();
            map.entries().forEach(entry -> origins.add(entry.getValue().origin()));
            origins.removeIf(removed::contains);
            needed.addAll(unread.containsAll(origins) || mayLoseAnyKey.contains(map) ? origins : List.of());
        }
        needed.forEach(unread::remove);
    }
}
