package dev.pintle.testing.internal.validate;

import dev.pintle.chart.internal.sourcemap.FieldPlace;
import dev.pintle.chart.internal.yaml.read.Node;
import dev.pintle.chart.internal.yaml.read.ValueDecoder;
import dev.pintle.gotemplate.internal.json.JsonWriter;
import dev.pintle.gotemplate.internal.value.GoError;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Finds the keys that a map has twice. Helm keeps the last in silence. A key that overrides a merged one is no fault. */
final class DuplicateKeys {
    private DuplicateKeys() {}

    static void check(KubeObject object, Place place) {
        Node node = object.document().nodes();
        for (Object step : object.prefix().steps()) {
            node = FieldPlace.childOf(node, step).orElse(node);
        }
        visit(node, place);
    }

    private static void visit(Node node, Place place) {
        if (node instanceof Node.Sequence list) {
            for (int i = 0; i < list.items().size(); i++) {
                visit(list.items().get(i), place.then(i));
            }
        } else if (node instanceof Node.Mapping map) {
            Map<String, List<Node>> values = new LinkedHashMap<>();
            List<Node> nodes = map.keysAndValues();
            for (int i = 0; i < nodes.size(); i += 2) {
                if (nodes.get(i) instanceof Node.Scalar key && !key.text().equals("<<")) {
                    values.computeIfAbsent(key.text(), name -> new ArrayList<>(1))
                            .add(nodes.get(i + 1));
                }
            }
            values.forEach((key, all) -> entry(all, key, place));
        }
    }

    private static void entry(List<Node> values, String key, Place parent) {
        Node last = values.get(values.size() - 1);
        if (values.size() > 1) {
            Optional<String> kept = asJson(last);
            if (values.stream().allMatch(value -> asJson(value).equals(kept))) {
                parent.then(key).report(Fault.Kind.REDUNDANT_KEY, "is set twice, to the same value");
            } else {
                parent.then(key).report(Fault.Kind.DUPLICATE_KEY, "is set twice, and the earlier value is lost");
            }
        }
        if (!(last instanceof Node.Scalar)) {
            visit(last, parent.then(key));
        }
    }

    /** Empty for a value that JSON cannot hold, which a document may have under a key that is set again. */
    private static Optional<String> asJson(Node value) {
        try {
            return Optional.of(JsonWriter.compact(new ValueDecoder(true, null, 0).document(value)));
        } catch (GoError e) {
            return Optional.empty();
        }
    }
}
