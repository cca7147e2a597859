package dev.pintle.chart;

import static java.util.Objects.requireNonNull;

import dev.pintle.chart.internal.compose.ValuesCoalescer;
import dev.pintle.chart.internal.load.LoadedChart;
import dev.pintle.chart.internal.masking.RenderSecrets;
import dev.pintle.chart.internal.masking.UnparsedPasswords;
import dev.pintle.chart.internal.render.ParseCache;
import dev.pintle.chart.internal.render.RenderAccess;
import dev.pintle.chart.internal.report.Failure;
import dev.pintle.chart.internal.report.Warnings;
import dev.pintle.chart.internal.sops.KeyEnvironment;
import dev.pintle.chart.internal.sops.SopsCharts;
import dev.pintle.chart.internal.sops.SopsFile;
import dev.pintle.chart.internal.values.DecryptableValues;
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
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A user's values, to be laid over a chart's defaults. Immutable and thread-safe.
 *
 * <p>Files from SOPS are decrypted in memory, once, when the values are first used. So it is that use which throws {@link
 * ChartException} if no key fits or such a file was changed.
 */
public final class Values extends RenderAccess.UserValues {
    private final DecryptableValues content;

    private Values(DecryptableValues content) {
        super(content);
        this.content = content;
    }

    private Values(GivenValues given) {
        this(new DecryptableValues(given, null));
    }

    public static Values empty() {
        return new Values(new GivenValues(new Dict(), List.of(), Set.of()));
    }

    /** A builder that has no keys for files from SOPS. */
    public static Builder builder() {
        return new Builder(Map.of(), Path.of(""));
    }

    /**
     * A builder that also takes files from SOPS.
     *
     * @param environment the variables that say where keys and the {@code sops} program are, such as {@code System.getenv()}
     * @param workingFolder where the relative paths in those variables start
     */
    public static Builder builder(Map<String, String> environment, Path workingFolder) {
        return new Builder(requireNonNull(environment), requireNonNull(workingFolder));
    }

    /** A copy made of maps, lists, strings, booleans, nulls, {@code Long} and {@code Double}. */
    public Map<String, @Nullable Object> toMap() {
        return ChartException.guard(() -> JavaValues.toMap(dict()));
    }

    /** These values over earlier ones, as an upgrade reuses them: maps merge, and a null removes the earlier value. */
    public Values over(Values earlier) {
        return new Values(new DecryptableValues(
                ChartException.guard(() -> overlay(content.asWritten(), earlier.content.asWritten())),
                content.hasEncryptedFiles() || earlier.content.hasEncryptedFiles()
                        ? () -> overlay(given(), earlier.given())
                        : null));
    }

    private static GivenValues overlay(GivenValues later, GivenValues earlier) {
        Set<String> decryptedTexts = new HashSet<>(earlier.decryptedTexts());
        decryptedTexts.addAll(later.decryptedTexts());
        return new GivenValues(
                new ValuesCoalescer(Warnings.IGNORED).overlay(later.dict(), earlier.dict()),
                Stream.concat(earlier.sources().stream(), later.sources().stream())
                        .toList(),
                Set.copyOf(decryptedTexts));
    }

    /**
     * The values that a chart gets. Files from SOPS stay as they are if the chart reads {@code .Values.sops}, and are
     * otherwise decrypted now.
     *
     * @throws ChartException if no key fits, or such a file was changed
     */
    public Values forChart(Chart chart) {
        return content.hasEncryptedFiles() ? chart.guard(() -> forChart(chart.loaded(), chart.cache())) : this;
    }

    Values forChart(LoadedChart chart, ParseCache cache) {
        if (!content.hasEncryptedFiles()) {
            return this;
        }
        GivenValues asWritten = content.asWritten();
        return new Values(SopsCharts.readsMetadata(chart, cache, asWritten.dict()) ? asWritten : given());
    }

    boolean hasEncryptedFiles() {
        return content.hasEncryptedFiles();
    }

    /** Values that were merged from these, and so may hold the same secrets. */
    Values derived(Dict merged) {
        return new Values(new GivenValues(merged, List.of(), given().decryptedTexts()));
    }

