package dev.pintle.chart.internal.render;

import static java.util.Objects.requireNonNullElse;

import dev.pintle.chart.internal.compose.ComposedChart;
import dev.pintle.chart.internal.compose.Composition;
import dev.pintle.chart.internal.hint.RunHints;
import dev.pintle.chart.internal.hint.SyntaxHints;
import dev.pintle.chart.internal.load.ChartFile;
import dev.pintle.chart.internal.report.Failure;
import dev.pintle.chart.internal.report.Warnings;
import dev.pintle.chart.internal.values.Tables;
import dev.pintle.gotemplate.internal.budget.Budget;
import dev.pintle.gotemplate.internal.exec.ExecutionError;
import dev.pintle.gotemplate.internal.exec.TemplateSet;
import dev.pintle.gotemplate.internal.exec.Tracer;
import dev.pintle.gotemplate.internal.syntax.Source;
import dev.pintle.gotemplate.internal.syntax.SyntaxError;
import dev.pintle.gotemplate.internal.syntax.TemplateFile;
import dev.pintle.gotemplate.internal.value.Dict;
import dev.pintle.gotemplate.internal.value.Int;
import dev.pintle.gotemplate.internal.value.Struct;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Renders every template of a chart and its subcharts, which share one namespace. Call it inside {@link Budget#run}. */
public final class Engine {
    /** Helm's order for parsing and for running: so a parent's {@code define} beats a subchart's. */
    private static final Comparator<String> DEEPEST_FIRST =
            (a, b) -> slashes(a) != slashes(b) ? slashes(b) - slashes(a) : b.compareTo(a);

    /** A template file, and the dot that all files of its chart share. */
    private record Job(String text, Dict context, String basePath) {}

    private final SortedMap<String, Job> jobs = new TreeMap<>(DEEPEST_FIRST);
    private final Dict release;
    private final Struct capabilities;

    private Engine(RenderSettings settings, boolean isInstall) {
        this.capabilities = Capabilities.of(settings.kubeVersion(), settings.apiVersions());
        this.release = new Dict()
                .put("Name", settings.releaseName())
                .put("Namespace", settings.namespace())
                .put("IsUpgrade", settings.isUpgrade())
                .put("IsInstall", isInstall)
                .put("Revision", Int.of(settings.revision()))
                .put("Service", "Helm");
    }

    /** The output of each file but the partials, by name. Templates may change the composition's values. */
    public static SortedMap<String, String> render(
            Composition composition, RenderSettings settings, ParseCache cache, @Nullable Tracer tracer) {
        return render(composition, settings, cache, tracer, null);
    }

    /** As {@link #render}, but {@code required} and {@code fail} only warn, and the release is not an install. */
    public static SortedMap<String, String> renderForLint(
            Composition composition, RenderSettings settings, Tracer tracer, Warnings warnings) {
        return render(composition, settings, new ParseCache(), tracer, warnings);
    }

    private static SortedMap<String, String> render(
            Composition composition,
            RenderSettings settings,
            ParseCache cache,
            @Nullable Tracer tracer,
            @Nullable Warnings refusals) {
        Engine engine = new Engine(settings, refusals == null && !settings.isUpgrade());
        engine.collect(composition.chart(), composition.chart().name(), composition.values(), true);
        Session session = new Session(settings, cache, engine.parse(cache), tracer, refusals);
        try {
            return engine.run(session);
        } catch (ExecutionError e) {
            Failure failure = TemplateFailures.of(e)
                    .explainedBy(RunHints.diagnose(
                            e, session.openInlines(), composition.values(), HelmFunctions.TABLE.names()));
            throw refusals == null
                    ? failure
                    : failure.thatHelmWords(TemplateFailures.verbatim(e, session.openInlines()));
        }
    }

    private Dict collect(ComposedChart chart, String path, Dict values, boolean isRoot) {
        Dict subcharts = new Dict();
        Dict context = new Dict()
                .put("Chart", ChartObject.of(chart, isRoot))
                .put("Files", FilesObject.of(chart.source().files()))
                .put("Release", release)
                .put("Capabilities", capabilities)
                .put("Values", values.as(ValuesObject.TYPE))
                .put("Subcharts", subcharts);
        for (ComposedChart subchart : chart.subcharts()) {
            // Helm reads the name as a path here, so a subchart with a dot in its name gets no values.
            Dict own = requireNonNullElse(Tables.table(values, subchart.name()), new Dict());
            subcharts.put(subchart.name(), collect(subchart, ComposedChart.pathOf(subchart, path), own, false));
        }
        for (ChartFile file : chart.source().templates()) {
            if (isPartial(file.name()) || !chart.source().metadata().isLibrary()) {
                jobs.put(path + "/" + file.name(), new Job(file.content(), context, path + "/templates"));
            }
        }
        return context;
    }

    private TemplateSet parse(ParseCache cache) {
        List<TemplateFile> files = new ArrayList<>();
        jobs.forEach((name, job) -> {
            try {
                files.add(cache.file(name, job.text()));
            } catch (SyntaxError e) {
                throw TemplateFailures.of(e)
                        .explainedBy(
                                SyntaxHints.diagnose(e, new Source(name, job.text()), HelmFunctions.TABLE.names()));
            }
        });
        return TemplateSet.EMPTY.with(files);
    }

    private SortedMap<String, String> run(Session session) {
        SortedMap<String, String> outputs = new TreeMap<>();
        double bytes = 0;
        for (Map.Entry<String, Job> entry : jobs.entrySet()) {
            String name = entry.getKey();
            Job job = entry.getValue();
            if (!isPartial(name)) {
                job.context()
                        .put(
                                "Template",
                                new Dict(ValuesObject.TYPE).put("Name", name).put("BasePath", job.basePath()));
                String output = session.renderFile(name, job.context().as(ValuesObject.TYPE));
                bytes += output.length();
                Budget.checkBytes(bytes);
                outputs.put(name, output);
            }
        }
        return outputs;
    }

    private static boolean isPartial(String name) {
        return name.startsWith("_", name.lastIndexOf('/') + 1);
    }

    private static int slashes(String name) {
        int count = 0;
        for (int i = name.indexOf('/'); i >= 0; i = name.indexOf('/', i + 1)) {
            count++;
        }
        return count;
    }
}
