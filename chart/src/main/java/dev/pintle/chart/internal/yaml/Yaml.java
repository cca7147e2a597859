package dev.pintle.chart.internal.yaml;

import static java.nio.charset.StandardCharsets.UTF_16;

import dev.pintle.chart.internal.report.Failure;
import dev.pintle.chart.internal.yaml.read.Cursor;
import dev.pintle.chart.internal.yaml.read.Node;
import dev.pintle.chart.internal.yaml.read.NodeParser;
import dev.pintle.chart.internal.yaml.read.ValueDecoder;
import dev.pintle.chart.internal.yaml.read.YamlError;
import dev.pintle.chart.internal.yaml.write.Emitter;
import dev.pintle.gotemplate.internal.budget.LimitExceeded;
import dev.pintle.gotemplate.internal.json.JsonReader;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.text.Position;
import dev.pintle.gotemplate.internal.value.GoError;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.ObjIntConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads and writes YAML as Helm does. The readers take the first document, and throw {@link YamlError}. */
public final class Yaml {
    private Yaml() {}

    /** Reads the first document, with every number as a float64. */
    public static @Nullable Object read(String text) {
        return read(text, null, 0);
    }

    /** As {@link #read(String)}, and records in each map entry where in the file it stands. */
    public static @Nullable Object read(String text, @Nullable String file, int linesBefore) {
        return new ValueDecoder(false, file, linesBefore).document(new NodeParser(text).firstDocument());
    }

    /** Reads the first document with its integers kept, as {@link YamlFields} needs them. */
    public static @Nullable Object readTyped(String text, @Nullable String file) {
        return new ValueDecoder(true, file, 0).document(new NodeParser(text).firstDocument());
    }

    /**
     * As {@link JsonReader#readRows}, with integers kept. Of a key that is repeated in a row, the last value counts.
     * Above the rows, repeated lists and maps are joined, so that no row is lost.
     *
     * @param onRepeatedKey gets Helm's words for each such key
     */
    public static @Nullable Object readRows(
            byte[] text, Function<@Nullable Object, Object> condense, Consumer<String> onRepeatedKey) {
        NodeParser parser = new NodeParser(
                new Cursor(text),
                row -> new Node.Decoded(
                        row.start(),
                        condense.apply(ValueDecoder.watchingRepeats(onRepeatedKey, false)
                                .document(row))));
        return ValueDecoder.watchingRepeats(onRepeatedKey, true).document(parser.firstDocument());
    }

    /**
     * Splits a stream at its {@code ---} lines as Kubernetes does, before any parsing. A separator with nothing before it
     * stays in its document, and so counts in the line numbers of errors.
     *
     * @param documents gets each document, and the number of lines before it
     * @param onBadSeparator gets any text but a comment that follows a separator, and the number of that line
     */
    public static void split(
            String stream,
            int linesBeforeStream,
            ObjIntConsumer<String> documents,
            ObjIntConsumer<String> onBadSeparator) {
        String text = stream.endsWith("\n") ? stream : stream + "\n";
        int documentStart = 0;
        int linesBefore = linesBeforeStream;
        for (int start = 0, end, line = linesBefore + 1; start < text.length(); start = end, line++) {
            end = text.indexOf('\n', start) + 1;
            String rest = text.startsWith("---", start) ? GoString.trimSpace(text.substring(start + 3, end)) : null;
            if (rest != null && !rest.isEmpty() && !rest.startsWith("#")) {
                onBadSeparator.accept(rest, line);
            } else if (rest != null && start > documentStart) {
                documents.accept(text.substring(documentStart, start), linesBefore);
                documentStart = end;
                linesBefore = line;
            }
        }
        documents.accept(text.substring(documentStart), linesBefore);
    }

    /** Runs a reader, and turns its errors into a {@link Failure} with a position. Its text starts after so many lines. */
    public static <T> T reading(String file, int linesBefore, Supplier<T> reader) {
        try {
            return reader.get();
        } catch (YamlError e) {
            throw new Failure(e.getMessage(), e.position(file, linesBefore), e);
        } catch (GoError | LimitExceeded e) {
            throw new Failure(String.valueOf(e.getMessage()), new Position(file, linesBefore + 1, 1), e);
        }
    }

    /** YAML may be UTF-16, with a byte order mark to say so. Any other text is returned as it is. */
    public static String fromUtf16(String text) {
        boolean marked = text.startsWith("\377\376") || text.startsWith("\376\377");
        return marked ? GoString.of(new String(GoString.bytes(text), UTF_16)) : text;
    }

    /** What {@code toYaml} gives, plus a final newline. The trip through JSON decides how numbers and structs look. */
    public static String write(@Nullable Object value) {
        return new Emitter(Emitter.Style.FOLDED).document(JsonRoundTrip.of(value));
    }

    /** What {@code toYamlPretty} gives, plus a final newline. */
    public static String writePretty(@Nullable Object value) {
        return new Emitter(Emitter.Style.PRETTY).document(value);
    }

    /** Helm's words for a document of the wrong shape. */
    public static String mismatch(Object value, String target) {
        return "error unmarshaling JSON: while decoding JSON: " + JsonReader.mismatch(value, target);
    }
}
