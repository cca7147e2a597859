package dev.pintle.chart.internal.valuesdiff;

import dev.pintle.chart.internal.advice.ChartKeys;
import dev.pintle.chart.internal.compose.ComposedChart;
import dev.pintle.chart.internal.values.ValuePath;
import dev.pintle.gotemplate.internal.value.Dict;
import dev.pintle.gotemplate.internal.value.GoValues;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Guesses where a key of the old chart has gone. No guess is better than a poor one, so each rule gives up when many keys fit. */
final class RenamedKeys {
    /** Each costs a look at all new keys. */
    private static final int MAX_GUESSES = 2000;

    /** One key may have been split, as into one for each workload. */
    private static final int MAX_EQUALLY_LIKELY = 3;

    private static final int MAX_MORE_WORDS = 2;
    private static final int MIN_SHARED_KEYS = 7;

    /** A default so long is not shared by chance. */
    private static final int TELLING_LENGTH = 24;

    private final ChartKeys oldChart;
    private final ChartKeys newChart;
    private final Function<ValuePath, Set<String>> lookedFor;
    private final Map<ValuePath, List<ValuePath>> guesses = new HashMap<>();

    /** The keys that only the new chart has. It and the notes are filled for the first guess. */
    private final Map<ValuePath, KeyWords> newKeys = new LinkedHashMap<>();

    private final Map<ValuePath, List<ValuePath>> notes = new HashMap<>();

    /** @param lookedFor the new keys in a map that have no default */
    RenamedKeys(ChartKeys oldChart, ChartKeys newChart, Function<ValuePath, Set<String>> lookedFor) {
        this.oldChart = oldChart;
        this.newChart = newChart;
        this.lookedFor = lookedFor;
    }

    /** For a key that the new chart does not read. */
    List<ValuePath> likelyFor(ValuePath path) {
        if (guesses.isEmpty()) {
            collectNewKeys(ValuePath.ROOT, newChart.defaults());
            notes.putAll(UpgradeNotes.of(newChart));
            guesses.put(ValuePath.ROOT, List.of());
        }
        if (!guesses.containsKey(path) && guesses.size() < MAX_GUESSES) {
            guesses.put(path, path.steps().stream().allMatch(String.class::isInstance) ? guess(path) : List.of());
        }
        return guesses.getOrDefault(path, List.of());
    }

    /** For a scalar or a list that has become a map: the keys in it that hold the old default or a part of it, or else a switch. */
    List<ValuePath> likelyInside(ValuePath path) {
        Object old = oldChart.defaultAt(path);
        if (old == null || !(newChart.defaultAt(path) instanceof Dict map)) {
            return List.of();
        }
        List<String> parts = old instanceof String text ? List.of(text.split("[:@]", -1)) : List.of();
        Predicate<String> holdsOld = key -> old instanceof Boolean
                ? List.of("enabled", "create").contains(key)
                : GoValues.deepEqual(old, map.get(key))
                        || (map.get(key) instanceof String part && !part.isEmpty() && parts.contains(part));
        List<ValuePath> found =
                map.sortedKeys().stream().filter(holdsOld).map(path::then).toList();
        return found.size() > MAX_EQUALLY_LIKELY ? List.of() : found;
    }

    private void collectNewKeys(ValuePath place, Dict map) {
        Set<String> names = new TreeSet<>(map.keys());
        names.addAll(lookedFor.apply(place));
        for (String name : names) {
            ValuePath path = place.then(name);
            if (!oldChart.declares(path)) {
                newKeys.put(path, KeyWords.of(path));
            }
            // A subchart's globals are set at the top.
            boolean isCopy = name.equals("global") && place.size() > 0;
            if (map.get(name) instanceof Dict inner && path.size() < ValuesComparison.MAX_DEPTH && !isCopy) {
                collectNewKeys(path, inner);
            }
        }
    }

    /** The surest rule comes first. */
    private List<ValuePath> guess(ValuePath path) {
        Object old = oldChart.defaultAt(path);
        List<ValuePath> moved = inRenamedMaps(path);
        return Stream.<Supplier<List<ValuePath>>>of(
                        () -> underOtherAlias(path),
                        () -> noted(path),
                        () -> moved.stream().filter(newChart::declares).toList(),
                        () -> moved.stream().flatMap(this::itselfOrNoted).toList(),
                        () -> withMoreWords(path, old),
                        () -> moved.stream()
                                .flatMap(key -> withMoreWords(key, old).stream())
                                .toList(),
                        () -> moved.stream()
                                .flatMap(key -> oneLevelUp(key).stream())
                                .toList(),
                        () -> oneLevelUp(path),
                        () -> old instanceof Dict map ? withSameKeys(path, map) : List.of(),
                        () -> withSameText(old))
                .map(rule -> rule.get().stream().distinct().toList())
                .filter(keys -> !keys.isEmpty() && keys.size() <= MAX_EQUALLY_LIKELY)
                .findFirst()
                .orElse(List.of());
    }

    /** Where the key would be if it had followed its map, or the map that its name begins with, as {@code slaveCount} does {@code slave}. */
    private List<ValuePath> inRenamedMaps(ValuePath path) {
        List<ValuePath> moved = new ArrayList<>();
        if (path.size() > 1 && !newChart.declares(path.parent())) {
            likelyFor(path.parent()).forEach(map -> moved.add(map.then(path.name())));
        }
        String[] parts = path.name().split("(?<=[a-z])(?=[A-Z])", 2);
        ValuePath namesake = ValuePath.ROOT.then(parts[0]);
        if (parts.length == 2 && oldChart.defaultAt(namesake) instanceof Dict && !newChart.declares(namesake)) {
            likelyFor(namesake).forEach(map -> moved.add(map.then(parts[1])));
        }
        return moved;
    }

