package dev.pintle.chart.internal.postrender;

import dev.pintle.chart.internal.yaml.markup.Markup;
import dev.pintle.gotemplate.internal.value.GoError;
import java.util.Optional;
import java.util.function.Predicate;

/** Sets and clears an object's annotations as Helm does, which drops {@code annotations} and {@code metadata} if empty. */
final class Annotations {
    private static final String METADATA = "metadata";
    private static final String ANNOTATIONS = "annotations";

    private Annotations() {}

    static String get(Markup object, String name) {
        return of(object).flatMap(all -> all.get(name)).map(Markup::text).orElse("");
    }

    static void set(Markup object, String name, String value) {
        dropIfEmpty(requireMapping(object.content()));
        mappingAt(mappingAt(object.content(), METADATA), ANNOTATIONS).put(name, Markup.quoted(value));
    }

    static void clear(Markup object, String name) {
        of(object).ifPresent(all -> all.removeIf(name, value -> true));
    }

    /** A null, a scalar and an alias count as empty. */
    static void dropIfEmpty(Markup object) {
        Predicate<Markup> isEmpty = value -> value.children().isEmpty();
        object.content().get(METADATA).ifPresent(metadata -> metadata.removeIf(ANNOTATIONS, isEmpty));
        object.content().removeIf(METADATA, isEmpty);
    }

    private static Optional<Markup> of(Markup object) {
        return object.content().get(METADATA).flatMap(metadata -> metadata.get(ANNOTATIONS));
    }

    private static Markup mappingAt(Markup parent, String key) {
        return requireMapping(parent.get(key).orElseGet(() -> parent.put(key, Markup.mapping())));
    }

    /** Helm goes on to quote the node, which may hold a secret. */
    private static Markup requireMapping(Markup node) {
        if (!node.isMapping()) {
            throw new GoError("wrong node kind: expected MappingNode but got "
                    + (node.isSequence() ? "Sequence" : "Scalar") + "Node");
        }
        return node;
    }
}
