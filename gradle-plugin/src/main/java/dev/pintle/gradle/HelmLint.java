package dev.pintle.gradle;

import dev.pintle.builds.ChartStep;
import dev.pintle.builds.LintStep;
import org.gradle.api.provider.Property;
import org.gradle.api.tasks.Input;
import org.gradle.work.DisableCachingByDefault;

/** Checks each chart, as {@code helm lint} does. */
@DisableCachingByDefault(because = "It is quicker than a cache")
public abstract class HelmLint extends RenderTask implements CapabilitySettings {
    /** Fails on lint's warnings too. */
    @Input
    public abstract Property<Boolean> getStrict();

    @Override
    ChartStep step() {
        return new LintStep(
                release(), values(), getKubeVersion().getOrNull(), getStrict().get());
    }
}
