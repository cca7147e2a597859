package dev.pintle.testing.internal.validate;

import dev.pintle.chart.internal.report.DidYouMean;
import dev.pintle.gotemplate.internal.value.Dict;
import dev.pintle.gotemplate.internal.value.Slice;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the fields of a custom resource that its CRD's structural schema does not know, which the server would prune. */
record CustomFieldsCheck(BuiltInCheck builtIn) {
    private static final String PRESERVES = "x-kubernetes-preserve-unknown-fields";
    private static final List<String> IDENTITY = List.of("apiVersion", "kind");
    private static final String EMBEDDED = "x-kubernetes-embedded-resource";

    void checkResource(Dict resource, Dict schema, Place place) {
        fields(resource, schema, Trees.isTrue(schema, PRESERVES), true, place);
    }

    /** A value is open if the list around it preserves unknown fields. */
    private void check(@Nullable Object value, Dict schema, boolean isOpen, Place place) {
        boolean preserves = isOpen || Trees.isTrue(schema, PRESERVES);
        String type = Trees.text(schema, "type");
        // A value of the wrong type is one fault, not one for each key in it.
        if (value instanceof Dict map && (type.isEmpty() || type.equals("object"))) {
            boolean isEmbedded = Trees.isTrue(schema, EMBEDDED);
            fields(map, schema, preserves, isEmbedded, place);
            for (String key : isEmbedded ? IDENTITY : List.<String>of()) {
                if (Trees.text(map, key).isEmpty()) {
                    place.then(key).missing();
                }
            }
        } else if (value instanceof Slice list && (type.isEmpty() || type.equals("array"))) {
            for (int i = 0; i < list.size(); i++) {
                check(list.get(i), Trees.map(schema, "items"), preserves, place.then(i));
            }
        }
    }

    private void fields(Dict map, Dict schema, boolean preserves, boolean isResource, Place place) {
        Dict properties = Trees.map(schema, "properties");
        List<String> keys = map.keys();
        keys.removeAll(isResource ? IDENTITY : List.of());
        for (String key : keys) {
            if (isResource && key.equals("metadata")) {
                builtIn.check(map.get(key), KindTable.METADATA, "", place.then(key));
            } else if (properties.has(key)) {
                check(map.get(key), Trees.map(properties, key), false, place.then(key));
            } else if (schema.get("additionalProperties") != null) {
                check(map.get(key), Trees.map(schema, "additionalProperties"), false, place.then(key));
            } else if (!preserves) {
                List<String> known = properties.keys();
                known.addAll(isResource ? List.of("metadata") : List.of());
                place.then(key).unknownField(Place.didYouMean(DidYouMean.nearest(key, known)));
            }
        }
    }
}
