package dev.pintle.chart;

import dev.pintle.chart.internal.compose.ComposedChart;
import dev.pintle.chart.internal.compose.ValuesCoalescer;
import dev.pintle.chart.internal.files.AtomicFiles;
import dev.pintle.chart.internal.manifest.Document;
import dev.pintle.chart.internal.manifest.SortedManifests;
import dev.pintle.chart.internal.manifest.TemplateOutput;
import dev.pintle.chart.internal.masking.RenderSecrets;
import dev.pintle.chart.internal.report.Warnings;
import dev.pintle.chart.internal.sourcemap.FieldLocator;
import dev.pintle.chart.internal.sourcemap.RenderingAccess;
import dev.pintle.chart.internal.sourcemap.TraceableRendering;
import dev.pintle.chart.internal.sourcemap.TracedReplay;
import dev.pintle.chart.internal.sourcemap.ValueLocator;
import dev.pintle.gotemplate.internal.text.GoString;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What a chart rendered to. Immutable. */
public final class Rendering extends TraceableRendering {
    private final SortedManifests documents;

    private final ComposedChart chart;
    private final Values given;

    private final TracedReplay replay;

    Rendering(
            SortedManifests documents, ComposedChart chart, Values given, TracedReplay replay, RenderSecrets secrets) {
        super(chart, new RenderingAccess(documents, replay, secrets));
        this.replay = replay;
        this.documents = documents;
        this.chart = chart;
        this.given = given;
    }

    /** The ordinary objects, in the order of installation. */
    public List<Manifest> manifests() {
        return wrap(documents.manifests());
    }

    /** The ordinary objects of one kind, such as {@code Deployment}. */
    public List<Manifest> manifests(String kind) {
        return manifests().stream()
                .filter(manifest -> manifest.kind().equals(kind))
                .toList();
    }

    /** The first ordinary object, or else hook, of this kind and {@code metadata.name}. */
    public Optional<Manifest> find(String kind, String name) {
        return Stream.concat(manifests().stream(), hooks().stream())
                .filter(manifest ->
                        manifest.kind().equals(kind) && manifest.name().equals(name))
                .findFirst();
    }

    /** The objects with a {@code helm.sh/hook} annotation, tests included, by kind. */
    public List<Manifest> hooks() {
        return wrap(documents.hooks());
    }

    /** The files in the {@code crds/} folders of the chart and its enabled subcharts. */
    public List<Manifest> crds() {
        return wrap(documents.crds());
    }

    /** The given values over the defaults of the chart and its subcharts, before any template changed them. */
    public Values computedValues() {
        return given.derived(
                ChartException.guard(() -> new ValuesCoalescer(Warnings.IGNORED).resolve(chart, given.dict())));
    }

    /** What NOTES.txt rendered to, or "". */
    public String notes() {
        return GoString.text(documents.notes());
    }

    /**
     * Finds the template line that wrote a field. This renders the chart once more, lookups included, and is empty if
     * the object does not come out again.
     *
     * @param field as Kubernetes names one, such as {@code spec.ports[0].name} or {@code .spec.containers[name="web"]}.
     *     If it is absent, the nearest field around it is found, or else {@code kind}.
     */
    public Optional<Explanation> explain(Manifest manifest, String field) {
        return ChartException.guard(() -> FieldLocator.of(replay, manifest.document(), GoString.of(field))
                .map(diagnosis -> RenderingAccess.of(this).secrets().mask(diagnosis))
                .map(diagnosis -> new Explanation(
                        diagnosis,
                        ValueLocator.of(
                                        given.dict(),
                                        manifest.document().source(),
                                        diagnosis.site().line(),
                                        GoString.of(field))
                                .orElse(null))));
    }

    public Rendering withoutCrds() {
        return new Rendering(
                new SortedManifests(List.of(), documents.manifests(), documents.hooks(), documents.notes()),
                chart,
                given,
                replay,
                RenderingAccess.of(this).secretsInValues());
    }

    public Rendering withoutHooks() {
        return withHooks(List.of());
    }

    /** A copy without the hooks that are tests. */
    public Rendering withoutTests() {
        return withHooks(documents.hooks().stream()
                .filter(hook -> !hook.events().contains("test"))
                .toList());
    }

    /** The bytes of {@code helm template --include-crds}. */
    public byte[] toBytes() {
        return GoString.bytes(TemplateOutput.all(documents));
    }

    /**
     * Writes {@link #toBytes} to a file, atomically. A file that is replaced keeps its mode.
     *
     * @throws ChartException if it cannot be written
     */
    public Path writeTo(Path file) {
        return ChartException.guard(() -> {
            AtomicFiles.write(file, toBytes());
            return file;
        });
    }

    private Rendering withHooks(List<Document> hooks) {
        return new Rendering(
                new SortedManifests(documents.crds(), documents.manifests(), hooks, documents.notes()),
                chart,
                given,
                replay,
                RenderingAccess.of(this).secretsInValues());
    }

    private static List<Manifest> wrap(List<Document> documents) {
        return documents.stream().map(Manifest::new).toList();
    }
}
