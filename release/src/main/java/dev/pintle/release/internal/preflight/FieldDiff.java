package dev.pintle.release.internal.preflight;

import dev.pintle.release.internal.patch.JsonValues;
import dev.pintle.support.internal.json.JsonValue;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;

/** Compares two states of an object, field by field. */
final class FieldDiff {
    /** What the server and its controllers keep for themselves. */
    private static final List<String[]> BOOKKEEPING = List.of(
            new String[] {"status"},
            new String[] {"metadata", "managedFields"},
            new String[] {"metadata", "resourceVersion"},
            new String[] {"metadata", "generation"},
            new String[] {"metadata", "annotations", "deprecated.daemonset.template.generation"});

    private final List<FieldChange> changes = new ArrayList<>();

    private FieldDiff() {}

    /** By name within a map, and in the new order within a list. */
    static List<FieldChange> between(JsonValue before, JsonValue after) {
        FieldDiff diff = new FieldDiff();
        diff.compare("", "", comparable(before), comparable(after));
        return List.copyOf(diff.changes);
    }

    private static JsonValue comparable(JsonValue object) {
        JsonValue rest = object;
        for (String[] path : BOOKKEEPING) {
            rest = rest.withoutAt(path);
        }
        return rest;
    }

    private void compare(String path, String locator, JsonValue before, JsonValue after) {
        int found = changes.size();
        if (areBoth(JsonValues::isObject, before, after)) {
            compareFields(path, locator, before, after);
            // A map with no fields can mean something by being there, as emptyDir does.
            if (changes.size() == found
                    && before.isPresent() != after.isPresent()
                    && !path.matches("data|.*\\.(annotations|labels)")) {
                changes.add(new FieldChange(path, locator, before, after));
            }
        } else if (areBoth(FieldDiff::isListOfObjects, before, after)) {
            ListKey.of(before, after)
                    .ifPresentOrElse(
                            key -> compareByKey(path, locator, key, before, after),
                            () -> compareByPlace(path, locator, before.items(), after.items()));
        } else if (!JsonValues.same(before, after)) {
            changes.add(new FieldChange(path, locator, before, after));
        }
    }

    /** A side that is missing goes with the other. */
    private static boolean areBoth(Predicate<JsonValue> test, JsonValue before, JsonValue after) {
        return (test.test(before) || !before.isPresent()) && (test.test(after) || !after.isPresent());
    }

    private static boolean isListOfObjects(JsonValue value) {
        return JsonValues.isList(value) && value.items().stream().allMatch(JsonValues::isObject);
    }

    private void compareFields(String path, String locator, JsonValue before, JsonValue after) {
        Set<String> names = new TreeSet<>(before.fields().keySet());
        names.addAll(after.fields().keySet());
        for (String name : names) {
            String step = name.matches("[\\w-]+") ? (path.isEmpty() ? "" : ".") + name : "[" + name + "]";
            compare(path + step, locator + step, before.at(name), after.at(name));
        }
    }

    private void compareByKey(String path, String locator, ListKey key, JsonValue before, JsonValue after) {
        Map<String, JsonValue> old = key.itemsOf(before);
        Map<String, JsonValue> now = key.itemsOf(after);
        Set<String> names = new LinkedHashSet<>(now.keySet());
        names.addAll(old.keySet());
        int index = 0;
        for (String name : names) {
            compareItem(
                    path + "[" + name + "]",
                    locator + key.locator(name, index++),
                    old.getOrDefault(name, JsonValue.MISSING),
                    now.getOrDefault(name, JsonValue.MISSING));
        }
        List<String> oldOrder = old.keySet().stream().filter(now::containsKey).toList();
        List<String> newOrder = now.keySet().stream().filter(old::containsKey).toList();
        if (!oldOrder.equals(newOrder)) {
            changes.add(new FieldChange(path + "[order]", locator, new JsonValue(oldOrder), new JsonValue(newOrder)));
        }
    }

    /** The items that both lists end with are set aside first, so that one which is put in or taken out moves no other. */
    private void compareByPlace(String path, String locator, List<JsonValue> before, List<JsonValue> after) {
        int oldEnd = before.size();
        int newEnd = after.size();
        while (oldEnd > 0 && newEnd > 0 && JsonValues.same(before.get(oldEnd - 1), after.get(newEnd - 1))) {
            oldEnd--;
            newEnd--;
        }
        for (int i = 0; i < Math.max(oldEnd, newEnd); i++) {
            compareItem(
                    path + "[" + i + "]",
                    locator + "[" + i + "]",
                    i < oldEnd ? before.get(i) : JsonValue.MISSING,
                    i < newEnd ? after.get(i) : JsonValue.MISSING);
        }
    }

    /** An item that comes or goes is one change. */
    private void compareItem(String path, String locator, JsonValue before, JsonValue after) {
        if (before.isPresent() && after.isPresent()) {
            compare(path, locator, before, after);
        } else {
            changes.add(new FieldChange(path, locator, before, after));
        }
    }
}
