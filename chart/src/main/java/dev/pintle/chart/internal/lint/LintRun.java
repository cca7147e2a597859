package dev.pintle.chart.internal.lint;

import dev.pintle.chart.internal.lint.Problems.Problem;
import dev.pintle.chart.internal.load.ChartTree;
import dev.pintle.chart.internal.load.LoadedChart;
import dev.pintle.chart.internal.render.RenderSettings;
import dev.pintle.chart.internal.report.Failure;
import dev.pintle.chart.internal.report.Warnings;
import dev.pintle.chart.internal.schema.ValuesSchema;
import dev.pintle.chart.internal.yaml.Yaml;
import dev.pintle.gotemplate.internal.budget.Memory;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.value.Dict;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One run of lint, over any number of charts. Call it inside {@link Budget#run}.
 *
 * @param values the run's own copy of the user's, since each chart leaves defaults in it
 * @param schemas null to leave schemas unchecked
 */
public record LintRun(RenderSettings settings, Dict values, ValuesSchema.@Nullable Fetcher schemas, Warnings warnings) {
    /** Applies all rules, and hands the chart to {@code loaded} if it loads. */
    public List<Problem> check(ChartTree tree, Consumer<LoadedChart> loaded) {
        Problems problems = new Problems(new ArrayList<>(), "");
        ChartYamlRules.check(tree, problems.at(LoadedChart.METADATA));
        ValuesRules.check(tree, this, problems.at(LoadedChart.VALUES));
        LoadedChart chart;
        try {
            chart = Yaml.reading(tree.shown(LoadedChart.METADATA), 0, () -> Memory.tallied(() -> tree.load(warnings)));
        } catch (Failure e) {
            inFolder(tree, "templates", problems, own -> own.failure("", e));
            problems.failure("unable to load chart\n\t", e);
            inFolder(tree, "crds", problems, own -> own.failure("", e));
            return problems.all();
        }
        loaded.accept(chart);
        inFolder(tree, "templates", problems, own -> TemplateRules.check(chart, this, own));
        DependencyRules.check(chart, problems.at(GoString.of(tree.path().toString())));
        inFolder(tree, "crds", problems, own -> CrdRules.check(chart, tree, own));
        return problems.all();
    }

    private static void inFolder(ChartTree tree, String name, Problems problems, Consumer<Problems> rules) {
        Problems own = problems.at(name + "/");
        ChartTree.Entry entry = tree.entry(name);
        if (entry == ChartTree.Entry.FOLDER) {
            rules.accept(own);
        } else if (entry == ChartTree.Entry.FILE) {
            own.error("not a directory", null);
        } else if (name.equals("templates")) {
            own.warning("directory does not exist", null);
        }
    }
}