    /** It decrypts nothing: a file from SOPS counts as it was written. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Values values
                && ChartException.guard(() -> GoValues.deepEqual(
                        content.asWritten().dict(), values.content.asWritten().dict()));
    }

    @Override
    public int hashCode() {
        return content.asWritten().dict().sortedKeys().hashCode();
    }

    /** The top keys only, since values may be secrets. */
    @Override
    public String toString() {
        return GoString.text("Values" + content.asWritten().dict().sortedKeys());
    }

    /** Shared; copy it before use. */
    Dict dict() {
        return given().dict();
    }

    RenderSecrets secrets() {
        return new RenderSecrets(dict(), given().decryptedTexts());
    }

    GivenValues given() {
        return content.decrypted();
    }

    /**
     * Applies each call over the ones before it: maps merge, and everything else is replaced. Each method throws {@link
     * ChartException} for malformed input, and may have applied a part of it by then.
     */
    public static final class Builder {
        private final Map<String, String> environment;
        private final Path workingFolder;
        private final UserValuesMerger asWritten = new UserValuesMerger();

        /** The values before the first encrypted file. The calls from there on are made again, with the file decrypted. */
        private @Nullable UserValuesMerger beforeEncrypted;

        private final List<Consumer<UserValuesMerger>> callsToRepeat = new ArrayList<>();

        private Builder(Map<String, String> environment, Path workingFolder) {
            this.environment = environment;
            this.workingFolder = workingFolder;
        }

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
            return addFile("the YAML text", GoString.of(text), false);
        }

        /** As {@code -f}, from a stream that stays open. The name is what errors call it. */
        public Builder yaml(String name, InputStream content) throws IOException {
            return addFile(GoString.of(name), read(name, content), false);
        }

        /** The same, but a file from SOPS is decrypted at once, even for a chart that reads {@code .Values.sops}. */
        public Builder decryptedYaml(String name, InputStream content) throws IOException {
            return addFile(GoString.of(name), read(name, content), true);
        }

        private static String read(String name, InputStream content) throws IOException {
            byte[] bytes = content.readNBytes(ValuesFile.MAX_BYTES + 1);
            if (bytes.length > ValuesFile.MAX_BYTES) {
                throw new ChartException(
                        "failed to parse " + GoString.of(name) + ": it is larger than the limit of "
                                + (ValuesFile.MAX_BYTES >> 20) + " MiB",
                        null,
                        null);
            }
            return GoString.of(bytes);
        }

        private Builder addFile(String name, String text, boolean decryptsNow) {
            String parsing = "failed to parse " + name;
            Consumer<UserValuesMerger> addAsWritten = merger -> {
                try {
                    merger.addFile(new ValuesSource.File(name, text));
                } catch (Failure e) {
                    throw UnparsedPasswords.maskedInFile(e, text);
                }
            };
            SopsFile encrypted = ValuesFile.mayBeEncrypted(text)
                    ? ChartException.guard(() -> during(parsing, () -> SopsFile.read(name, text)))
                            .orElse(null)
                    : null;
            if (encrypted == null) {
                return change(parsing, addAsWritten);
            }
            KeyEnvironment keys = new KeyEnvironment(Map.copyOf(environment), workingFolder);
            Supplier<ValuesSource.File> decryption =
                    () -> during("failed to decrypt " + name, () -> encrypted.decrypt(keys));
            if (decryptsNow) {
                ValuesSource.File decrypted = ChartException.guard(decryption);
                return change(parsing, merger -> merger.addFile(decrypted));
            }
            return ChartException.guard(() -> {
                beforeEncrypted = beforeEncrypted == null ? new UserValuesMerger(asWritten) : beforeEncrypted;
                addAsWritten.accept(asWritten);
                callsToRepeat.add(merger -> merger.addFile(decryption.get()));
                return this;
            });
        }

        /**
         * As a file with this content, except that whole numbers stay integers, as with {@code --set}.
         *
         * @param values text, booleans, numbers, nulls and enums, and maps, collections and {@linkplain #record records} of them
         * @throws IllegalArgumentException for a value of any other type
         */
        public Builder map(Map<String, ?> values) {
            return map("the map of values", values);
        }

