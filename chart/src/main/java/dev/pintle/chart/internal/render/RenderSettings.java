package dev.pintle.chart.internal.render;

import dev.pintle.chart.internal.report.Warnings;
import dev.pintle.gotemplate.internal.value.Dict;
import java.time.Clock;
import java.util.List;
import java.util.function.Consumer;

/** What a render knows besides the chart and its values. Text is Go strings. */
public record RenderSettings(
        String releaseName,
        String namespace,
        long revision,
        boolean isUpgrade,
        KubeVersion kubeVersion,
        List<String> apiVersions,
        Clock clock,
        boolean resolvesHostNames,
        ClusterLookup lookup) {

    /** For another revision of the same release. Revision 1 is the install. */
    public RenderSettings forRevision(long number, Clock otherClock, ClusterLookup otherLookup) {
        return new RenderSettings(
                releaseName,
                namespace,
                number,
                number > 1,
                kubeVersion,
                apiVersions,
                otherClock,
                resolvesHostNames,
                otherLookup);
    }

    /** For an untrusted chart: no DNS, and {@code lookup} only in the release's namespace. */
    public RenderSettings confined(Warnings warnings) {
        return new RenderSettings(
                releaseName,
                namespace,
                revision,
                isUpgrade,
                kubeVersion,
                apiVersions,
                clock,
                false,
                new NamespaceLookup(lookup, namespace, warnings));
    }

    /** The listener hears what each {@code lookup} of the kind Secret gives the template. */
    public RenderSettings watchingSecrets(Consumer<Dict> listener) {
        return new RenderSettings(
                releaseName,
                namespace,
                revision,
                isUpgrade,
                kubeVersion,
                apiVersions,
                clock,
                resolvesHostNames,
                (apiVersion, kind, inNamespace, name) -> {
                    Dict found = lookup.find(apiVersion, kind, inNamespace, name);
                    if (kind.equals("Secret")) {
                        listener.accept(found);
                    }
                    return found;
                });
    }

    /** The source of {@code lookup}'s results. */
    @FunctionalInterface
    public interface ClusterLookup {
        Dict find(String apiVersion, String kind, String namespace, String name);
    }
}
