package dev.pintle.testing.internal.validate;

import dev.pintle.chart.internal.manifest.Document;
import dev.pintle.chart.internal.report.Failure;
import dev.pintle.chart.internal.values.ValuePath;
import dev.pintle.chart.internal.values.ValuesFile;
import dev.pintle.chart.internal.yaml.Yaml;
import dev.pintle.chart.internal.yaml.read.Node;
import dev.pintle.chart.internal.yaml.read.NodeParser;
import dev.pintle.chart.internal.yaml.read.ValueDecoder;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.text.Position;
import dev.pintle.gotemplate.internal.value.Dict;
import dev.pintle.gotemplate.internal.value.Slice;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One YAML document, as written and as decoded.
 *
 * @param origin the document of a template, or the whole file that this one is in
 * @param linesBefore in that file, if it is no template
 */
record ParsedDocument(
        Document origin,
        boolean isTemplated,
        int linesBefore,
        Node nodes,
        @Nullable Object value) {
    /** The render has shown that it parses. */
    static ParsedDocument ofTemplate(Document document) {
        return parse(document, true, document.text(), 0);
    }

    /** The documents of a plain file. Each failure has a position. */
    static List<ParsedDocument> allIn(Document file, Consumer<Failure> onFailure) {
        List<ParsedDocument> documents = new ArrayList<>();
        Yaml.split(
                ValuesFile.toUtf8(file.text()),
                0,
                (text, linesBefore) -> {
                    try {
                        ParsedDocument document =
                                Yaml.reading(file.source(), linesBefore, () -> parse(file, false, text, linesBefore));
                        if (document.value != null && !(document.value instanceof Dict)) {
                            throw new Failure(
                                    "the document must be a map, not " + Scalars.typeOf(document.value),
                                    new Position(file.source(), linesBefore + 1, 1));
                        }
                        documents.add(document);
                    } catch (Failure e) {
                        onFailure.accept(e);
                    }
                },
                (rest, line) -> onFailure.accept(
                        new Failure("only a comment may follow ---", new Position(file.source(), line, 4))));
        return documents;
    }

    private static ParsedDocument parse(Document origin, boolean isTemplated, String text, int linesBefore) {
        Node nodes = new NodeParser(text).firstDocument();
        return new ParsedDocument(
                origin, isTemplated, linesBefore, nodes, new ValueDecoder(true, null, 0).document(nodes));
    }

    /** The document itself, or the items of a {@code List}. None if it holds only comments. */
    List<KubeObject> objects() {
        List<KubeObject> objects = new ArrayList<>();
        if (value instanceof Dict top) {
            collect(top, ValuePath.ROOT, objects);
        }
        return objects;
    }

    private void collect(Dict object, ValuePath path, List<KubeObject> objects) {
        String kind = Trees.text(object, "kind");
        boolean hasItems = object.get("items") instanceof Slice;
        if (!(kind.endsWith("List") && hasItems) && !(kind.equals("List") && object.get("items") == null)) {
            objects.add(new KubeObject(this, path, object));
            return;
        }
        List<? extends @Nullable Object> items = Trees.items(object, "items");
        for (int i = 0; i < items.size(); i++) {
            Dict item = Trees.map(items.get(i)).shallowCopy();
            if (!item.has("kind") && !item.has("apiVersion")) {
                // The items of a list such as ConfigMapList need not repeat their kind.
                item.put("kind", GoString.trimSuffix(kind, "List")).put("apiVersion", object.get("apiVersion"));
            }
            collect(item, path.then("items").then(i), objects);
        }
    }
}
