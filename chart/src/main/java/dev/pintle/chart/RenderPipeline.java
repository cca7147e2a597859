package dev.pintle.chart;

import dev.pintle.chart.internal.blame.Replay;
import dev.pintle.chart.internal.blame.YamlBlame;
import dev.pintle.chart.internal.compose.Composition;
import dev.pintle.chart.internal.compose.SchemaCheck;
import dev.pintle.chart.internal.load.LoadedChart;
import dev.pintle.chart.internal.manifest.Documents;
import dev.pintle.chart.internal.manifest.InvalidManifest;
import dev.pintle.chart.internal.render.Engine;
import dev.pintle.chart.internal.render.KubeVersion;
import dev.pintle.chart.internal.render.ParseCache;
import dev.pintle.chart.internal.report.Failure;
import dev.pintle.chart.internal.report.Warnings;
import dev.pintle.gotemplate.internal.semver.VersionRange;
import java.util.List;
import java.util.SortedMap;

/** The steps of one render, in order: compose, validate, run the templates, sort the documents. */
final class RenderPipeline {
    private final LoadedChart chart;
    private final ParseCache cache;
    private final RenderRequest request;
    private final Warnings warnings;

    RenderPipeline(LoadedChart chart, ParseCache cache, RenderRequest request) {
        this.chart = request.defaults == null ? chart : chart.withDefaults(request.defaults.dict());
        this.cache = cache;
        this.request = request;
        this.warnings = Warning.sink(request.warningListener);
    }

    Rendering run() {
        if (chart.metadata().isLibrary()) {
            throw new Failure("library charts are not installable");
        }
        Composition composition = compose();
        ValuesChecker checker = new ValuesChecker(chart, cache, request);
        checker.beforeRender(composition.chart());
        if (request.validatesSchema) {
            SchemaCheck.require(composition, request.schemaFetcher::fetch, warnings);
        }
        requireKubeVersion();
        SortedMap<String, String> outputs = Engine.render(composition, request.settings, cache, null);
        checker.afterRender(outputs);
        Replay replay = new Replay(
                () -> Composition.of(chart, request.values.dict(), Warnings.IGNORED),
                (again, tracer) -> Engine.render(again, request.settings, cache, tracer));
        try {
            return new Rendering(
                    Documents.of(composition.chart(), outputs, request.includesSubchartNotes, warnings),
                    composition.chart(),
                    request.values,
                    replay);
        } catch (InvalidManifest e) {
            throw new InvalidManifestException(
                    YamlBlame.of(replay, e.inOutput(), Documents::parses)
                            .map(e::explainedBy)
                            .orElse(e),
                    new Rendering(Documents.unparsed(outputs), composition.chart(), request.values, replay));
        }
    }

    List<Manifest> crds() {
        return Documents.crdsOf(compose().chart()).stream().map(Manifest::new).toList();
    }

    private Composition compose() {
        return Composition.of(chart, request.values.dict(), warnings);
    }

    /** Helm checks the top chart only. */
    private void requireKubeVersion() {
        String range = chart.metadata().kubeVersion();
        KubeVersion actual = request.settings.kubeVersion();
        if (!range.isEmpty() && !VersionRange.allows(range, actual.printed())) {
            throw new Failure(
                    "chart requires kubeVersion: " + range + " which is incompatible with Kubernetes "
                            + actual.version(),
                    chart.metadata().kubeVersionPosition());
        }
    }
}
