package dev.pintle.release.internal.patch;

import dev.pintle.net.internal.json.Tree;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The strategic merge patch of one object. */
final class ObjectPatch {
    private ObjectPatch() {}

    static Tree of(Versions given, MergeSchema schema, boolean retainKeys) {
        Versions object = given.withSharedMapsEmptied(schema);
        Map<String, @Nullable Object> patch = new LinkedHashMap<>();
        Set<String> wanted = object.modified().fields().keySet();
        for (String name : wanted) {
            patch.putAll(ofField(object, name, schema).fields());
        }
        object.original().fields().keySet().stream()
                .filter(name -> !wanted.contains(name))
                .forEach(name -> patch.put(name, null));
        if (retainKeys && (!patch.isEmpty() || !wanted.containsAll(namesWithValues(object.live())))) {
            List<String> retained = namesWithValues(object.modified());
            if (!retained.isEmpty()) {
                patch.put("$retainKeys", retained);
            }
        }
        return new Tree(patch);
    }

    /** For an object that the cluster lacks. Helm still spells out what the manifest dropped from it. */
    static Tree ofAbsent(Versions object, MergeSchema schema, boolean retainKeys) {
        boolean dropsNothing = !Values.isObject(object.original())
                || of(object.removalsOnly(), schema, retainKeys).fields().isEmpty();
        return dropsNothing ? object.modified() : of(object, schema, retainKeys);
    }

    /** What one field adds to its owner's patch: itself, directives about it, or nothing. */
    private static Tree ofField(Versions owner, String name, MergeSchema ownerSchema) {
        Versions field = owner.at(name);
        MergeSchema schema = ownerSchema.field(name);
        if (Values.isObject(field.modified())) {
            return ofObjectField(name, field, schema);
        }
        if (Values.isList(field.modified()) && schema.mergesItems()) {
            ListPatch list = schema.mergeKey().isEmpty() ? ScalarList.patch(field) : new KeyedList(schema).patch(field);
            return list.asFields(name, Values.isList(field.live()));
        }
        boolean upToDate = owner.live().fields().containsKey(name) && Values.same(field.live(), field.modified());
        return upToDate ? Tree.EMPTY : Tree.EMPTY.with(name, field.modified());
    }

    private static Tree ofObjectField(String name, Versions field, MergeSchema schema) {
        if (schema.isReplacedWhole()) {
            // Helm sends it even when it is unchanged.
            return Tree.EMPTY.with(name, field.modified());
        }
        if (!Values.isObject(field.live())) {
            return Tree.EMPTY.with(name, ofAbsent(field, schema, schema.retainsKeys()));
        }
        Tree patch = of(field, schema, schema.retainsKeys());
        return patch.fields().isEmpty() ? Tree.EMPTY : Tree.EMPTY.with(name, patch);
    }

    private static List<String> namesWithValues(Tree object) {
        return object.fields().keySet().stream()
                .filter(name -> object.at(name).isPresent())
                .sorted()
                .toList();
    }
}
