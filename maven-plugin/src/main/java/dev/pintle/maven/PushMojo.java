package dev.pintle.maven;

import dev.pintle.builds.ChartStep;
import dev.pintle.builds.CosignSigning;
import dev.pintle.builds.PushStep;
import java.io.File;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/** Publishes what the package goal made, and signs it with cosign if asked to. */
@Mojo(name = "push", defaultPhase = LifecyclePhase.DEPLOY, threadSafe = true)
public final class PushMojo extends RegistryMojo {
    /** Skips this goal. */
    @Parameter(property = "pintle.skipPush", defaultValue = "false")
    boolean skipPush;

    /** As --replace-signed: replaces a release even if it is signed and has other content. */
    @Parameter(property = "pintle.replaceSigned", defaultValue = "false")
    boolean replaceSigned;

    /** The private cosign key that signs. */
    @Parameter(property = "pintle.cosignKey")
    @Nullable
    File cosignKey;

    /** The server in settings.xml whose passphrase unlocks it, in place of COSIGN_PASSWORD. */
    @Parameter(property = "pintle.cosignServerId")
    @Nullable
    String cosignServerId;

    /** Signs with no key, as the holder of SIGSTORE_ID_TOKEN or of GitHub Actions' token. */
    @Parameter(property = "pintle.keyless", defaultValue = "false")
    boolean keyless;

    /** For keyless: a certificate authority other than the public one. */
    @Parameter(property = "pintle.fulcioUrl")
    @Nullable
    String fulcioUrl;

    /** For keyless: a log other than the public one. */
    @Parameter(property = "pintle.rekorUrl")
    @Nullable
    String rekorUrl;

    @Override
    boolean isSkipped() {
        return skipPush;
    }

    @Override
    ChartStep step() {
        return new PushStep(
                outputDirectory.toPath(),
                registries(),
                replaceSigned,
                new CosignSigning(
                        Parameters.path(cosignKey),
                        () -> settings().passphrase(cosignServerId),
                        keyless,
                        fulcioUrl,
                        rekorUrl,
                        Parameters.path(trustedRoot)));
    }
}
