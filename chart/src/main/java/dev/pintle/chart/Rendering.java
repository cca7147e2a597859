package dev.pintle.chart;

import dev.pintle.chart.internal.manifest.Document;
import dev.pintle.chart.internal.manifest.Documents;
import dev.pintle.chart.internal.manifest.Printing;
import dev.pintle.gotemplate.internal.text.GoString;
import java.util.List;

/** What a chart rendered to. Immutable. */
public final class Rendering {
    private final Documents documents;

    Rendering(Documents documents) {
        this.documents = documents;
    }

    /** The ordinary objects, in the order of installation. */
    public List<Manifest> manifests() {
        return wrap(documents.manifests());
    }

    /** The objects with a {@code helm.sh/hook} annotation, tests included, by kind. */
    public List<Manifest> hooks() {
        return wrap(documents.hooks());
    }

    /** The files in the {@code crds/} folders of the chart and its enabled subcharts. */
    public List<Manifest> crds() {
        return wrap(documents.crds());
    }

    /** The top chart's NOTES.txt, or "". */
    public String notes() {
        return GoString.text(documents.notes());
    }

    public Rendering withoutCrds() {
        return new Rendering(new Documents(List.of(), documents.manifests(), documents.hooks(), documents.notes()));
    }

    public Rendering withoutHooks() {
        return withHooks(List.of());
    }

    public Rendering withoutTests() {
        return withHooks(documents.hooks().stream()
                .filter(hook -> !hook.events().contains("test"))
                .toList());
    }

    /** The bytes of {@code helm template --include-crds}. */
    public byte[] toBytes() {
        return GoString.bytes(Printing.all(documents));
    }

    /**
     * As {@code --show-only}.
     *
     * @param patterns paths from the chart's root, which may hold wildcards
     * @throws ChartException if one matches nothing
     */
    public byte[] toBytesOf(List<String> patterns) {
        return ChartException.guard(() -> GoString.bytes(
                Printing.only(documents, patterns.stream().map(GoString::of).toList())));
    }

    private Rendering withHooks(List<Document> hooks) {
        return new Rendering(new Documents(documents.crds(), documents.manifests(), hooks, documents.notes()));
    }

    private static List<Manifest> wrap(List<Document> documents) {
        return documents.stream().map(Manifest::new).toList();
    }
}
