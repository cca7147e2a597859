package dev.pintle.chart;

import static java.util.Objects.requireNonNull;

import dev.pintle.chart.internal.compose.ComposedChart;
import dev.pintle.chart.internal.compose.Composition;
import dev.pintle.chart.internal.compose.SchemaCheck;
import dev.pintle.chart.internal.load.LoadedChart;
import dev.pintle.chart.internal.manifest.Document;
import dev.pintle.chart.internal.manifest.ParsedMemory;
import dev.pintle.chart.internal.manifest.SortedManifests;
import dev.pintle.chart.internal.manifest.SortedManifests.InvalidManifest;
import dev.pintle.chart.internal.masking.LookedUpSecrets;
import dev.pintle.chart.internal.masking.RenderSecrets;
import dev.pintle.chart.internal.postrender.PostRendering;
import dev.pintle.chart.internal.render.KubeVersion;
import dev.pintle.chart.internal.render.ParseCache;
import dev.pintle.chart.internal.render.RenderSettings;
import dev.pintle.chart.internal.render.TemplateEngine;
import dev.pintle.chart.internal.report.Failure;
import dev.pintle.chart.internal.report.Warnings;
import dev.pintle.chart.internal.sops.SopsCharts;
import dev.pintle.chart.internal.sourcemap.TracedReplay;
import dev.pintle.chart.internal.sourcemap.YamlErrorLocator;
import dev.pintle.gotemplate.internal.budget.Budget;
import dev.pintle.gotemplate.internal.budget.LimitSettings;
import dev.pintle.gotemplate.internal.budget.Memory;
import dev.pintle.gotemplate.internal.semver.VersionRange;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.value.Dict;
import dev.pintle.gotemplate.internal.value.GoError;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;

/** The steps of one render, in order: compose, validate, run the templates, post-render, sort the documents. */
final class RenderPipeline {
    private static final String POST_RENDER_FAILED = "error while running post render on files: ";

    private final LoadedChart chart;
    private final ParseCache cache;
    private final RenderRequest request;
    private final Values values;
    private final Consumer<Warning> listener;
    private final Warnings warnings;
    private RenderSecrets secrets;

    RenderPipeline(LoadedChart chart, ParseCache cache, RenderRequest request) {
        this.chart = request.defaults == null ? chart : chart.withDefaults(request.defaults.dict());
        this.cache = cache;
        this.request = request;
        this.values = request.values.forChart(chart, cache);
        this.secrets = values.secrets();
        this.listener = Warning.masking(secrets, request.warningListener);
        this.warnings = Warning.sink(listener);
    }

    /** A failure has its secrets masked. */
    Rendering run() {
        try {
            return render();
        } catch (Failure e) {
            throw secrets.mask(e);
        } catch (GoError e) {
            throw secrets.mask(new Failure(String.valueOf(e.getMessage()), null, e));
        }
    }

    private Rendering render() {
        if (chart.metadata().isLibrary()) {
            throw new Failure("library charts are not installable");
        }
        Composition composition = compose();
        ValuesChecker checker = new ValuesChecker(chart, cache, request, values, listener);
        checker.beforeRender(composition.chart());
        if (request.validatesSchema) {
            SchemaCheck.require(composition, request.schemaFetcher::fetch, warnings);
        }
        requireKubeVersion();
        LookedUpSecrets lookedUp = secrets.lookedUp();
        Consumer<Map<String, ?>> secretListener = request.secretListener;
        RenderSettings settings = request.settings.watchingSecrets(found -> lookedUp.note(found, secretListener));
        SortedMap<String, String> outputs = TemplateEngine.render(composition, settings, cache, null);
        Memory.keep(outputs.values().stream().mapToDouble(String::length).sum());
        secrets = secrets.withOutputs(outputs.values());
        if (values.dict().has("sops")) {
            SopsCharts.refuseStrandedCiphertext(chart, cache, values.dict(), outputs.values());
        }
        checker.afterRender(outputs);
        // A replay may come after this call, and must not be freer than it.
        LimitSettings limits = LimitSettings.current();
        TracedReplay replay = new TracedReplay(
                () -> Budget.limited(limits, () -> Composition.of(chart, values.dict(), Warnings.IGNORED)),
                (again, tracer) -> Budget.limited(limits, () -> TemplateEngine.render(again, settings, cache, tracer)));
        try {
            PostRenderer postRenderer = request.postRenderer;
            SortedManifests documents = postRenderer == null
                    ? sorted(composition, outputs)
                    : postRendered(composition, outputs, postRenderer);
            List.of(documents.crds(), documents.manifests(), documents.hooks()).forEach(this::countAsObjects);
            return new Rendering(documents, composition.chart(), values, replay, secrets.withOutputs(List.of()));
        } catch (InvalidManifest e) {
            throw new InvalidManifestException(
                    secrets.mask(YamlErrorLocator.of(replay, e.inOutput(), SortedManifests::parses)
                            .map(e::explainedBy)
                            .orElse(e)),
                    new Rendering(
                            SortedManifests.unparsed(outputs),
                            composition.chart(),
                            values,
                            replay,
                            secrets.withOutputs(List.of())));
        }
    }

    List<Manifest> crds() {
        List<Document> crds = SortedManifests.crdsOf(compose().chart());
        countAsObjects(crds);
        return crds.stream().map(Manifest::new).toList();
    }

    /** It costs a second parse, which a trusted chart is spared. */
    private void countAsObjects(List<Document> documents) {
        if (request.policy.isUntrusted()) {
            ParsedMemory.keep(documents);
        }
    }

    private SortedManifests sorted(Composition composition, SortedMap<String, String> files) {
        return SortedManifests.of(composition.chart(), files, request.includesSubchartNotes, warnings);
    }

    private SortedManifests postRendered(
            Composition composition, SortedMap<String, String> outputs, PostRenderer postRenderer) {
        String answer = ask(postRenderer, PostRendering.merge(outputs));
        if (answer.isBlank()) {
            throw new Failure(POST_RENDER_FAILED + "post-renderer produced empty output");
        }
        try {
            return sorted(composition, PostRendering.split(answer, outputs));
        } catch (InvalidManifest e) {
            // Its place is in the answer, so it cannot be traced to a line of a template.
            throw new Failure(String.valueOf(e.getMessage()), null, e);
        }
    }

    private static String ask(PostRenderer postRenderer, String stream) {
        try {
            return GoString.of(
                    requireNonNull(postRenderer.process(GoString.text(stream)), "the post-renderer returned null"));
        } catch (CancellationException e) {
            throw e;
        } catch (RuntimeException e) {
            throw new Failure(POST_RENDER_FAILED + GoString.of(String.valueOf(e.getMessage())), null, e);
        }
    }

    private Composition compose() {
        Composition composition = Composition.of(chart, values.dict(), warnings);
        refuseEncryptedDefaults(composition.chart(), composition.values());
        return composition;
    }

    private void refuseEncryptedDefaults(ComposedChart composed, Dict merged) {
        if (composed.source().defaults().has("sops")) {
            SopsCharts.refuseEncryptedDefaults(composed.source(), cache, merged);
        }
        for (ComposedChart subchart : composed.subcharts()) {
            if (merged.get(subchart.name()) instanceof Dict own) {
                refuseEncryptedDefaults(subchart, own);
            }
        }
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
