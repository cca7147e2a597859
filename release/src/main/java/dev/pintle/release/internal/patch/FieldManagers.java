package dev.pintle.release.internal.patch;

import dev.pintle.net.internal.json.Tree;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Hands the fields that a manager set client-side over to its server-side applies. Without this, an apply would
 * conflict with the manager's own earlier updates, and could not remove their fields.
 */
public final class FieldManagers {
    private static final String FIELDS = "fieldsV1";
    /** In a field set, marks an object that is owned itself, besides the fields listed in it. */
    private static final String SELF = ".";

    private FieldManagers() {}

    /** A JSON patch, which the server answers with a conflict if the object has changed since it was read. */
    public static Optional<Tree> moveToServerSide(Tree live, String manager) {
        List<Tree> entries = live.items("metadata", "managedFields");
        List<Tree> updates = entriesOf(entries, manager, "Update");
        if (updates.isEmpty()) {
            return Optional.empty();
        }
        Tree heir = entriesOf(entries, manager, "Apply").stream().findFirst().orElse(updates.get(0));
        List<Tree> moved = entries.stream()
                .filter(entry -> entry.equals(heir) || !updates.contains(entry))
                .map(entry -> entry.equals(heir) ? inherit(heir, updates) : entry)
                .toList();
        return Optional.of(Values.listOf(List.of(
                replace("/metadata/managedFields", Values.listOf(moved)),
                replace("/metadata/resourceVersion", live.at("metadata", "resourceVersion")))));
    }

    private static List<Tree> entriesOf(List<Tree> entries, String manager, String operation) {
        return entries.stream()
                .filter(entry -> entry.text("manager").equals(manager)
                        && entry.text("operation").equals(operation)
                        && entry.text("subresource").isEmpty())
                .toList();
    }

    /** Paths mean nothing in another API version, so what was recorded under one is given up. */
    private static Tree inherit(Tree heir, List<Tree> updates) {
        Tree owned = updates.stream()
                .filter(update -> update.text("apiVersion").equals(heir.text("apiVersion")))
                .map(update -> update.at(FIELDS))
                .reduce(heir.at(FIELDS), FieldManagers::union);
        return heir.with("operation", "Apply").with(FIELDS, owned);
    }

    private static Tree union(Tree left, Tree right) {
        Map<String, @Nullable Object> fields = new LinkedHashMap<>(left.fields());
        for (String name : right.fields().keySet()) {
            fields.put(name, unionOfField(left.at(name), right.at(name)).value());
        }
        return new Tree(fields);
    }

    /** An empty set below a name is the short way to say that just this field is owned. */
    private static Tree unionOfField(Tree left, Tree right) {
        if (!left.isPresent()) {
            return right;
        }
        Tree both = union(left, right);
        return left.fields().isEmpty() == right.fields().isEmpty() ? both : both.with(SELF, Tree.EMPTY);
    }

    private static Tree replace(String path, Tree value) {
        return Tree.EMPTY.with("op", "replace").with("path", path).with("value", value);
    }
}
