package dev.pintle.maven;

import dev.pintle.builds.ChartStep;
import dev.pintle.builds.VerifyStep;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;

/** Checks the signatures of each published chart or, with no registry, of what the package goal made. */
@Mojo(name = "verify", defaultPhase = LifecyclePhase.DEPLOY, threadSafe = true)
public final class VerifyMojo extends RegistryMojo {
    /** Skips this goal. */
    @Parameter(property = "pintle.skipVerify", defaultValue = "false")
    boolean skipVerify;

    @Override
    boolean isSkipped() {
        return skipVerify;
    }

    @Override
    ChartStep step() {
        return new VerifyStep(outputDirectory.toPath(), registries(), signers());
    }
}
