package dev.pintle.maven;

import static java.util.Objects.requireNonNullElseGet;

import dev.pintle.library.Pintle;
import dev.pintle.maven.Failures.GoalFailure;
import java.io.File;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/** A goal that treats each chart as a release. */
abstract class ReleaseMojo extends PintleMojo {
    /** For a project with one chart. By default a release has its chart's name. */
    @Parameter(property = "pintle.releaseName")
    @Nullable
    String releaseName;

    /** By default HELM_NAMESPACE, or else that of the kubeconfig's context. */
    @Parameter(property = "pintle.namespace")
    @Nullable
    String namespace;

    /** In place of KUBECONFIG and ~/.kube/config. */
    @Parameter(property = "pintle.kubeconfig")
    @Nullable
    File kubeconfig;

    /** The kubeconfig's context to use. */
    @Parameter(property = "pintle.kubeContext")
    @Nullable
    String kubeContext;

    @Override
    final Pintle.Builder configure(Pintle.Builder builder) {
        Optional.ofNullable(namespace).ifPresent(builder::namespace);
        Optional.ofNullable(kubeconfig).map(File::toPath).ifPresent(builder::kubeconfig);
        Optional.ofNullable(kubeContext).ifPresent(builder::kubeContext);
        return builder;
    }

    @Override
    List<ChartEntry> entries() throws IOException {
        List<ChartEntry> entries =
                allEntries().stream().filter(entry -> !entry.isLibrary()).toList();
        if (entries.stream().map(this::releaseOf).distinct().count() < entries.size()) {
            throw new GoalFailure("two charts would have one release name: give each <chart> its own <releaseName>");
        }
        return entries;
    }

    final String releaseOf(ChartEntry entry) {
        return entry.releaseName != null ? entry.releaseName : requireNonNullElseGet(releaseName, entry::chartName);
    }
}
