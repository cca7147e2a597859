package dev.pintle.chart.internal.render;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.pintle.chart.internal.compose.ComposedChart;
import dev.pintle.chart.internal.compose.Composition;
import dev.pintle.chart.internal.hint.ExecutionHints;
import dev.pintle.chart.internal.hint.SyntaxHints;
import dev.pintle.chart.internal.load.ChartFile;
import dev.pintle.chart.internal.report.Failure;
import dev.pintle.chart.internal.report.Warnings;
import dev.pintle.chart.internal.values.NestedMaps;
import dev.pintle.gotemplate.internal.budget.Budget;
import dev.pintle.gotemplate.internal.budget.Memory;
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
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Renders every template of a chart and its subcharts, which share one namespace. Call it inside {@link Budget#run}. */
public final class TemplateEngine {
    /** The dot that all files of a chart share. Two subcharts of one name have one path, so this goes by file. */
    private final Map<String, Dict> contexts = new HashMap<>();

    private final List<TemplateUnit> units;
    private final Dict release;
    private final Struct capabilities;

    private TemplateEngine(
            Composition composition, RenderSettings settings, boolean isInstall, List<TemplateUnit> units) {
        this.units = units;
        this.capabilities = Capabilities.of(settings.kubeVersion(), settings.apiVersions());
        this.release = new Dict()
                .put("Name", settings.releaseName())
                .put("Namespace", settings.namespace())
                .put("IsUpgrade", settings.isUpgrade())
                .put("IsInstall", isInstall)
                .put("Revision", Int.of(settings.revision()))
                .put("Service", "Helm");
        collect(composition.chart(), composition.chart().name(), composition.values(), true);
    }

    /** The output of each file but the partials, by name. Templates may change the composition's values. */
    public static SortedMap<String, String> render(
            Composition composition, RenderSettings settings, ParseCache cache, @Nullable Tracer tracer) {
        return render(composition, settings, !settings.isUpgrade(), cache, tracer, null);
    }

    /** As {@link #render}, but {@code required} and {@code fail} only warn, and the release is not an install. */
    public static SortedMap<String, String> renderForLint(
            Composition composition, RenderSettings settings, Tracer tracer, Warnings warnings) {
        return render(composition, settings, false, new ParseCache(), tracer, warnings);
    }

    /** As {@link #render}, but {@code required} and {@code fail} are passed over, since lint has no user's values. */
    public static SortedMap<String, String> renderPastRefusals(
            Composition composition, RenderSettings settings, ParseCache cache, Tracer tracer) {
        return render(composition, settings, !settings.isUpgrade(), cache, tracer, Warnings.IGNORED);
    }

    private static SortedMap<String, String> render(
            Composition composition,
            RenderSettings settings,
            boolean isInstall,
            ParseCache cache,
            @Nullable Tracer tracer,
            @Nullable Warnings refusals) {
        return Memory.tallied(() -> {
            TemplateEngine engine =
                    new TemplateEngine(composition, settings, isInstall, TemplateUnit.allIn(composition.chart()));
            RenderState state = new RenderState(settings, cache, engine.parse(cache), tracer, refusals, null);
            try {
                return engine.run(state);
            } catch (ExecutionError e) {
                Failure failure = explained(e, state, composition);
                throw refusals == null
                        ? failure
                        : failure.thatHelmWords(TemplateFailures.verbatim(e, state.openInlines()));
            }
        });
    }

    /**
     * As {@link #render}, as if the chart had only its partials and the files of these names. A unit test renders so.
     *
     * @throws TemplateRunFailure if a template fails while it runs
     */
    public static SortedMap<String, String> renderOnly(
            Predicate<String> isLoaded,
            Composition composition,
            RenderSettings settings,
            ParseCache cache,
            TestKeys keys,
            @Nullable Tracer tracer) {
        List<TemplateUnit> units = TemplateUnit.allIn(composition.chart()).stream()
                .filter(unit -> unit.isPartial() || isLoaded.test(unit.name()))
                .toList();
        return Memory.tallied(() -> {
            TemplateEngine engine = new TemplateEngine(composition, settings, !settings.isUpgrade(), units);
            RenderState state = new RenderState(settings, cache, engine.parse(cache), tracer, null, keys);
            try {
                return engine.run(state);
            } catch (ExecutionError e) {
                throw new TemplateRunFailure(
                        explained(e, state, composition),
                        e.position().file(),
                        TemplateFailures.afterPlace(e, state.openInlines()));
            }
        });
    }

    private static Failure explained(ExecutionError error, RenderState state, Composition composition) {
        return TemplateFailures.of(error)
                .explainedBy(ExecutionHints.diagnose(
                        error, state.openInlines(), composition.values(), HelmFunctions.TABLE.names()));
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
            Dict own = requireNonNullElse(NestedMaps.table(values, subchart.name()), new Dict());
            subcharts.put(subchart.name(), collect(subchart, ComposedChart.pathOf(subchart, path), own, false));
        }
        for (ChartFile file : chart.source().templates()) {
            if (!chart.source().metadata().isLibrary()) {
                Memory.tally(Memory.PER_ENTRY + path.length());
                contexts.put(path + "/" + file.name(), context);
            }
        }
        return context;
    }

    private TemplateSet parse(ParseCache cache) {
        List<TemplateFile> files = new ArrayList<>();
        Set<String> texts = new HashSet<>();
        for (TemplateUnit unit : units) {
            try {
                TemplateFile file = unit.parse(cache);
                files.add(file);
                // Files with one text share their tree.
                double tree = texts.add(unit.text())
                        ? (double) file.tokens() * Memory.PER_TOKEN
                                + unit.text().length()
                        : 0;
                Memory.keep(tree
                        + (double) file.templates().size() * Memory.PER_MAP
                        + unit.name().length());
            } catch (SyntaxError e) {
                throw TemplateFailures.of(e)
                        .explainedBy(SyntaxHints.diagnose(
                                e, new Source(unit.name(), unit.text()), HelmFunctions.TABLE.names()));
            }
        }
        return TemplateSet.EMPTY.with(files);
    }

    private SortedMap<String, String> run(RenderState state) {
        SortedMap<String, String> outputs = new TreeMap<>();
        double bytes = 0;
        state.holdContexts(contexts.values());
        for (TemplateUnit unit : units) {
            if (!unit.isPartial()) {
                String name = unit.name();
                Dict context = requireNonNull(contexts.get(name));
                context.put(
                        "Template",
                        new Dict(ValuesObject.TYPE).put("Name", name).put("BasePath", unit.chartPath() + "/templates"));
                String output = state.renderFile(name, context.as(ValuesObject.TYPE));
                bytes += output.length();
                Budget.checkLength(bytes);
                Memory.keep(output.length());
                outputs.put(name, output);
            }
        }
        return outputs;
    }
}
