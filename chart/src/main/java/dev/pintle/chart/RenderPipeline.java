package dev.pintle.chart;

import dev.pintle.chart.internal.compose.Composition;
import dev.pintle.chart.internal.compose.SchemaCheck;
import dev.pintle.chart.internal.load.LoadedChart;
import dev.pintle.chart.internal.manifest.Documents;
import dev.pintle.chart.internal.manifest.InvalidManifest;
import dev.pintle.chart.internal.render.Engine;
import dev.pintle.chart.internal.render.KubeVersion;
import dev.pintle.chart.internal.render.LineOrigins;
import dev.pintle.chart.internal.render.ParseCache;
import dev.pintle.chart.internal.report.Failure;
import dev.pintle.chart.internal.report.Warnings;
import dev.pintle.gotemplate.internal.semver.VersionRange;
import dev.pintle.gotemplate.internal.text.Position;
import java.util.List;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;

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
        if (request.validatesSchema) {
            SchemaCheck.require(composition, request.schemaFetcher::fetch, warnings);
        }
        requireKubeVersion();
        SortedMap<String, String> outputs = Engine.render(composition, request.settings, cache, null);
        try {
            return new Rendering(
                    Documents.of(composition.chart(), outputs, request.includesSubchartNotes, warnings),
                    composition.chart(),
                    request.values);
        } catch (InvalidManifest e) {
            throw new InvalidManifestException(
                    e,
                    templateLineOf(e.inOutput()),
                    new Rendering(Documents.unparsed(outputs), composition.chart(), request.values));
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

    /** Renders once more with a tracer, so that renders which succeed pay nothing for it. */
    private @Nullable Position templateLineOf(Position inOutput) {
        LineOrigins origins = new LineOrigins(inOutput.file()::equals);
        try {
            Engine.render(compose(), request.settings, cache, origins);
        } catch (Failure e) {
            // A template that draws random numbers may take another path this time.
            return null;
        }
        return origins.of(inOutput);
    }
}
