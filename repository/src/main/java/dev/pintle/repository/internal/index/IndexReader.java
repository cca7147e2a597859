package dev.pintle.repository.internal.index;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.pintle.chart.internal.load.Metadata;
import dev.pintle.chart.internal.report.Failure;
import dev.pintle.chart.internal.yaml.Yaml;
import dev.pintle.chart.internal.yaml.YamlFields;
import dev.pintle.gotemplate.internal.budget.Budget;
import dev.pintle.gotemplate.internal.budget.LimitExceeded;
import dev.pintle.gotemplate.internal.json.JsonError;
import dev.pintle.gotemplate.internal.json.JsonReader;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.text.Quoting;
import dev.pintle.gotemplate.internal.value.GoError;
import dev.pintle.net.internal.report.OperationFailure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads an index in YAML or JSON, a row at a time, and keeps of each row only what the caller makes of it. */
final class IndexReader<T> {
    static final int MAX_MEBIBYTES = 512;

    /** What became of a row. Its fault counts only if it turns out to stand under {@code entries}. */
    private sealed interface Row {
        record Kept(String version, Object content) implements Row {}

        record Skipped(String reason) implements Row {}

        record Malformed(GoError error) implements Row {}
    }

    private final Class<T> type;
    private final Function<Listing, T> condense;
    private final Consumer<String> warnings;

    IndexReader(Class<T> type, Function<Listing, T> condense, Consumer<String> warnings) {
        this.type = type;
        this.condense = condense;
        this.warnings = warnings;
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
            Object document = Yaml.readRows(GoString.bytes(text), row -> row(row, true));
            IndexFields.checkTop(document);
            return YamlFields.of(document, "repo.IndexFile");
        }
    }

    private Row row(@Nullable Object row, boolean refusesUnknown) {
        Budget.checkInterrupt();
        try {
            IndexFields.checkRow(row, refusesUnknown);
            YamlFields fields = YamlFields.of(row, "repo.ChartVersion");
            Listing listing = new Listing(Metadata.readListed(fields), fields);
            listing.created();
            return new Row.Kept(listing.metadata().version(), condense.apply(listing));
        } catch (Failure e) {
            return new Row.Skipped(e.getMessage());
        } catch (GoError e) {
            return new Row.Malformed(e);
        }
    }

    private SortedMap<String, List<T>> charts(YamlFields top) {
        SortedMap<String, List<T>> charts = new TreeMap<>();
        top.listMap("entries").forEach((name, rows) -> {
            List<Row.Kept> kept = new ArrayList<>();
            for (Object row : rows) {
                if (row instanceof Row.Kept valid) {
                    kept.add(valid);
                } else if (row instanceof Row.Skipped skipped) {
                    warnings.accept(GoString.text(
                            "skipping an invalid entry for chart " + Quoting.quote(name) + ": " + skipped.reason()));
                } else if (row instanceof Row.Malformed malformed) {
                    throw new GoError(
                            malformed.error().getMessage() + " (in an entry for chart " + Quoting.quote(name) + ")");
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
}
