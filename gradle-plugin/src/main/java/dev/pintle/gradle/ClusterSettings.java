package dev.pintle.gradle;

import org.gradle.api.file.RegularFileProperty;
import org.gradle.api.provider.Property;
import org.gradle.api.tasks.Internal;

/** Which cluster a task talks to. */
public interface ClusterSettings {
    /** In place of {@code KUBECONFIG} and {@code ~/.kube/config}. */
    @Internal
    RegularFileProperty getKubeconfig();

    /** The kubeconfig's context to use. */
    @Internal
    Property<String> getKubeContext();
}
