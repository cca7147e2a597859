package dev.pintle.testing.internal.run;

import static java.util.Objects.requireNonNullElse;

import dev.pintle.chart.ChartException;
import dev.pintle.chart.RenderRequest;
import dev.pintle.chart.internal.compose.ComposedChart;
import dev.pintle.chart.internal.compose.Composition;
import dev.pintle.chart.internal.compose.SchemaCheck;
import dev.pintle.chart.internal.load.LoadedChart;
import dev.pintle.chart.internal.load.Metadata;
import dev.pintle.chart.internal.manifest.SortedManifests;
import dev.pintle.chart.internal.render.KubeVersion;
import dev.pintle.chart.internal.render.ParseCache;
import dev.pintle.chart.internal.render.RenderSettings;
import dev.pintle.chart.internal.render.TemplateEngine;
import dev.pintle.chart.internal.render.TestKeys;
import dev.pintle.chart.internal.report.Failure;
import dev.pintle.chart.internal.report.Warnings;
import dev.pintle.chart.internal.schema.ValuesSchema;
import dev.pintle.chart.internal.sourcemap.OutputLineLocator;
import dev.pintle.chart.internal.sourcemap.TracedReplay;
import dev.pintle.gotemplate.internal.budget.Budget;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.value.Dict;
import dev.pintle.support.internal.process.Environment;
import dev.pintle.testing.internal.coverage.CoverageTracer;
import dev.pintle.testing.internal.suite.Suite;
import dev.pintle.testing.internal.suite.TemplateSelection;
import dev.pintle.testing.internal.suite.TestSetup;
import java.time.Clock;
import java.util.List;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;

/** Renders one chart for its tests, with the engine that deploys and helm-unittest's defaults. Thread-safe. */
public final class TestRenderer {
    private static final String KUBE_MAJOR = "1";
    private static final String KUBE_MINOR = "20";

    private final LoadedChart chart;
    private final ParseCache cache;
    private final TestKeys keys = new TestKeys();
    private final TestValues values;
    private final ValuesSchema.@Nullable Fetcher schemas;
    private final PostRenderPrograms postRenderers;
    private final Clock clock;
    private final @Nullable CoverageTracer coverage;

    /** Without a fetcher, no schema is checked. */
    public TestRenderer(
            LoadedChart chart,
            ParseCache cache,
            TestValues values,
            ValuesSchema.@Nullable Fetcher schemas,
            Environment environment,
            Clock clock,
            @Nullable CoverageTracer coverage) {
        this.chart = chart;
        this.cache = cache;
        this.values = values;
        this.schemas = schemas;
        this.postRenderers = new PostRenderPrograms(environment);
        this.clock = clock;
        this.coverage = coverage;
    }

    /**
     * Call it inside {@link Budget#run}.
     *
     * @throws Failure if the test cannot be run, as when its values file is missing
     */
    public TestOutput render(Suite suite, TestSetup setup) {
        Dict given = values.of(setup, suite.chartPath());
        TestOutput output;
        try {
            output = render(suite, setup, given);
        } catch (Failure e) {
            return TestOutput.Failed.of(e);
        }
        return output instanceof TestOutput.Rendered rendered
                        && !setup.postRenderer().isEmpty()
                ? new TestOutput.Rendered(postRenderers.run(setup.postRenderer(), rendered.files()), null)
                : output;
    }

    private TestOutput render(Suite suite, TestSetup setup, Dict given) {
        RenderSettings settings = settingsOf(setup);
        Composition composition = compose(setup, given);
        if (coverage != null) {
            coverage.given(given);
        }
        if (schemas != null) {
            SchemaCheck.require(composition, schemas, Warnings.IGNORED);
        }
        TemplateSelection templates = suite.templates();
        SortedMap<String, String> files =
                TemplateEngine.renderOnly(templates::includes, composition, settings, cache, keys, coverage);
        if (suite.includesCrds()) {
            SortedManifests.crdsOf(composition.chart()).stream()
                    .filter(crd -> templates.includes(crd.source()))
                    .forEach(crd -> files.put(crd.source(), crd.text()));
        }
        return new TestOutput.Rendered(
                files,
                new OutputLineLocator(new TracedReplay(
                        () -> compose(setup, given),
                        (again, tracer) ->
                                TemplateEngine.renderOnly(templates::includes, again, settings, cache, keys, tracer))));
    }

    private RenderSettings settingsOf(TestSetup setup) {
        TestSetup.Release release = setup.release();
        if (!release.name().isEmpty()) {
            requireValidName(release.name());
        }
        String major = TestSetup.or(setup.kubeMajor(), KUBE_MAJOR);
        String minor = TestSetup.or(setup.kubeMinor(), KUBE_MINOR);
        return new RenderSettings(
                TestSetup.or(release.name(), "RELEASE-NAME"),
                TestSetup.or(release.namespace(), "NAMESPACE"),
                release.revision(),
                release.isUpgrade(),
                new KubeVersion("v" + major + "." + minor + ".0", "", major, minor),
                requireNonNullElse(setup.apiVersions(), List.of()),
                clock,
                false,
                setup.cluster());
    }

    private static void requireValidName(String name) {
        try {
            RenderRequest.builder().releaseName(GoString.text(name));
        } catch (ChartException e) {
            String message = GoString.of(String.valueOf(e.getMessage()));
            throw new Failure(message, null, e)
                    .thatHelmWords(message.substring(message.lastIndexOf("invalid release name")));
        }
    }

    private Composition compose(TestSetup setup, Dict given) {
        Composition composition = Composition.observed(chart, given, Warnings.IGNORED, (path, decision) -> {
            if (coverage != null) {
                coverage.decidedBy(decision.origin());
            }
        });
        ComposedChart root = composition.chart();
        return new Composition(
                withVersions(
                        root,
                        setup,
                        root.subcharts().stream()
                                .map(subchart -> withVersions(subchart, setup, subchart.subcharts()))
                                .toList()),
                composition.values());
    }

    private static ComposedChart withVersions(ComposedChart chart, TestSetup setup, List<ComposedChart> subcharts) {
        Metadata own = chart.source().metadata();
        Metadata changed = own.withVersions(
                TestSetup.or(setup.chartVersion(), own.version()), TestSetup.or(setup.appVersion(), own.appVersion()));
        return new ComposedChart(
                chart.source().withMetadata(changed), chart.name(), chart.dependencies(), chart.defaults(), subcharts);
    }
}
