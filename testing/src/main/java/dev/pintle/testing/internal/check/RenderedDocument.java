package dev.pintle.testing.internal.check;

import static java.util.Objects.requireNonNull;

import dev.pintle.chart.internal.report.Failure;
import dev.pintle.chart.internal.yaml.read.Node;
import dev.pintle.chart.internal.yaml.read.ScalarTypes;
import dev.pintle.gotemplate.internal.format.Fmt;
import dev.pintle.gotemplate.internal.sprig.BaseCodecs;
import dev.pintle.gotemplate.internal.text.SlashPaths;
import dev.pintle.gotemplate.internal.value.Dict;
import dev.pintle.gotemplate.internal.value.GoError;
import dev.pintle.gotemplate.internal.value.Int;
import dev.pintle.testing.internal.path.Match;
import dev.pintle.testing.internal.yaml.YamlDocument;
import dev.pintle.testing.internal.yaml.YamlValues;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A document that a template rendered to.
 *
 * @param index among those of its template
 * @param content for a text file, the text under the key {@code raw}
 * @param yaml null for a text file
 */
public record RenderedDocument(
        int index, Dict content, @Nullable YamlDocument yaml) {
    static final String RAW = "raw";

    /**
     * The documents in a template's output that are not empty, or null if files of that name have none.
     *
     * @throws Failure if the output is not YAML
     */
    public static @Nullable List<RenderedDocument> allIn(String template, String output) {
        return switch (SlashPaths.extension(template)) {
            case ".yaml", ".yml", ".tpl" -> parse(template, output);
            case ".txt" -> List.of(new RenderedDocument(0, new Dict().put(RAW, output), null));
            default -> null;
        };
    }

    private static List<RenderedDocument> parse(String template, String output) {
        List<RenderedDocument> documents = new ArrayList<>();
        for (YamlDocument.Part part : YamlDocument.split(output)) {
            YamlDocument yaml = new YamlDocument(part, template, UnaryOperator.identity());
            // helm-unittest writes a document anew before it looks into it, which makes 1.0 an integer.
            Object content = YamlValues.withScalars(
                    yaml.decode(yaml.root()),
                    scalar -> scalar instanceof Double && ScalarTypes.resolve(Fmt.value(scalar)) instanceof Int whole
                            ? whole
                            : scalar);
            if (content != null && !(content instanceof Dict)) {
                throw new Failure("yaml: a document must be a map", yaml.positionOf(yaml.root()));
            } else if (content instanceof Dict dict && dict.size() > 0) {
                documents.add(new RenderedDocument(documents.size(), dict, yaml));
            }
        }
        return documents;
    }

    /** The entries of a Secret, both as they stand and decoded. None for another kind. */
    public Stream<String> secretContents() {
        return Stream.of("data", "stringData")
                .filter(field -> "Secret".equals(content.get("kind")))
                .flatMap(field -> content.get(field) instanceof Dict entries
                        ? entries.keys().stream().map(key -> Fmt.value(entries.get(key)))
                        : Stream.empty())
                .flatMap(RenderedDocument::withDecoded);
    }

    private static Stream<String> withDecoded(String text) {
        try {
            return Stream.of(text, BaseCodecs.decode64(text));
        } catch (GoError notBase64) {
            return Stream.of(text);
        }
    }

    /** The line of the template's output, counted from 1, at which a value of this document stands. */
    public int lineOf(Match match) {
        List<Object> steps = match.steps();
        if (yaml == null) {
            return !steps.isEmpty() && steps.get(steps.size() - 1) instanceof Integer line ? line + 1 : 1;
        }
        Node node = yaml.root();
        int line = yaml.positionOf(node).line();
        for (Object step : steps) {
            node = YamlDocument.resolved(node);
            if (node instanceof Node.Mapping mapping && step instanceof String key) {
                YamlDocument.Pair pair = requireNonNull(yaml.pairs(mapping).get(key));
                node = pair.value();
                line = yaml.positionOf(pair.key()).line();
            } else if (node instanceof Node.Sequence list && step instanceof Integer item) {
                node = list.items().get(item);
                line = yaml.positionOf(node).line();
            } else if (node instanceof Node.Scalar scalar
                    && step instanceof Integer inText
                    && yaml.isLiteralBlock(scalar)) {
                line = yaml.positionOf(scalar).line()
                        + (int) Math.min(inText + 1L, scalar.text().lines().count());
            }
        }
        return line;
    }
}
