package dev.pintle.gradle;

import dev.pintle.builds.ChartStep;
import dev.pintle.builds.TemplateStep;
import org.gradle.api.file.DirectoryProperty;
import org.gradle.api.provider.ListProperty;
import org.gradle.api.provider.Property;
import org.gradle.api.tasks.Input;
import org.gradle.api.tasks.OutputDirectory;
import org.gradle.work.DisableCachingByDefault;

/** Renders each chart, without a cluster, into RELEASE.yaml in the output directory. */
@DisableCachingByDefault(because = "Manifests may hold secrets")
public abstract class HelmTemplate extends RenderTask implements CapabilitySettings {
    /** More API versions for templates to see. */
    @Input
    public abstract ListProperty<String> getApiVersions();

    /** Whether the files in crds/ are written too. */
    @Input
    public abstract Property<Boolean> getIncludeCrds();

    /** By default {@code build/helm/manifests}. */
    @OutputDirectory
    public abstract DirectoryProperty getOutputDirectory();

    @Override
    ChartStep step() {
        return new TemplateStep(
                release(),
                values(),
                getKubeVersion().getOrNull(),
                getApiVersions().get(),
                getIncludeCrds().get(),
                Settings.path(getOutputDirectory()));
    }
}
