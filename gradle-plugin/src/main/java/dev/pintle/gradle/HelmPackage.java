package dev.pintle.gradle;

import dev.pintle.builds.ChartStep;
import dev.pintle.builds.PackageStep;
import org.gradle.api.file.DirectoryProperty;
import org.gradle.api.tasks.OutputDirectory;
import org.gradle.work.DisableCachingByDefault;

/** Writes each chart as NAME-VERSION.tgz into the output directory, and signs it if there is a pgpKey. */
@DisableCachingByDefault(because = "It is quicker than a cache")
public abstract class HelmPackage extends HelmTask implements PgpSettings {
    /** By default {@code build/helm/packages}. */
    @OutputDirectory
    public abstract DirectoryProperty getOutputDirectory();

    @Override
    ChartStep step() {
        return new PackageStep(
                Settings.path(getOutputDirectory()),
                Settings.archiveTime(this),
                getPgpKey().getOrNull(),
                Settings.pathOrNull(getPgpSecretKeyring()),
                () -> secrets().passphrase(getPgpServerId().getOrNull()));
    }
}
