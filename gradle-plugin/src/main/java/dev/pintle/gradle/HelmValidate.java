package dev.pintle.gradle;

import dev.pintle.builds.ChartStep;
import dev.pintle.builds.ValidateStep;
import org.gradle.api.file.ConfigurableFileCollection;
import org.gradle.api.provider.ListProperty;
import org.gradle.api.provider.Property;
import org.gradle.api.tasks.Input;
import org.gradle.api.tasks.InputFiles;
import org.gradle.api.tasks.PathSensitive;
import org.gradle.api.tasks.PathSensitivity;
import org.gradle.work.DisableCachingByDefault;

/** Checks each chart's objects against the schemas of Kubernetes, with no cluster. */
@DisableCachingByDefault(because = "It is quicker than a cache")
public abstract class HelmValidate extends RenderTask implements CapabilitySettings {
    /** More API versions for templates to see. */
    @Input
    public abstract ListProperty<String> getApiVersions();

    /** Files or folders with the CRDs of the custom resources in the chart. */
    @InputFiles
    @PathSensitive(PathSensitivity.RELATIVE)
    public abstract ConfigurableFileCollection getCrds();

    /** Renders once with each file in the chart's ci/ that ends in -values.yaml. */
    @Input
    public abstract Property<Boolean> getCiValues();

    @Override
    ChartStep step() {
        return new ValidateStep(
                release(),
                values(),
                getKubeVersion().getOrNull(),
                getApiVersions().get(),
                Settings.paths(getCrds()),
                getCiValues().get());
    }
}
