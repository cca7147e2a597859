package dev.pintle.release.internal.patch;

import dev.pintle.support.internal.json.JsonValue;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Edits the {@code managedFields} of a live object before a server-side apply. An apply removes exactly the fields that
 * its manager owns and no longer sets, so these edits decide what it removes. Immutable.
 */
public final class FieldManagers {
    /** The field manager of Helm, and so of Pintle. */
    public static final String HELM = "helm";

    private static final String FIELDS = "fieldsV1";

    /** In a field set, marks an object that is owned itself, besides the fields listed in it. */
    private static final String SELF = ".";

    private final JsonValue live;
    private final String manager;
    private final List<JsonValue> entries;

    private FieldManagers(JsonValue live, String manager, List<JsonValue> entries) {
        this.live = live;
        this.manager = manager;
        this.entries = entries;
    }

    public static FieldManagers of(JsonValue live, String manager) {
        return new FieldManagers(live, manager, live.items("metadata", "managedFields"));
    }

    public boolean owns(String... path) {
        return JsonValue.EMPTY.with(FIELDS, ownedFields()).at(inEntry(path)).isPresent();
    }

    /** The field set of the manager's last apply, if that was in this API version. */
    JsonValue appliedFields(String apiVersion) {
        return own("Apply").stream()
                .filter(entry -> entry.text("apiVersion").equals(apiVersion))
                .findFirst()
                .orElse(JsonValue.MISSING)
                .at(FIELDS);
    }

    /** The field set of all that the manager has written, on either side. */
    JsonValue ownedFields() {
        return Stream.concat(own("Apply").stream(), own("Update").stream())
                .map(entry -> entry.at(FIELDS))
                .reduce(JsonValue.EMPTY, FieldManagers::union);
    }

    /**
     * Hands the fields that the manager set client-side over to its applies. Without this, an apply would conflict with
     * the manager's own earlier updates, and could not remove their fields.
     */
    public FieldManagers movedToServerSide() {
        List<JsonValue> updates = own("Update");
        if (updates.isEmpty()) {
            return this;
        }
        JsonValue heir = own("Apply").stream().findFirst().orElse(updates.get(0));
        return with(entries.stream()
                .filter(entry -> entry.equals(heir) || !updates.contains(entry))
                .map(entry -> entry.equals(heir) ? inherit(heir, updates) : entry));
    }

    /** Gives up a field, so that the next apply leaves its value alone. */
    public FieldManagers sparing(String... path) {
        List<JsonValue> applies = own("Apply");
        return with(entries.stream().map(entry -> applies.contains(entry) ? entry.withoutAt(inEntry(path)) : entry));
    }

    /** Becomes the only owner of an object that the server may have filled in, so that the next apply removes it. */
    public FieldManagers removing(String... path) {
        if (!live.at(path).isPresent()) {
            return this;
        }
        JsonValue owned = JsonValue.EMPTY.with(SELF, JsonValue.EMPTY);
        for (String name : live.fields(path).keySet()) {
            owned = owned.with("f:" + name, JsonValue.EMPTY);
        }
        JsonValue apply = own("Apply").stream().findFirst().orElseGet(this::newApplyEntry);
        List<JsonValue> edited = new ArrayList<>(List.of(apply.withAt(owned, inEntry(path))));
        entries.stream()
                .filter(entry -> !entry.equals(apply))
                .forEach(entry -> edited.add(entry.withoutAt(inEntry(path))));
        return with(edited.stream());
    }

    /** A JSON patch, which the server answers with a conflict if the object has changed since it was read. */
    public Optional<JsonValue> patch() {
        return entries.equals(live.items("metadata", "managedFields"))
                ? Optional.empty()
                : Optional.of(JsonValues.listOf(List.of(
                        set("/metadata/managedFields", JsonValues.listOf(entries)),
                        set("/metadata/resourceVersion", live.at("metadata", "resourceVersion")))));
    }

    private FieldManagers with(Stream<JsonValue> edited) {
        return new FieldManagers(live, manager, edited.toList());
    }

    private List<JsonValue> own(String operation) {
        return entries.stream()
                .filter(entry -> entry.text("manager").equals(manager)
                        && entry.text("operation").equals(operation)
                        && entry.text("subresource").isEmpty())
                .toList();
    }

    private JsonValue newApplyEntry() {
        return JsonValue.EMPTY
                .with("manager", manager)
                .with("operation", "Apply")
                .with("apiVersion", live.text("apiVersion"))
                .with("fieldsType", "FieldsV1");
    }

    /** Where an entry of {@code managedFields} lists the field. */
    private static String[] inEntry(String... path) {
        return Stream.concat(Stream.of(FIELDS), Stream.of(path).map(name -> "f:" + name))
                .toArray(String[]::new);
    }

    /** Paths mean nothing in another API version, so what was recorded under one is given up. */
    private static JsonValue inherit(JsonValue heir, List<JsonValue> updates) {
        JsonValue owned = updates.stream()
                .filter(update -> update.text("apiVersion").equals(heir.text("apiVersion")))
                .map(update -> update.at(FIELDS))
                .reduce(heir.at(FIELDS), FieldManagers::union);
        return heir.with("operation", "Apply").with(FIELDS, owned);
    }

    private static JsonValue union(JsonValue left, JsonValue right) {
        Map<String, @Nullable Object> fields = new LinkedHashMap<>(left.fields());
        for (String name : right.fields().keySet()) {
            fields.put(name, unionOfField(left.at(name), right.at(name)).value());
        }
        return new JsonValue(fields);
    }

    /** An empty set below a name is the short way to say that just this field is owned. */
    private static JsonValue unionOfField(JsonValue left, JsonValue right) {
        if (!left.isPresent()) {
            return right;
        }
        JsonValue both = union(left, right);
        return left.fields().isEmpty() == right.fields().isEmpty() ? both : both.with(SELF, JsonValue.EMPTY);
    }

    private static JsonValue set(String path, JsonValue value) {
        return JsonValue.EMPTY.with("op", "replace").with("path", path).with("value", value);
    }
}
