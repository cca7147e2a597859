package dev.pintle.chart.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.pintle.chart.internal.glob.FileGlob;
import dev.pintle.chart.internal.glob.PathPattern;
import dev.pintle.chart.internal.jsonpath.JsonPath;
import dev.pintle.chart.internal.load.ChartLoader;
import dev.pintle.chart.internal.report.Failure;
import dev.pintle.chart.internal.report.Warnings;
import dev.pintle.chart.internal.values.SetFlagParser;
import dev.pintle.chart.internal.values.UserValuesMerger;
import dev.pintle.chart.internal.yaml.Yaml;
import dev.pintle.gotemplate.internal.budget.LimitExceeded;
import dev.pintle.gotemplate.internal.budget.TextCache;
import dev.pintle.gotemplate.internal.format.Fmt;
import dev.pintle.gotemplate.internal.json.JsonReader;
import dev.pintle.gotemplate.internal.json.JsonWriter;
import dev.pintle.gotemplate.internal.regexp.Regexp;
import dev.pintle.gotemplate.internal.semver.Version;
import dev.pintle.gotemplate.internal.semver.VersionRange;
import dev.pintle.gotemplate.internal.syntax.Source;
import dev.pintle.gotemplate.internal.syntax.TemplateFile;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.time.Durations;
import dev.pintle.gotemplate.internal.time.GoTime;
import dev.pintle.gotemplate.internal.time.Zone;
import dev.pintle.gotemplate.internal.value.Dict;
import dev.pintle.gotemplate.internal.value.GoError;
import dev.pintle.gotemplate.internal.value.GoValues;
import dev.pintle.gotemplate.internal.value.Int;
import dev.pintle.gotemplate.internal.value.JavaValues;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;

/** The parsers. Where one needs two texts, the first line break of the input divides them. */
enum FuzzTarget {
    TEMPLATE(text -> TemplateFile.parse(new Source("t", text), name -> true)),
    YAML(FuzzTarget::yaml),
    JSON(FuzzTarget::json),
    SET(FuzzTarget::set),
    SEMVER(text -> VersionRange.parse(head(text)).allows(Version.parse(tail(text)))),
    REGEXP(text -> Regexp.compile(head(text)).replaceAll(tail(text), tail(text), true)),
    JSONPATH(text -> new JsonPath(text).print(sample())),
    GLOB(FuzzTarget::glob),
    PRINTF(FuzzTarget::printf),
    TIME(FuzzTarget::time),
    ARCHIVE(tar -> ChartLoader.load("c.tgz", gzip(tar), Warnings.IGNORED));

    @SuppressWarnings("ImmutableEnumChecker") // None of the functions has state.
    private final Consumer<String> parser;

    FuzzTarget(Consumer<String> parser) {
        this.parser = parser;
    }

    static FuzzTarget named(String name) {
        return valueOf(name.toUpperCase(Locale.ROOT));
    }

    /** False if the parser refuses the input with an error that it declares. Whatever else it throws is a finding. */
    boolean accepts(byte[] input) {
        try {
            parser.accept(new String(input, ISO_8859_1));
            return true;
        } catch (GoError | Failure | LimitExceeded refusal) {
            return false;
        }
    }

    private static void yaml(String text) {
        Object value = Yaml.read(Yaml.fromUtf16(text));
        Yaml.writePretty(value);
        String written = Yaml.write(value);
        // Helm leaves a key of << unquoted, which reads back as a merge, and writes U+0085 as a space.
        if (!written.contains("<<") && !JsonWriter.compact(value).contains(GoString.ofRune(0x85))) {
            requireSame(value, written, Yaml::read);
        }
    }

    private static void json(String text) {
        Object value = JsonReader.read(text);
        requireSame(value, JsonWriter.pretty(value), JsonReader::read);
    }

    private static void requireSame(@Nullable Object value, String written, Function<String, @Nullable Object> reader) {
        try {
            if (!GoValues.deepEqual(value, reader.apply(written))) {
                throw new AssertionError("reads back as another value: " + written);
            }
        } catch (GoError e) {
            throw new AssertionError("cannot be read back: " + written, e);
        }
    }

    private static void set(String text) {
        switch (head(text)) {
            case "j" -> SetFlagParser.applyJson(tail(text), merger());
            case "l" -> SetFlagParser.applyLiteral(tail(text), merger());
            default -> SetFlagParser.applyTyped(text, merger());
        }
    }

    private static void glob(String text) {
        PathPattern ignoreRule = PathPattern.parse(head(text));
        if (ignoreRule != null) {
            ignoreRule.matches(tail(text));
        }
        boolean unused = FileGlob.compile(head(text), new TextCache<>(0)).test(tail(text));
    }

    private static void printf(String format) {
        Fmt.printf(format, Arrays.asList(Int.of(-7), "a\377", 1.5e-7, true, null, sample(), Int.of(3), GoTime.ZERO));
    }

    private static void time(String text) {
        Durations.parseOrNull(tail(text));
        GoTime.ZERO.format(head(text));
        GoTime.parse(head(text), tail(text), Zone.UTC).format(head(text));
    }

    private static UserValuesMerger merger() {
        UserValuesMerger merger = new UserValuesMerger();
        merger.addMap("sample", sample());
        return merger;
    }

    private static Dict sample() {
        return JavaValues.toDict(Map.of("a", List.of(Map.of("b", 1), Map.of("b", "x"), 2.5), "c", Map.of("d", true)));
    }

    private static byte[] gzip(String text) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (GZIPOutputStream out = new GZIPOutputStream(bytes)) {
            out.write(GoString.bytes(text));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    private static String head(String text) {
        return text.substring(0, Math.max(0, text.indexOf('\n')));
    }

    private static String tail(String text) {
        return text.substring(text.indexOf('\n') + 1);
    }
}
