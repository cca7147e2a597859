package dev.pintle.chart.internal.advice;

import dev.pintle.chart.internal.values.ValuePath;
import dev.pintle.gotemplate.internal.json.JsonReader;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.value.Dict;
import dev.pintle.gotemplate.internal.value.GoError;
import dev.pintle.gotemplate.internal.value.Slice;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The keys that a {@code values.schema.json} names. Where it cannot be followed, it counts as naming every key. */
final class SchemaKeys {
    private static final List<String> PARTS = List.of("allOf", "anyOf", "oneOf", "if", "then", "else");

    /** Stands for a schema that is in another document, or is broken. */
    private static final Dict UNSEEN = new Dict();

    private final String text;
    private @Nullable Dict root;

    SchemaKeys(String text) {
        this.text = text;
    }

    boolean declares(ValuePath path) {
        return !at(path).isEmpty();
    }

    Set<String> keysIn(ValuePath map) {
        Set<String> keys = new HashSet<>();
        for (Dict schema : at(map)) {
            keys.addAll(schema.get("properties") instanceof Dict properties ? properties.keys() : List.of());
        }
        return keys;
    }

    private Set<Dict> at(ValuePath path) {
        Set<Dict> schemas = new HashSet<>();
        addWithParts(root(), schemas);
        for (Object step : path.steps()) {
            Set<Dict> inner = new HashSet<>();
            schemas.forEach(schema -> addWithParts(under(schema, step), inner));
            schemas = inner;
        }
        return schemas;
    }

    private static @Nullable Object under(Dict schema, Object step) {
        if (schema == UNSEEN) {
            return UNSEEN;
        } else if (!(step instanceof String key)) {
            return schema.get("items");
        } else if (schema.get("properties") instanceof Dict properties && properties.has(key)) {
            return properties.get(key) instanceof Dict own ? own : new Dict();
        }
        return schema.has("patternProperties") ? UNSEEN : schema.get("additionalProperties");
    }

    private void addWithParts(@Nullable Object schema, Set<Dict> all) {
        if (schema instanceof Slice list) {
            list.items().forEach(item -> addWithParts(item, all));
        } else if (schema instanceof Dict dict && all.add(dict)) {
            PARTS.forEach(part -> addWithParts(dict.get(part), all));
            addWithParts(dict.get("$ref") instanceof String reference ? referredTo(reference) : null, all);
        }
    }

    private @Nullable Object referredTo(String reference) {
        List<String> steps = GoString.split(reference, "/");
        Dict.Entry target = reference.startsWith("#/")
                ? new ValuePath(List.copyOf(steps.subList(1, steps.size()))).in(root())
                : null;
        return target == null ? UNSEEN : target.value();
    }

    private Dict root() {
        if (root == null) {
            try {
                root = JsonReader.read(text) instanceof Dict dict ? dict : new Dict();
            } catch (GoError e) {
                root = UNSEEN;
            }
        }
        return root;
    }
}
