package dev.pintle.maven;

import dev.pintle.builds.ReleaseOptions;
import java.io.File;
import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/** A goal that treats each chart as a release. Its chart may come from a registry, and a class has only one parent. */
abstract class ReleaseMojo extends RegistryMojo {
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

    final ReleaseOptions release() {
        return new ReleaseOptions(releaseName, namespace, Parameters.path(kubeconfig), kubeContext);
    }
}
