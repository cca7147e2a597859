package dev.pintle.gradle;

import dev.pintle.builds.PackagedCharts;
import dev.pintle.builds.RolloutOptions;
import org.gradle.api.file.DirectoryProperty;
import org.gradle.api.file.FileCollection;
import org.gradle.api.tasks.InputFiles;
import org.gradle.api.tasks.Internal;
import org.gradle.api.tasks.PathSensitive;
import org.gradle.api.tasks.PathSensitivity;
import org.gradle.api.tasks.UntrackedTask;

/** What an upgrade and its plan share. */
@UntrackedTask(because = "The cluster may have changed")
public abstract class RolloutTask extends RenderTask implements ClusterSettings, TrustSettings, RolloutSettings {
    /** Where the archives are. */
    @Internal
    public abstract DirectoryProperty getPackageDirectory();

    /** Makes the task that packages run first, if its archives are used. */
    @InputFiles
    @PathSensitive(PathSensitivity.RELATIVE)
    protected FileCollection getPackages() {
        return getFromRegistry().get() ? getLayout().files() : getLayout().files(getPackageDirectory());
    }

    final RolloutOptions rollout() {
        return new RolloutOptions(
                new PackagedCharts(
                        Settings.path(getPackageDirectory()),
                        getFromRegistry().get(),
                        Settings.registries(this, secrets()),
                        Settings.signers(this)),
                values(),
                getCreateNamespace().get(),
                getDeleteData().get(),
                getSkipPreflight().get(),
                getRecreateImmutable().get());
    }
}
