package dev.pintle.chart;

import dev.pintle.chart.internal.compose.ValuesCoalescer;
import dev.pintle.chart.internal.report.Failure;
import dev.pintle.chart.internal.report.Warnings;
import dev.pintle.chart.internal.values.SetFlagParser;
import dev.pintle.chart.internal.values.UserValuesMerger;
import dev.pintle.chart.internal.values.UserValuesMerger.GivenValues;
import dev.pintle.chart.internal.values.ValuesFile;
import dev.pintle.chart.internal.values.ValuesSource;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.value.Dict;
import dev.pintle.gotemplate.internal.value.GoError;
import dev.pintle.gotemplate.internal.value.GoValues;
import dev.pintle.gotemplate.internal.value.JavaValues;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A user's values, to be laid over a chart's defaults. Immutable and thread-safe. */
public final class Values {
    private final Dict dict;
    private final List<ValuesSource> sources;

    Values(Dict dict) {
        this(new GivenValues(dict, List.of()));
    }

    private Values(GivenValues given) {
        this.dict = given.dict();
        this.sources = given.sources();
    }

    public static Values empty() {
        return new Values(new Dict());
    }

    public static Builder builder() {
        return new Builder();
    }

    /** A copy made of maps, lists, strings, booleans, nulls, {@code Long} and {@code Double}. */
    public Map<String, @Nullable Object> toMap() {
        return ChartException.guard(() -> JavaValues.toMap(dict));
    }

    /** These values over earlier ones, as an upgrade reuses them: maps merge, and a null removes the earlier value. */
    public Values over(Values earlier) {
        return new Values(new GivenValues(
                ChartException.guard(() -> new ValuesCoalescer(Warnings.IGNORED).overlay(dict, earlier.dict)),
                Stream.concat(earlier.sources.stream(), sources.stream()).toList()));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Values values && ChartException.guard(() -> GoValues.deepEqual(dict, values.dict));
    }

    @Override
    public int hashCode() {
        return dict.sortedKeys().hashCode();
    }

    /** The top keys only, since values may be secrets. */
    @Override
    public String toString() {
        return GoString.text("Values" + dict.sortedKeys());
    }

    /** Shared; copy it before use. */
    Dict dict() {
        return dict;
    }

    GivenValues given() {
        return new GivenValues(dict, sources);
    }

    /**
     * Applies each call over the ones before it: maps merge, and everything else is replaced. Each method throws {@link
     * ChartException} for malformed input, and may have applied a part of it by then.
     */
    public static final class Builder {
        private final UserValuesMerger merger = new UserValuesMerger();

        private Builder() {}

        /** As {@code -f}. */
        public Builder file(Path file) {
            try (InputStream in = Files.newInputStream(file)) {
                return yaml(file.toString(), in);
            } catch (IOException e) {
                throw new ChartException(Failure.reading(file, e).getMessage(), null, e);
            }
        }

        /** As a file with this text. */
        public Builder yaml(String text) {
            String name = "the YAML text";
            return change("failed to parse " + name, () -> merger.addFile(name, GoString.of(text)));
        }

        /** As {@code -f}, from a stream that stays open. The name is what errors call it. */
        public Builder yaml(String name, InputStream content) throws IOException {
            byte[] bytes = content.readNBytes(ValuesFile.MAX_BYTES + 1);
            String file = GoString.of(name);
            return change("failed to parse " + file, () -> {
                if (bytes.length > ValuesFile.MAX_BYTES) {
                    throw new Failure("it is larger than the limit of " + (ValuesFile.MAX_BYTES >> 20) + " MiB");
                }
                merger.addFile(file, GoString.of(bytes));
            });
        }

        /**
         * As a file with this content, except that whole numbers stay integers, as with {@code --set}.
         *
         * @param values text, booleans, numbers, nulls, and maps and collections of them
         * @throws IllegalArgumentException for a value of any other type
         */
        public Builder map(Map<String, ?> values) {
            return map("the map of values", values);
        }

        /** The same, with a name for messages to call it by. */
        public Builder map(String name, Map<String, ?> values) {
            return change("failed to read the map", () -> merger.addMap(GoString.of(name), JavaValues.toDict(values)));
        }

        /** As {@code --set}: for example {@code image.tag=1.4.2,ports={80,443}}. */
        public Builder set(String assignments) {
            return change(
                    "failed parsing --set data", () -> SetFlagParser.applyTyped(GoString.of(assignments), merger));
        }

        /** As {@code --set-string}: every value is text. */
        public Builder setString(String assignments) {
            return change(
                    "failed parsing --set-string data",
                    () -> SetFlagParser.apply("--set-string", GoString.of(assignments), merger, value -> value));
        }

        /** As {@code --set-json}: {@code key=json} pairs, or one object. */
        public Builder setJson(String assignments) {
            return change(
                    "failed parsing --set-json data", () -> SetFlagParser.applyJson(GoString.of(assignments), merger));
        }

        /** As {@code --set-literal}: one assignment, whose value is taken as it is. */
        public Builder setLiteral(String assignment) {
            return change(
                    "failed parsing --set-literal data",
                    () -> SetFlagParser.applyLiteral(GoString.of(assignment), merger));
        }

        /** As {@code --set-file}: every value is a name, for which the reader gives the content. */
        public Builder setFile(String assignments, Function<String, byte[]> reader) {
            return change(
                    "failed parsing --set-file data",
                    () -> SetFlagParser.apply(
                            "--set-file",
                            GoString.of(assignments),
                            merger,
                            name -> GoString.of(reader.apply(GoString.text(name)))));
        }

        public Values build() {
            return new Values(ChartException.guard(merger::snapshot));
        }

        private Builder change(String activity, Runnable change) {
            return ChartException.guard(() -> {
                try {
                    change.run();
                    return this;
                } catch (GoError e) {
                    throw new Failure(e.getMessage(), null, e).during(activity);
                } catch (Failure e) {
                    throw e.during(activity);
                }
            });
        }
    }
}
