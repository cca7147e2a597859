package dev.pintle.chart.internal.sourcemap;

import dev.pintle.chart.internal.compose.ComposedChart;
import dev.pintle.chart.internal.manifest.Document;
import dev.pintle.chart.internal.manifest.SortedManifests;
import dev.pintle.chart.internal.masking.RenderSecrets;
import dev.pintle.chart.internal.render.RenderAccess;
import java.util.List;
import java.util.stream.Stream;

/** What the {@code testing} module reads from a {@code Rendering} beyond its public API, as with {@link RenderAccess}. */
public record RenderingAccess(SortedManifests documents, TracedReplay replay, RenderSecrets secretsInValues) {
    /** The base of {@code Rendering}. */
    public abstract static class Traceable extends RenderAccess.Result {
        private final RenderingAccess access;

        protected Traceable(ComposedChart chart, RenderingAccess access) {
            super(chart);
            this.access = access;
        }
    }

    public static RenderingAccess of(Traceable rendering) {
        return rendering.access;
    }

    /** Those in the values, and the content of the rendered Secrets. */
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
