package dev.pintle.maven;

import dev.pintle.library.Pintle;
import dev.pintle.maven.Failures.GoalFailure;
import dev.pintle.repository.OciManifest;
import dev.pintle.repository.Repositories;
import dev.pintle.repository.SignedVersionException;
import java.nio.file.Path;
import java.time.Clock;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;

/** Uploads what the package goal made to an OCI registry. */
@Mojo(name = "push", defaultPhase = LifecyclePhase.DEPLOY, threadSafe = true)
public final class PushMojo extends RegistryMojo {
    /** As --replace-signed: replaces the version even if it is signed and has other content. */
    @Parameter(property = "pintle.replaceSigned", defaultValue = "false")
    boolean replaceSigned;

    /** The local zone would otherwise change the manifest's digest. */
    @Override
    Pintle.Builder configure(Pintle.Builder builder) {
        return builder.clock(Clock.systemUTC());
    }

    @Override
    void run(Pintle pintle, ChartEntry entry) {
        if (registry == null) {
            throw new GoalFailure("set registry (-Dpintle.registry) to where the chart goes: oci://HOST/PATH");
        }
        OciManifest pushed = push(pintle.repositories(), packaged(entry), registry);
        getLog().info("Pushed " + pushed.reference() + " (" + pushed.digest() + ")");
    }

    private OciManifest push(Repositories repositories, Path archive, String remote) {
        try {
            return replaceSigned
                    ? repositories.pushReplacingSigned(archive, remote, accessTo(remote))
                    : repositories.push(archive, remote, accessTo(remote));
        } catch (SignedVersionException e) {
            throw new GoalFailure(e.getMessage() + "\nreplaceSigned (-Dpintle.replaceSigned) pushes it anyway");
        }
    }
}
