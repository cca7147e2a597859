package dev.pintle.gradle;

import dev.pintle.builds.ChartStep;
import dev.pintle.builds.CosignSigning;
import dev.pintle.builds.PushStep;
import org.gradle.api.file.DirectoryProperty;
import org.gradle.api.file.FileCollection;
import org.gradle.api.provider.Property;
import org.gradle.api.tasks.InputFiles;
import org.gradle.api.tasks.Internal;
import org.gradle.api.tasks.PathSensitive;
import org.gradle.api.tasks.PathSensitivity;
import org.gradle.api.tasks.UntrackedTask;
import org.gradle.api.tasks.options.Option;

/** Publishes the packaged charts, and signs them with cosign if asked to. */
@UntrackedTask(because = "The registry may have changed")
public abstract class HelmPush extends HelmTask implements RegistrySettings, CosignSettings {
    /** Where the archives are. */
    @Internal
    public abstract DirectoryProperty getPackageDirectory();

    /** Replaces a release even if it is signed and has other content. */
    @Internal
    @Option(option = "replace-signed", description = "Replaces a release even if it is signed")
    public abstract Property<Boolean> getReplaceSigned();

    /** Makes the task that packages run first. */
    @InputFiles
    @PathSensitive(PathSensitivity.RELATIVE)
    protected FileCollection getPackages() {
        return getLayout().files(getPackageDirectory());
    }

    @Override
    ChartStep step() {
        return new PushStep(
                Settings.path(getPackageDirectory()),
                Settings.registries(this, secrets()),
                getReplaceSigned().get(),
                new CosignSigning(
                        Settings.pathOrNull(getCosignKey()),
                        () -> secrets().passphrase(getCosignServerId().getOrNull()),
                        getKeyless().get(),
                        getFulcioUrl().getOrNull(),
                        getRekorUrl().getOrNull(),
                        Settings.pathOrNull(getTrustedRoot())));
    }
}
