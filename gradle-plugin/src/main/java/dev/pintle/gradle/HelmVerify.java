package dev.pintle.gradle;

import dev.pintle.builds.ChartStep;
import dev.pintle.builds.VerifyStep;
import org.gradle.api.file.DirectoryProperty;
import org.gradle.api.file.FileCollection;
import org.gradle.api.tasks.InputFiles;
import org.gradle.api.tasks.Internal;
import org.gradle.api.tasks.PathSensitive;
import org.gradle.api.tasks.PathSensitivity;
import org.gradle.api.tasks.UntrackedTask;

/** Checks the signatures of each published chart or, with no registry, of each packaged one. */
@UntrackedTask(because = "The registry may have changed")
public abstract class HelmVerify extends HelmTask implements TrustSettings {
    /** Where the archives are. */
    @Internal
    public abstract DirectoryProperty getPackageDirectory();

    /** Makes the task that packages run first, if its archives are used. */
    @InputFiles
    @PathSensitive(PathSensitivity.RELATIVE)
    protected FileCollection getPackages() {
        return getRegistry().isPresent() || getSnapshotRegistry().isPresent()
                ? getLayout().files()
                : getLayout().files(getPackageDirectory());
    }

    @Override
    ChartStep step() {
        return new VerifyStep(
                Settings.path(getPackageDirectory()), Settings.registries(this, secrets()), Settings.signers(this));
    }
}
