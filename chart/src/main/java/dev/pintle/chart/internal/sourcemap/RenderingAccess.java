package dev.pintle.chart.internal.sourcemap;

import dev.pintle.chart.internal.manifest.Document;
import dev.pintle.chart.internal.manifest.SortedManifests;
import dev.pintle.chart.internal.masking.RenderSecrets;
import dev.pintle.chart.internal.render.RenderAccess;
import java.util.List;
import java.util.stream.Stream;

/** What the {@code testing} module reads from a {@code Rendering} beyond its public API, as with {@link RenderAccess}. */
public record RenderingAccess(SortedManifests documents, TracedReplay replay, RenderSecrets secretsInValues) {
    public static RenderingAccess of(TraceableRendering rendering) {
        return rendering.access;
    }

    /** Those in the values, and the content of the Secrets that were looked up or rendered. */
    public RenderSecrets secrets() {
        return secretsInValues.withOutputs(
                templated().stream().map(Document::text).toList());
    }

    /** The ordinary objects, and then the hooks. */
    public List<Document> templated() {
        return Stream.concat(documents.manifests().stream(), documents.hooks().stream())
                .toList();
    }
}
