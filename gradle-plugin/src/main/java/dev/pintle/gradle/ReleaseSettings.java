package dev.pintle.gradle;

import org.gradle.api.provider.Property;
import org.gradle.api.tasks.Input;
import org.gradle.api.tasks.Optional;

/** Which release a chart is. */
public interface ReleaseSettings {
    /** For one chart. By default a release has its chart's name. */
    @Input
    @Optional
    Property<String> getReleaseName();

    /** By default {@code HELM_NAMESPACE}, or else, on a cluster, that of the kubeconfig's context. */
    @Input
    @Optional
    Property<String> getNamespace();
}
