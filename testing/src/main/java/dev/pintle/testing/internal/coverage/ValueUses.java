package dev.pintle.testing.internal.coverage;

import dev.pintle.gotemplate.internal.text.Position;
import dev.pintle.gotemplate.internal.value.Dict;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Which of a chart's default values the tests have set, and which their renders have read. A value is known by its place in values.yaml. Thread-safe. */
public final class ValueUses {
    /** Functions that hand a map on, or only ask whether it is empty. Any other reads all that is in it. */
    private static final Set<String> HAND_ON = Set.of(
            ("and append coalesce concat deepCopy default dict empty eq first include keys kindIs kindOf last len list "
                            + "merge mergeOverwrite mustAppend mustDeepCopy mustMerge mustMergeOverwrite ne not omit or pick prepend required set ternary tpl typeIs typeOf unset")
                    .split(" ", -1));

    private static final Set<String> BY_KEY = Set.of("dig", "get", "hasKey", "index", "pluck");

    private final Set<Position> read = ConcurrentHashMap.newKeySet();

    /** A null among the defaults is dropped before any template runs, so only the name of a key that was missed tells of it. */
    private final Set<String> missed = ConcurrentHashMap.newKeySet();

    private final Set<List<String>> set = ConcurrentHashMap.newKeySet();

    void set(Dict given) {
        addPaths(given, List.of());
    }

    private void addPaths(Dict values, List<String> prefix) {
        for (String key : values.keys()) {
            List<String> path = extended(prefix, key);
            set.add(path);
            if (values.get(key) instanceof Dict inner) {
                addPaths(inner, path);
            }
        }
    }

    void read(@Nullable Position origin) {
        if (origin != null) {
            read.add(origin);
        }
    }

    void read(Dict map, String key) {
        Dict.Entry entry = map.entry(key);
        if (entry == null) {
            missed.add(key);
        } else {
            read(entry.origin());
        }
    }

    void passed(String function, List<@Nullable Object> arguments) {
        if (HAND_ON.contains(function)) {
            return;
        }
        for (Object argument : arguments) {
            if (argument instanceof Dict map && function.equals("range")) {
                map.keys().forEach(key -> read(map, key));
            } else if (argument instanceof Dict map && BY_KEY.contains(function)) {
                readKeys(
                        map,
                        arguments.stream()
                                .filter(String.class::isInstance)
                                .map(String.class::cast)
                                .toList());
            } else if (argument instanceof Dict map) {
                readAll(map, Collections.newSetFromMap(new IdentityHashMap<>()));
            }
        }
    }

    private void readKeys(Dict map, List<String> keys) {
        Object current = map;
        for (String key : keys) {
            if (current instanceof Dict inner) {
                read(inner, key);
                current = inner.get(key);
            }
        }
    }

    /** A template can make a map contain itself. */
    private void readAll(Dict map, Set<Dict> seen) {
        if (seen.add(map)) {
            for (Map.Entry<String, Dict.Entry> entry : map.entries()) {
                read(entry.getValue().origin());
                if (entry.getValue().value() instanceof Dict inner) {
                    readAll(inner, seen);
                }
            }
        }
    }

    /** The scalars, lists and empty maps among the defaults that are neither set nor read, by path, in the order of the file. */
    public List<Map.Entry<List<String>, Position>> untested(Dict defaults) {
        List<Map.Entry<List<String>, Position>> found = new ArrayList<>();
        addUntested(defaults, List.of(), false, found);
        found.sort(Comparator.comparing(entry -> entry.getValue().line()));
        return found;
    }

    private void addUntested(
            Dict map, List<String> prefix, boolean isMapRead, List<Map.Entry<List<String>, Position>> found) {
        boolean isWhollyRead = isMapRead
                && map.entries().stream()
                        .allMatch(entry -> entry.getValue().value() == null || isRead(entry.getValue()));
        for (Map.Entry<String, Dict.Entry> own : map.entries()) {
            List<String> path = extended(prefix, own.getKey());
            Dict.Entry entry = own.getValue();
            if (entry.value() instanceof Dict inner && inner.size() > 0) {
                addUntested(inner, path, isRead(entry), found);
            } else if (entry.origin() != null
                    && !set.contains(path)
                    && !isRead(entry)
                    && !(entry.value() == null && (isWhollyRead || missed.contains(own.getKey())))) {
                found.add(Map.entry(path, entry.origin()));
            }
        }
    }

    private boolean isRead(Dict.Entry entry) {
        return entry.origin() != null && read.contains(entry.origin());
    }

    private static List<String> extended(List<String> path, String key) {
        return Stream.concat(path.stream(), Stream.of(key)).toList();
    }
}
