package dev.pintle.gradle;

import org.gradle.api.provider.Property;

/** The block {@code helm { }}. Each task starts from the settings here that it has too. */
public interface HelmExtension
        extends ChartSettings,
                ReleaseSettings,
                ClusterSettings,
                ValuesSettings,
                CapabilitySettings,
                TrustSettings,
                PgpSettings,
                CosignSettings,
                RolloutSettings {
    /** Whether the tasks that read a chart run {@code helmDependencyBuild} first. */
    Property<Boolean> getBuildDependencies();
}
