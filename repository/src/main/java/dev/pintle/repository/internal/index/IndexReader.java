package dev.pintle.repository.internal.index;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.pintle.chart.internal.load.ChartYamlTypes;
import dev.pintle.chart.internal.load.Metadata;
import dev.pintle.chart.internal.report.Failure;
import dev.pintle.chart.internal.yaml.TargetType;
import dev.pintle.chart.internal.yaml.Yaml;
import dev.pintle.chart.internal.yaml.YamlFields;
import dev.pintle.gotemplate.internal.budget.Budget;
import dev.pintle.gotemplate.internal.budget.LimitExceeded;
import dev.pintle.gotemplate.internal.json.JsonReader;
import dev.pintle.gotemplate.internal.json.JsonReader.JsonError;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.text.Position;
import dev.pintle.gotemplate.internal.text.Quoting;
import dev.pintle.gotemplate.internal.value.Dict;
import dev.pintle.gotemplate.internal.value.GoError;
import dev.pintle.support.internal.report.OperationFailure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads an index in YAML or JSON, a row at a time, and keeps of each row only what the caller makes of it. It reads past
 * the flaws for which Helm refuses a whole index: repeated keys, unknown fields and values of the wrong type.
 */
final class IndexReader<T> {
    static final int MAX_MEBIBYTES = 512;

    /** What became of a row. Its fault counts only if it turns out to stand under {@code entries}. */
    private sealed interface Row {
        record Kept(String version, Object content, Optional<String> flaw) implements Row {}

        record Skipped(String reason, Optional<String> flaw) implements Row {}

        record Malformed(String reason) implements Row {}
    }

    private final Class<T> type;
    private final Function<IndexRow, T> condense;
    private final Consumer<String> warnings;

    private boolean refusesMalformedRows;
    private Optional<String> flaw = Optional.empty();

    IndexReader(Class<T> type, Function<IndexRow, T> condense, Consumer<String> warnings) {
        this.type = type;
        this.condense = condense;
        this.warnings = warnings;
    }

    /** For an index that is to be written again, where a skipped row, an unknown field or a spelling would be lost for good. */
    IndexReader<T> refusingMalformedRows() {
        refusesMalformedRows = true;
        return this;
    }

    /** The first flaw that {@link #read} has passed, and for which Helm would refuse the index. */
    Optional<String> flaw() {
        return flaw.map(GoString::text);
    }

    /** By chart name, newest first. Invalid rows are dropped with a warning. */
    SortedMap<String, List<T>> read(Path file) {
        try {
            if (Files.size(file) > (long) MAX_MEBIBYTES << 20) {
                throw new OperationFailure("the index is larger than the limit of " + MAX_MEBIBYTES + " MiB");
            }
            String text = Files.readString(file, ISO_8859_1);
            return Budget.run(() -> charts(document(Yaml.fromUtf16(text))));
        } catch (IOException e) {
            throw new OperationFailure(GoString.text(Failure.reading(file, e).getMessage()), e);
        } catch (GoError | LimitExceeded e) {
            throw new OperationFailure(GoString.text(String.valueOf(e.getMessage())), e);
        }
    }

    private YamlFields document(String text) {
        if (text.isEmpty()) {
            throw new OperationFailure("empty index.yaml file");
        }
        try {
            return YamlFields.of(JsonReader.readRows(text, row -> row(row, false)), "repo.IndexFile");
        } catch (JsonError notJson) {
            if (Pattern.compile("\\s*+<").matcher(text).lookingAt()) {
                throw new OperationFailure("the server sent a web page, and not an index");
            }
            Object document = Yaml.readRows(GoString.bytes(text), row -> row(row, true), this::noteFlaw);
            IndexFields.misfitAtTop(document).ifPresent(mismatch -> {
                // With strange fields and no entries it is some other document, such as a Chart.yaml.
                if (refusesMalformedRows || !(document instanceof Dict fields && fields.has("entries"))) {
                    throw new GoError(TargetType.Mismatch.IN_YAML + mismatch);
                }
                noteFlaw(mismatch);
            });
            return YamlFields.of(document, "repo.IndexFile");
        }
    }

    private void noteFlaw(String found) {
        flaw = flaw.or(() -> Optional.of(found));
    }

