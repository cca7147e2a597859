package dev.pintle.maven;

import dev.pintle.builds.ChartStep;
import dev.pintle.builds.OutputTimestamp;
import dev.pintle.builds.PackageStep;
import java.io.File;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/** Writes each chart as NAME-VERSION.tgz into the output directory, and signs it if there is a pgpKey. */
@Mojo(name = "package", defaultPhase = LifecyclePhase.PACKAGE, threadSafe = true)
public final class PackageMojo extends PintleMojo {
    /** Skips this goal. */
    @Parameter(property = "pintle.skipPackage", defaultValue = "false")
    boolean skipPackage;

    /** A part of the name or address on the PGP key that signs, or its fingerprint. */
    @Parameter(property = "pintle.pgpKey")
    @Nullable
    String pgpKey;

    /** The file with that key, from gpg --export-secret-keys. */
    @Parameter(property = "pintle.pgpSecretKeyring")
    @Nullable
    File pgpSecretKeyring;

    /** The server in settings.xml whose passphrase unlocks it, in place of PINTLE_PGP_PASSPHRASE. */
    @Parameter(property = "pintle.pgpServerId")
    @Nullable
    String pgpServerId;

    @Override
    boolean isSkipped() {
        return skipPackage;
    }

    @Override
    ChartStep step() {
        return new PackageStep(
                outputDirectory.toPath(),
                OutputTimestamp.parse(outputTimestamp),
                pgpKey,
                Parameters.path(pgpSecretKeyring),
                () -> settings().passphrase(pgpServerId));
    }
}
