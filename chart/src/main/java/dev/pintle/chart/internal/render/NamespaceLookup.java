package dev.pintle.chart.internal.render;

import dev.pintle.chart.internal.render.RenderSettings.ClusterLookup;
import dev.pintle.chart.internal.report.Warnings;
import dev.pintle.gotemplate.internal.text.Quoting;
import dev.pintle.gotemplate.internal.value.Dict;
import dev.pintle.gotemplate.internal.value.Slice;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * The {@code lookup} of an untrusted chart, which finds nothing outside one namespace. It does not fail there, since that
 * would tell a cluster-scoped object that exists from one that does not.
 */
final class NamespaceLookup implements ClusterLookup {
    private final ClusterLookup cluster;
    private final String own;
    private final Warnings warnings;
    private final AtomicBoolean hasWarned = new AtomicBoolean();

    NamespaceLookup(ClusterLookup cluster, String own, Warnings warnings) {
        this.cluster = cluster;
        this.own = own;
        this.warnings = warnings;
    }

    @Override
    public Dict find(String apiVersion, String kind, String namespace, String name) {
        if (namespace.isEmpty() || !namespace.equals(own)) {
            if (!hasWarned.getAndSet(true)) {
                warnings.warn(
                        "lookup of " + Quoting.quote(kind)
                                + " finds nothing, because an untrusted chart sees only the namespace "
                                + Quoting.quote(own),
                        null);
            }
            return new Dict();
        }
        // For a cluster-scoped kind the namespace is ignored, so only the answer shows where an object is.
        Dict found = cluster.find(apiVersion, kind, namespace, name);
        if (name.isEmpty() && found.get("items") instanceof Slice items) {
            return found.put(
                    "items",
                    Slice.of(items.items().stream().filter(this::isInside).toList()));
        }
        return isInside(found) ? found : new Dict();
    }

    private boolean isInside(@Nullable Object object) {
        return object instanceof Dict fields
                && fields.get("metadata") instanceof Dict metadata
                && own.equals(metadata.get("namespace"));
    }
}