    private Row row(@Nullable Object row, boolean isYaml) {
        Budget.checkInterrupt();
        Optional<String> mismatch = IndexFields.misfitInRow(row, isYaml);
        Optional<String> wrongType = mismatch.flatMap(any -> IndexFields.misfitInRow(row, false));
        if (mismatch.isPresent() && refusesMalformedRows) {
            return new Row.Malformed(mismatch.get());
        } else if (wrongType.isPresent() && !IndexFields.isReadable(row)) {
            return new Row.Malformed(wrongType.get());
        }
        try {
            YamlFields fields = YamlFields.of(row, "repo.ChartVersion");
            IndexRow listing = new IndexRow(Metadata.readListed(fields), fields);
            listing.created();
            return new Row.Kept(listing.metadata().version(), condense.apply(listing), mismatch);
        } catch (Failure e) {
            return new Row.Skipped(e.getMessage(), mismatch);
        } catch (GoError e) {
            return new Row.Malformed(e.getMessage());
        }
    }

    private SortedMap<String, List<T>> charts(YamlFields top) {
        SortedMap<String, List<T>> charts = new TreeMap<>();
        top.listMap("entries").forEach((name, rows) -> {
            List<Row.Kept> kept = new ArrayList<>();
            String where = " (in an entry for chart " + Quoting.quote(name) + ")";
            for (Object row : rows) {
                if (row instanceof Row.Kept valid) {
                    kept.add(valid);
                    valid.flaw().ifPresent(found -> noteFlaw(found + where));
                } else if (row instanceof Row.Skipped skipped) {
                    warnOfSkipping(name, skipped.reason());
                    skipped.flaw().ifPresent(found -> noteFlaw(found + where));
                } else if (row instanceof Row.Malformed malformed) {
                    if (refusesMalformedRows) {
                        throw new GoError(malformed.reason() + where);
                    }
                    warnOfSkipping(name, malformed.reason());
                    noteFlaw(malformed.reason() + where);
                }
            }
            charts.put(
                    GoString.text(name),
                    Versions.newestFirst(kept, Row.Kept::version).stream()
                            .map(row -> type.cast(row.content()))
                            .toList());
        });
        if (top.string("apiVersion").isEmpty()) {
            throw new OperationFailure("no API version specified");
        }
        return charts;
    }

    private void warnOfSkipping(String chart, String reason) {
        warnings.accept(GoString.text("skipping an invalid entry for chart " + Quoting.quote(chart) + ": " + reason));
    }

    /** The fields that Helm knows in an index. It refuses the whole index for one of the wrong type, or in YAML for any other. */
    private static final class IndexFields {
        private static final Position NOWHERE = new Position("", 1, 1);
        private static final TargetType.Fields TOP = ChartYamlTypes.struct(
                "repo.IndexFile",
                "generated",
                Map.of(
                        "apiVersion",
                        TargetType.ANY,
                        "entries",
                        TargetType.ANY,
                        "publicKeys",
                        TargetType.ANY,
                        "annotations",
                        TargetType.ANY,
                        "serverInfo",
                        TargetType.ANY));
        private static final TargetType.Fields ROW = row();

        private IndexFields() {}

        private static TargetType.Fields row() {
            Map<String, TargetType> fields = new HashMap<>(ChartYamlTypes.METADATA.fields());
            fields.put("urls", new TargetType.ListOf(TargetType.STRING));
            fields.put("removed", TargetType.BOOL);
            return ChartYamlTypes.struct(
                    "repo.ChartVersion", "created digest checksum engine tillerVersion url", fields);
        }

        /** Helm's words for the first thing at the top that it refuses. */
        static Optional<String> misfitAtTop(@Nullable Object top) {
            return TOP.mismatchAsJson(top, true, NOWHERE).map(TargetType.Mismatch::getMessage);
        }

        static Optional<String> misfitInRow(@Nullable Object row, boolean refusesUnknown) {
            return ROW.mismatchAsJson(row, refusesUnknown, NOWHERE).map(TargetType.Mismatch::getMessage);
        }

        /** Whether the row can be read if numbers and booleans serve as text. A version cannot: 1.10 would become 1.1. */
        static boolean isReadable(@Nullable Object row) {
            return ROW.mismatch(row, false, NOWHERE).isEmpty()
                    && !(row instanceof Dict fields && fields.get("version") instanceof Double);
        }
    }
}
