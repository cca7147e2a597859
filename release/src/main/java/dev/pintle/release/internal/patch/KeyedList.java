package dev.pintle.release.internal.patch;

import dev.pintle.net.internal.json.Tree;
import dev.pintle.net.internal.report.OperationFailure;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * Patches a list of objects that one field identifies, such as containers by name.
 *
 * <p>The server cannot address the second item of one key, yet manifests have them: a port for both TCP and UDP, or a
 * variable set twice. Such items are paired from the last to the first, and dropping one of them deletes them all, as
 * with Helm. Beyond twelve items Helm's pairing follows an unstable sort, and may rewrite items that did not change.
 * Ours stays the same at any length.
 */
final class KeyedList {
    private static final String DIRECTIVE = "$patch";

    private final MergeSchema schema;
    private final String mergeKey;

    KeyedList(MergeSchema schema) {
        this.schema = schema;
        this.mergeKey = schema.mergeKey();
    }

    ListPatch patch(Versions list) {
        boolean nothingToMergeWith = list.live().items().isEmpty();
        if (nothingToMergeWith && removals(list).isEmpty()) {
            return new ListPatch(list.modified().items(), List.of(), List.of());
        }
        List<Tree> entries =
                repeatsKey(list.original()) || repeatsKey(list.modified()) ? ambiguous(list) : entries(list);
        boolean upToDate = entries.isEmpty() && keys(list.live()).equals(keys(list.modified()));
        return new ListPatch(entries, List.of(), upToDate ? List.of() : order(list));
    }

    private List<Tree> removals(Versions list) {
        return list.original().items().isEmpty() ? List.of() : entries(list.removalsOnly());
    }

    /** Additions and changes in the manifest's order, then deletions by key. */
    private List<Tree> entries(Versions list) {
        Map<String, List<Tree>> live = byKey(list.live());
        Map<String, List<Tree>> modified = byKey(list.modified());
        Map<String, List<Tree>> original = byKey(list.original());
        List<Tree> entries = new ArrayList<>();
        modified.forEach((key, items) -> {
            for (int nth = 0; nth < items.size(); nth++) {
                entry(new Versions(item(original, key, nth), items.get(nth), item(live, key, nth)))
                        .ifPresent(entries::add);
            }
        });
        new TreeMap<>(original)
                .forEach((key, items) -> items.stream()
                        .skip(modified.getOrDefault(key, List.of()).size())
                        .forEach(item -> entries.add(keyOnly(item).with(DIRECTIVE, "delete"))));
        return entries;
    }

    private Optional<Tree> entry(Versions item) {
        if (!item.live().isPresent()) {
            return Optional.of(ObjectPatch.ofAbsent(item, schema.item(), schema.retainsKeys()));
        }
        Tree patch = ObjectPatch.of(item, schema.item(), schema.retainsKeys());
        return patch.fields().isEmpty()
                ? Optional.empty()
                : Optional.of(patch.with(mergeKey, item.modified().at(mergeKey)));
    }

    /** Once anything is removed from the list, all changes to one key land in the first entry of that key. */
    private List<Tree> ambiguous(Versions list) {
        List<Tree> changes = list.live().items().isEmpty() ? list.modified().items() : entries(list.changesOnly());
        List<Tree> removals = removals(list);
        if (removals.isEmpty()) {
            return changes;
        }
        requireManifestOrder(changes, list);
        return inManifestOrder(foldInto(removals, changes), list);
    }

    private List<Tree> foldInto(List<Tree> removals, List<Tree> changes) {
        List<Tree> entries = new ArrayList<>(removals);
        Map<String, Integer> places = firstPlaces(removals);
        for (Tree change : changes) {
            Integer place = places.putIfAbsent(key(change), entries.size());
            if (place == null) {
                entries.add(change);
            } else {
                entries.set(place, Values.overlay(entries.get(place), change));
            }
        }
        return entries;
    }

    private List<Tree> inManifestOrder(List<Tree> entries, Versions list) {
        Map<String, Integer> places = firstPlaces(list.modified().items());
        int last = Integer.MAX_VALUE;
        return entries.stream()
                .sorted(Comparator.comparing(
                        entry -> entry.at(DIRECTIVE).isPresent() ? last : places.getOrDefault(key(entry), last)))
                .toList();
    }

    /**
     * Entries of one key stand together, which is refused if another changed item belongs between them. The server
     * checks this too, but cannot once they are folded.
     */
    private void requireManifestOrder(List<Tree> changes, Versions list) {
        int matched = 0;
        for (String key : keys(list.modified())) {
            if (matched < changes.size() && key.equals(key(changes.get(matched)))) {
                matched++;
            }
        }
        if (matched < changes.size()) {
            throw new OperationFailure("The order in patch list:\n" + Values.text(Values.listOf(changes))
                    + "\n doesn't match $setElementOrder list:\n" + Values.text(Values.listOf(order(list))) + "\n");
        }
    }

    /** Keys in the order of their first appearance, each with its items from last to first. */
    private Map<String, List<Tree>> byKey(Tree list) {
        Map<String, List<Tree>> groups = new LinkedHashMap<>();
        for (Tree item : list.items()) {
            groups.computeIfAbsent(key(item), key -> new ArrayList<>()).add(item);
        }
        groups.values().forEach(Collections::reverse);
        return groups;
    }

    private static Tree item(Map<String, List<Tree>> groups, String key, int nth) {
        List<Tree> items = groups.getOrDefault(key, List.of());
        return nth < items.size() ? items.get(nth) : Tree.MISSING;
    }

    private Map<String, Integer> firstPlaces(List<Tree> items) {
        Map<String, Integer> places = new HashMap<>();
        for (int place = 0; place < items.size(); place++) {
            places.putIfAbsent(key(items.get(place)), place);
        }
        return places;
    }

    private boolean repeatsKey(Tree list) {
        List<String> keys = keys(list);
        return new HashSet<>(keys).size() < keys.size();
    }

    private List<Tree> order(Versions list) {
        return list.modified().items().stream().map(this::keyOnly).toList();
    }

    private Tree keyOnly(Tree item) {
        return Tree.EMPTY.with(mergeKey, item.at(mergeKey));
    }

    private List<String> keys(Tree list) {
        return list.items().stream().map(this::key).toList();
    }

    private String key(Tree item) {
        if (!item.fields().containsKey(mergeKey)) {
            throw new OperationFailure(
                    "map: " + Values.text(item) + " does not contain declared merge key: " + mergeKey);
        }
        return Values.text(item.at(mergeKey));
    }
}
