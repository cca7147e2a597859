package dev.pintle.builds;

import static java.util.Objects.requireNonNullElseGet;

import dev.pintle.library.Pintle;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Which release a chart is. What is null is as Helm would have it.
 *
 * @param releaseName for a project with one chart. By default a release has its chart's name
 */
public record ReleaseOptions(
        @Nullable String releaseName,
        @Nullable String namespace,
        @Nullable Path kubeconfig,
        @Nullable String kubeContext) {
    void configure(Pintle.Builder builder) {
        Optional.ofNullable(namespace).ifPresent(builder::namespace);
        Optional.ofNullable(kubeconfig).ifPresent(builder::kubeconfig);
        Optional.ofNullable(kubeContext).ifPresent(builder::kubeContext);
    }

    /** The charts that make a release. */
    List<BuildChart> select(List<BuildChart> all) {
        List<BuildChart> charts =
                all.stream().filter(chart -> !chart.isLibrary()).toList();
        if (charts.stream().map(this::nameOf).distinct().count() < charts.size()) {
            throw new BuildException("two charts would have one release name: give each its own releaseName");
        }
        return charts;
    }

    String nameOf(BuildChart chart) {
        String own = chart.source.releaseName();
        return own != null ? own : requireNonNullElseGet(releaseName, chart::name);
    }
}