    private List<ValuePath> underOtherAlias(ValuePath path) {
        ComposedChart old = oldChart.charts().get(path);
        return newChart.charts().entrySet().stream()
                .filter(chart -> old != null
                        && chart.getValue()
                                .source()
                                .metadata()
                                .name()
                                .equals(old.source().metadata().name())
                        && newKeys.containsKey(chart.getKey()))
                .map(Map.Entry::getKey)
                .toList();
    }

    /** Subcharts have many keys in common, so one counts only if the old key was in it or has a word of its name. */
    private boolean isInOtherSubchart(KeyWords key, KeyWords oldKey) {
        ValuePath top = key.path().first(1);
        return newChart.charts().containsKey(top)
                && !oldKey.path().startsWith(top)
                && Collections.disjoint(KeyWords.of(top).all(), oldKey.all());
    }

    private Stream<ValuePath> itselfOrNoted(ValuePath path) {
        return isTaken(path) ? Stream.of(path) : noted(path).stream();
    }

    private List<ValuePath> noted(ValuePath path) {
        return notes.getOrDefault(path, List.of()).stream()
                .filter(this::isTaken)
                .toList();
    }

    private boolean isTaken(ValuePath path) {
        return newKeys.containsKey(path) || newChart.declares(path);
    }

    /** As {@code auth.password} for {@code password}, or {@code service.ports.http} for {@code service.port}. The fewest other words win. */
    private List<ValuePath> withMoreWords(ValuePath path, @Nullable Object old) {
        KeyWords words = KeyWords.of(path);
        return best(
                newKeys.values().stream()
                        .filter(key -> key.all().size() <= words.all().size() + MAX_MORE_WORDS
                                && key.all().containsAll(words.all())
                                && mayReplace(key, words, old))
                        .toList(),
                Comparator.<KeyWords>comparingInt(key -> key.all().size())
                        .thenComparing(key -> key.all().size() <= words.all().size() + 1
                                && !key.ofName().equals(words.ofName()))
                        .thenComparing(key -> !GoValues.deepEqual(old, newChart.defaultAt(key.path()))));
    }

    /** The less two keys are alike, the more their defaults have to be. */
    private boolean mayReplace(KeyWords key, KeyWords oldKey, @Nullable Object old) {
        Object now = newChart.defaultAt(key.path());
        ValuePath path = oldKey.path();
        int moreWords = key.all().size() - oldKey.all().size();
        if (ValueShape.differ(old, now) || isInOtherSubchart(key, oldKey) || (moreWords > 0 && isSwitch(path))) {
            return false;
        } else if (moreWords == 0 || key.path().parent().equals(path.parent().then(path.name() + "s"))) {
            return true;
        }
        boolean isSame = !DefaultsDiff.isBlank(old) && !(old instanceof Boolean) && GoValues.deepEqual(old, now);
        boolean isAlike = isSame
                || (DefaultsDiff.isBlank(old) && DefaultsDiff.isBlank(now))
                || (old instanceof Dict map && map.size() > 0 && sharedKeys(map, key) * 2 >= map.size());
        boolean isNested =
                key.path().steps().containsAll(path.steps()) && key.ofName().equals(oldKey.ofName());
        boolean isQualified = key.path().parent().equals(path.parent()) && key.endsLike(oldKey);
        return isSame
                || (isNested && moreWords == 1 && !(old instanceof Dict))
                || ((isNested || isQualified) && isAlike);
    }

    /** A switch means nothing apart from its map. */
    private static boolean isSwitch(ValuePath path) {
        return path.name().equals("enabled");
    }

    /** As {@code replicaCount} for {@code deployment.replicaCount}. */
    private List<ValuePath> oneLevelUp(ValuePath path) {
        return path.size() == 1 || isSwitch(path)
                ? List.of()
                : Stream.of(path.parent().parent().then(path.name()))
                        .filter(newKeys::containsKey)
                        .toList();
    }

    private List<ValuePath> withSameText(@Nullable Object old) {
        return old instanceof String text && text.length() >= TELLING_LENGTH
                ? newKeys.keySet().stream()
                        .filter(key -> text.equals(newChart.defaultAt(key)))
                        .toList()
                : List.of();
    }

    /** A new map with most keys of the old one, as {@code replica} has those of {@code slave}. A few could be those of any image or probe. */
    private List<ValuePath> withSameKeys(ValuePath path, Dict old) {
        KeyWords words = KeyWords.of(path);
        long least = Math.max(MIN_SHARED_KEYS, old.size() * 2L / 3);
        return best(
                newKeys.values().stream()
                        .filter(key -> sharedKeys(old, key) >= least && !isInOtherSubchart(key, words))
                        .toList(),
                Comparator.comparingLong(key -> -sharedKeys(old, key)));
    }

    private long sharedKeys(Dict old, KeyWords key) {
        return newChart.defaultAt(key.path()) instanceof Dict map
                ? map.keys().stream().filter(old::has).count()
                : 0;
    }

    private static List<ValuePath> best(List<KeyWords> keys, Comparator<KeyWords> order) {
        return keys.stream().min(order).stream()
                .flatMap(first -> keys.stream().filter(key -> order.compare(key, first) == 0))
                .map(KeyWords::path)
                .toList();
    }
}
