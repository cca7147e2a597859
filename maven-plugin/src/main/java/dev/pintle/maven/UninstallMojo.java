package dev.pintle.maven;

import dev.pintle.builds.ChartStep;
import dev.pintle.builds.UninstallStep;
import java.time.Duration;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;

/** Removes each release, the last first. One that does not exist is no error. */
@Mojo(name = "uninstall", defaultPhase = LifecyclePhase.POST_INTEGRATION_TEST, threadSafe = true)
public final class UninstallMojo extends ReleaseMojo {
    /** Skips this goal. */
    @Parameter(property = "pintle.skipUninstall", defaultValue = "false")
    boolean skipUninstall;

    /** Waits until the objects are gone. */
    @Parameter(property = "pintle.wait", defaultValue = "true")
    boolean wait;

    /** For each hook and each wait. */
    @Parameter(property = "pintle.timeoutSeconds", defaultValue = "300")
    long timeoutSeconds;

    @Override
    boolean isSkipped() {
        return skipUninstall;
    }

    @Override
    ChartStep step() {
        return new UninstallStep(release(), wait, Duration.ofSeconds(timeoutSeconds));
    }
}
