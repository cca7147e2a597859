package dev.pintle.chart.internal.lint;

import static java.util.Objects.requireNonNull;

import dev.pintle.chart.internal.compose.ValuesCoalescer;
import dev.pintle.chart.internal.load.ChartFiles;
import dev.pintle.chart.internal.load.ChartTree;
import dev.pintle.chart.internal.load.LoadedChart;
import dev.pintle.chart.internal.report.Failure;
import dev.pintle.chart.internal.report.Warnings;
import dev.pintle.chart.internal.schema.ValuesSchema;
import dev.pintle.chart.internal.yaml.Yaml;
import dev.pintle.gotemplate.internal.text.Position;
import dev.pintle.gotemplate.internal.value.Dict;
import dev.pintle.gotemplate.internal.value.GoError;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;

/** The rules for values.yaml. They see its first document only, and no subchart. */
final class ValuesRules {
    private ValuesRules() {}

    static void check(ChartTree tree, LintRun run, Problems problems) {
        if (tree.entry(LoadedChart.VALUES) == ChartTree.Entry.MISSING) {
            problems.info("file does not exist", null);
            return;
        }
        Dict defaults;
        try {
            defaults = Yaml.reading(tree.shown(LoadedChart.VALUES), 0, () -> read(tree));
        } catch (Failure e) {
            problems.failure("unable to parse YAML: ", e);
            return;
        }
        Dict values = new ValuesCoalescer(run.warnings()).overlayInPlace(run.values(), defaults);
        ValuesSchema.Fetcher fetcher = run.schemas();
        if (fetcher != null && tree.entry(LoadedChart.SCHEMA) == ChartTree.Entry.FILE) {
            try {
                requireSchema(tree, values, fetcher, run.warnings());
            } catch (Failure e) {
                problems.failure("", e);
            }
        }
    }

    private static Dict read(ChartTree tree) {
        Object document = Yaml.read(Yaml.fromUtf16(tree.read(LoadedChart.VALUES)), tree.shown(LoadedChart.VALUES), 0);
        if (document != null && !(document instanceof Dict)) {
            throw new GoError(Yaml.mismatch(document, "value of type common.Values"));
        }
        return document instanceof Dict dict ? dict : new Dict();
    }

    /** As an install sees them, so without those that are ignored. Few schemas need them, so the chart loads only then. */
    private static ValuesSchema.Files filesOf(ChartTree tree) {
        AtomicReference<ChartFiles> loaded = new AtomicReference<>();
        return path -> requireNonNull(loaded.updateAndGet(
                        files -> files != null ? files : ChartFiles.of(tree.load(Warnings.IGNORED))))
                .read(path);
    }

    private static void requireSchema(ChartTree tree, Dict values, ValuesSchema.Fetcher fetcher, Warnings warnings) {
        String text = tree.read(LoadedChart.SCHEMA);
        List<ValuesSchema.Violation> found = text.isEmpty()
                ? List.of()
                : new ValuesSchema(tree.shown(LoadedChart.SCHEMA), text, filesOf(tree))
                        .check(values, fetcher, warnings);
        if (!found.isEmpty()) {
            Optional<Position> first = found.stream()
                    .map(ValuesSchema.Violation::position)
                    .filter(Objects::nonNull)
                    .findFirst();
            throw new Failure(ValuesSchema.helmText(found), first.orElse(null));
        }
    }
}
