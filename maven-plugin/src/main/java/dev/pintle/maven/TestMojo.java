package dev.pintle.maven;

import dev.pintle.library.Pintle;
import dev.pintle.maven.Failures.GoalFailure;
import dev.pintle.release.TestRun;
import java.time.Duration;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;

/** Runs the test hooks of each release, and shows their logs. */
@Mojo(name = "test", defaultPhase = LifecyclePhase.INTEGRATION_TEST, threadSafe = true)
public final class TestMojo extends ReleaseMojo {
    /** Skips this goal along with the project's other tests. */
    @Parameter(property = "skipTests", defaultValue = "false")
    boolean skipTests;

    /** For each test. */
    @Parameter(property = "pintle.timeoutSeconds", defaultValue = "300")
    long timeoutSeconds;

    @Override
    boolean isSkipped() {
        return skip || skipTests;
    }

    @Override
    void run(Pintle pintle, ChartEntry entry) {
        String name = releaseOf(entry);
        TestRun.Result result = pintle.releases()
                .test(TestRun.of(name)
                        .timeout(Duration.ofSeconds(timeoutSeconds))
                        .logs(true));
        result.logs().forEach(new EventLog(getLog())::show);
        if (result.failure().isPresent()) {
            throw new GoalFailure(
                    "the tests of " + name + " failed: " + result.failure().get());
        }
        getLog().info("Tested " + name);
    }
}
