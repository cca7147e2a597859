package dev.pintle.maven;

import dev.pintle.builds.ChartStep;
import dev.pintle.builds.ReleaseTestStep;
import java.time.Duration;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;

/** Runs the test hooks of each release, and shows their logs. */
@Mojo(name = "test", defaultPhase = LifecyclePhase.INTEGRATION_TEST, threadSafe = true)
public final class TestMojo extends ReleaseMojo {
    /** Skips this goal. */
    @Parameter(property = "pintle.skipTest", defaultValue = "false")
    boolean skipTest;

    /** Skips this goal along with the project's other tests. */
    @Parameter(property = "skipTests", defaultValue = "false")
    boolean skipTests;

    /** The same as skipTests. */
    @Parameter(property = "maven.test.skip", defaultValue = "false")
    boolean skipAllTests;

    /** For each test. */
    @Parameter(property = "pintle.timeoutSeconds", defaultValue = "300")
    long timeoutSeconds;

    @Override
    boolean isSkipped() {
        return skipTest || skipTests || skipAllTests;
    }

    @Override
    ChartStep step() {
        return new ReleaseTestStep(release(), Duration.ofSeconds(timeoutSeconds));
    }
}
