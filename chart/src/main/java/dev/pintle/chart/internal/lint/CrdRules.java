package dev.pintle.chart.internal.lint;

import dev.pintle.chart.internal.load.ChartFile;
import dev.pintle.chart.internal.load.ChartTree;
import dev.pintle.chart.internal.load.LoadedChart;
import dev.pintle.chart.internal.report.Failure;
import dev.pintle.gotemplate.internal.syntax.Source;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** {@code crds/} may hold only definitions, in the chart and in every subchart, enabled or not. */
final class CrdRules {
    private CrdRules() {}

    /** The first file that does not parse ends the check. */
    static void check(LoadedChart chart, ChartTree tree, Problems problems) {
        List<Map.Entry<String, ChartFile>> files = new ArrayList<>();
        collect(chart, tree.shown(""), files);
        for (Map.Entry<String, ChartFile> file : files) {
            Problems own = problems.at(file.getValue().name());
            try {
                ObjectDecoder.read(new Source(file.getKey(), file.getValue().content()), head -> check(head, own));
            } catch (Failure e) {
                own.failure(ObjectDecoder.UNPARSABLE, e);
                return;
            }
        }
    }

    private static void collect(LoadedChart chart, String root, List<Map.Entry<String, ChartFile>> files) {
        chart.files().stream().filter(ChartFile::isCrd).forEach(file -> files.add(Map.entry(root + file.name(), file)));
        chart.subcharts()
                .forEach(subchart ->
                        collect(subchart, root + "charts/" + subchart.metadata().name() + "/", files));
    }

    private static void check(ObjectDecoder.Head head, Problems problems) {
        if (!head.apiVersion().startsWith("apiextensions.k8s.io")) {
            problems.error("apiVersion is not in 'apiextensions.k8s.io'", head.position());
        }
        if (!head.kind().equals("CustomResourceDefinition")) {
            problems.error("object kind is not 'CustomResourceDefinition'", head.position());
        }
    }
}
