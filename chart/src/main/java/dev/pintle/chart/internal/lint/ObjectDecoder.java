package dev.pintle.chart.internal.lint;

import dev.pintle.chart.internal.report.Failure;
import dev.pintle.chart.internal.yaml.TargetType;
import dev.pintle.chart.internal.yaml.Yaml;
import dev.pintle.chart.internal.yaml.YamlFields;
import dev.pintle.gotemplate.internal.budget.LimitExceeded;
import dev.pintle.gotemplate.internal.json.JsonReader;
import dev.pintle.gotemplate.internal.json.JsonReader.JsonError;
import dev.pintle.gotemplate.internal.syntax.Source;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.text.Position;
import dev.pintle.gotemplate.internal.text.Runes;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads a file's objects as Kubernetes' decoder does, which is stricter about separators than a render is. */
final class ObjectDecoder {
    static final String UNPARSABLE = "unable to parse YAML: ";

    private static final TargetType.Fields SHAPE = new TargetType.Fields(
            "rules.k8sYamlStruct",
            Map.of(
                    "apiVersion", TargetType.STRING,
                    "Kind", TargetType.STRING,
                    "Metadata",
                            new TargetType.Fields(
                                    "rules.k8sYamlMetadata",
                                    Map.of("Name", TargetType.STRING, "Namespace", TargetType.STRING))));

    /** What the rules read of an object. Absent text is empty. */
    record Head(String apiVersion, String kind, String name, Position position) {}

    private final Source source;
    private final Consumer<Head> reader;

    /** Where the next document starts, and how many have been read. */
    private int offset;

    private int documents;

    private ObjectDecoder(Source source, Consumer<Head> reader) {
        this.source = source;
        this.reader = reader;
    }

    /** Hands over each object up to the first fault, and throws that as a {@link Failure}. */
    static void read(Source source, Consumer<Head> reader) {
        ObjectDecoder stream = new ObjectDecoder(source, reader);
        if (GoString.trimStart(source.text(), Runes::isSpace).startsWith("{")) {
            stream.jsonOrYaml();
        } else {
            stream.yaml();
        }
    }

    static boolean parses(String text) {
        try {
            read(new Source("", text), head -> {});
            return true;
        } catch (Failure e) {
            return false;
        }
    }

    /** Text that starts as JSON may turn to YAML until two values are read. If that fails too, JSON's error counts. */
    private void jsonOrYaml() {
        try {
            while (skipSpace() < source.text().length()) {
                json();
            }
        } catch (Failure notJson) {
            int before = documents;
            if (before > 1) {
                throw notJson;
            }
            try {
                int lineEnd = source.text().indexOf('\n', offset) + 1;
                offset = lineEnd > 0 ? Math.min(lineEnd, skipSpace()) : skipSpace();
                yaml();
            } catch (Failure notYaml) {
                throw documents > before
                        ? notYaml
                        : notJson.getCause() instanceof JsonError syntax
                                ? notJson.during("json: offset " + (syntax.offset() + 1))
                                : notJson;
            }
        }
    }

    private int skipSpace() {
        int next = offset;
        while (next < source.text().length() && " \t\r\n".indexOf(source.text().charAt(next)) >= 0) {
            next++;
        }
        return next;
    }

    private void json() {
        Position start = source.position(skipSpace());
        JsonReader.Prefix value;
        try {
            value = JsonReader.readPrefix(source.text(), offset);
        } catch (JsonError e) {
            throw e.offset() < source.text().length()
                    ? new Failure(e.getMessage(), source.position(e.offset()), e)
                    : new Failure("unexpected EOF", start);
        } catch (LimitExceeded e) {
            throw new Failure(e.getMessage(), start, e);
        }
        SHAPE.mismatchAsJson(value.value(), false, start).ifPresent(mismatch -> {
            throw mismatch;
        });
        offset = value.end();
        accept(value.value(), start);
    }

    private void yaml() {
        String text = source.text().substring(offset).replace("\r\n", "\n");
        Yaml.split(text, source.position(offset).line() - 1, this::yamlDocument, (rest, line) -> {
            throw new Failure("invalid Yaml document separator: " + rest, new Position(source.name(), line, 4));
        });
    }

    private void yamlDocument(String text, int linesBefore) {
        Object value = Yaml.reading(source.name(), linesBefore, () -> Yaml.readTyped(text, source.name()));
        SHAPE.mismatch(value, false, new Position(source.name(), 1, 1)).ifPresent(mismatch -> {
            throw new Failure(
                    TargetType.Mismatch.IN_YAML + mismatch.getMessage(), below(linesBefore, mismatch.position()));
        });
        accept(value, below(linesBefore, YamlFields.of(value, SHAPE.type()).origin("kind")));
    }

    private Position below(int linesBefore, @Nullable Position inDocument) {
        return new Position(source.name(), linesBefore + (inDocument == null ? 1 : inDocument.line()), 1);
    }

    private void accept(@Nullable Object value, Position position) {
        documents++;
        if (value != null) {
            YamlFields fields = YamlFields.of(value, SHAPE.type());
            reader.accept(new Head(
                    fields.string("apiVersion"),
                    fields.string("kind"),
                    fields.object("metadata").string("name"),
                    position));
        }
    }
}