        /** The same, with a name for messages to call it by. */
        public Builder map(String name, Map<String, ?> values) {
            return addJavaValue(name, values);
        }

        /**
         * As {@link #map}, with a key for each component of the record. One that is null or an empty {@code Optional} is left
         * out, so that the chart's default stays. An enum gives its {@code toString()}.
         *
         * @throws IllegalArgumentException for a value of another type, or a record that its module hides
         */
        public Builder record(Record values) {
            return addJavaValue("the record " + values.getClass().getSimpleName(), values);
        }

        private Builder addJavaValue(String name, Object values) {
            String activity = "failed to read the map";
            Dict map =
                    ChartException.guard(() -> during(activity, () -> (Dict) requireNonNull(JavaValues.toGo(values))));
            boolean isRepeated = beforeEncrypted != null;
            return change(
                    activity, merger -> merger.addMap(GoString.of(name), isRepeated ? GoValues.deepCopyOf(map) : map));
        }

        /** As {@code --set}: for example {@code image.tag=1.4.2,ports={80,443}}. */
        public Builder set(String assignments) {
            return change(
                    "failed parsing --set data",
                    merger -> maskingPasswords(
                            assignments, () -> SetFlagParser.applyTyped(GoString.of(assignments), merger)));
        }

        /** As {@code --set-string}: every value is text. */
        public Builder setString(String assignments) {
            return change(
                    "failed parsing --set-string data",
                    merger -> maskingPasswords(
                            assignments,
                            () -> SetFlagParser.apply(
                                    "--set-string", GoString.of(assignments), merger, value -> value)));
        }

        /** As {@code --set-json}: {@code key=json} pairs, or one object. */
        public Builder setJson(String assignments) {
            return change(
                    "failed parsing --set-json data",
                    merger -> SetFlagParser.applyJson(GoString.of(assignments), merger));
        }

        /** As {@code --set-literal}: one assignment, whose value is taken as it is. */
        public Builder setLiteral(String assignment) {
            return change(
                    "failed parsing --set-literal data",
                    merger -> SetFlagParser.applyLiteral(GoString.of(assignment), merger));
        }

        /** As {@code --set-file}: every value is a name, for which the reader gives the content. */
        public Builder setFile(String assignments, Function<String, byte[]> reader) {
            Map<String, String> contents = new HashMap<>();
            return change(
                    "failed parsing --set-file data",
                    merger -> SetFlagParser.apply(
                            "--set-file",
                            GoString.of(assignments),
                            merger,
                            name -> contents.computeIfAbsent(
                                    name, unread -> GoString.of(reader.apply(GoString.text(name))))));
        }

        public Values build() {
            UserValuesMerger start = beforeEncrypted;
            List<Consumer<UserValuesMerger>> calls = List.copyOf(callsToRepeat);
            return new Values(new DecryptableValues(
                    ChartException.guard(asWritten::snapshot), start == null ? null : () -> repeat(start, calls)));
        }

        private static void maskingPasswords(String assignments, Runnable parsing) {
            try {
                parsing.run();
            } catch (Failure | GoError e) {
                throw UnparsedPasswords.maskedInFlag(e, GoString.of(assignments));
            }
        }

        private static GivenValues repeat(UserValuesMerger start, List<Consumer<UserValuesMerger>> calls) {
            UserValuesMerger merger = new UserValuesMerger(start);
            calls.forEach(call -> call.accept(merger));
            return merger.snapshot();
        }

        private Builder change(String activity, Consumer<UserValuesMerger> change) {
            ChartException.guard(() -> apply(activity, change, asWritten));
            if (beforeEncrypted != null) {
                callsToRepeat.add(merger -> apply(activity, change, merger));
            }
            return this;
        }

        private static UserValuesMerger apply(
                String activity, Consumer<UserValuesMerger> change, UserValuesMerger merger) {
            return during(activity, () -> {
                change.accept(merger);
                return merger;
            });
        }

        private static <T> T during(String activity, Supplier<T> work) {
            try {
                return work.get();
            } catch (GoError e) {
                throw new Failure(e.getMessage(), null, e).during(activity);
            } catch (Failure e) {
                throw e.during(activity);
            }
        }
    }
}
