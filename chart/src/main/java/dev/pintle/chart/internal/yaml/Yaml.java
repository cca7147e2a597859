package dev.pintle.chart.internal.yaml;

import static java.nio.charset.StandardCharsets.UTF_16;

import dev.pintle.chart.internal.yaml.read.Composer;
import dev.pintle.chart.internal.yaml.read.Cursor;
import dev.pintle.chart.internal.yaml.read.Decoder;
import dev.pintle.chart.internal.yaml.read.Node;
import dev.pintle.chart.internal.yaml.read.YamlError;
import dev.pintle.chart.internal.yaml.write.Emitter;
import dev.pintle.gotemplate.internal.json.JsonReader;
import dev.pintle.gotemplate.internal.text.GoString;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads and writes YAML as Helm does. The readers take the first document, and throw {@link YamlError}. */
public final class Yaml {
    private Yaml() {}

    /** Every number is a float64. */
    public static @Nullable Object read(String text) {
        return read(text, null, 0);
    }

    /** Also records in each map entry where in the file it stands. */
    public static @Nullable Object read(String text, @Nullable String file, int linesBefore) {
        return new Decoder(false, file, linesBefore).document(new Composer(text).firstDocument());
    }

    /** Integers stay integers, as {@link YamlFields} needs them. */
    public static @Nullable Object readTyped(String text, @Nullable String file) {
        return new Decoder(true, file, 0).document(new Composer(text).firstDocument());
    }

    /**
     * As {@link JsonReader#readRows}, with integers kept. Of a key that is repeated in a row, the last value counts.
     * Above the rows, repeated lists and maps are joined, so that no row is lost.
     *
     * @param onRepeatedKey gets Helm's words for each such key
     */
    public static @Nullable Object readRows(
            byte[] text, Function<@Nullable Object, Object> condense, Consumer<String> onRepeatedKey) {
        Composer composer = new Composer(
                new Cursor(text),
                row -> new Node.Decoded(
                        row.start(),
                        condense.apply(
                                Decoder.watchingRepeats(onRepeatedKey, false).document(row))));
        return Decoder.watchingRepeats(onRepeatedKey, true).document(composer.firstDocument());
    }

    /** YAML may be UTF-16, with a byte order mark to say so. Any other text is returned as it is. */
    public static String fromUtf16(String text) {
        boolean marked = text.startsWith("\377\376") || text.startsWith("\376\377");
        return marked ? GoString.of(new String(GoString.bytes(text), UTF_16)) : text;
    }

    /** What {@code toYaml} gives, plus a final newline. The trip through JSON decides how numbers and structs look. */
    public static String write(@Nullable Object value) {
        return new Emitter(Emitter.Style.FOLDED).document(JsonTrip.of(value));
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
