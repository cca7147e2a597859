package dev.pintle.maven;

import dev.pintle.library.Pintle;
import dev.pintle.maven.Failures.GoalFailure;
import dev.pintle.repository.OciManifest;
import java.time.Clock;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;

/** Uploads what the package goal made to an OCI registry. */
@Mojo(name = "push", defaultPhase = LifecyclePhase.DEPLOY, threadSafe = true)
public final class PushMojo extends RegistryMojo {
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
        OciManifest pushed = pintle.repositories().push(packaged(entry), registry, accessTo(registry));
        getLog().info("Pushed " + pushed.reference() + " (" + pushed.digest() + ")");
    }
}
