package dev.pintle.gradle;

import org.gradle.api.provider.Property;
import org.gradle.api.tasks.Input;
import org.gradle.api.tasks.Optional;

/** What templates see of Kubernetes when there is no cluster. */
public interface CapabilitySettings {
    /** The version of Kubernetes. */
    @Input
    @Optional
    Property<String> getKubeVersion();
}
