package dev.pintle.builds;

import dev.pintle.library.Pintle;
import dev.pintle.release.TestRun;
import java.time.Duration;

/**
 * Runs the test hooks of each release, and shows their logs.
 *
 * @param timeout for each test
 */
public record ReleaseTestStep(ReleaseOptions release, Duration timeout) implements ReleaseStep {
    @Override
    public void run(Pintle pintle, BuildChart chart) {
        String name = release.nameOf(chart);
        TestRun.Result result =
                pintle.releases().test(TestRun.of(name).timeout(timeout).logs(true));
        result.logs().forEach(new EventLog(chart.log)::show);
        if (result.failure().isPresent()) {
            throw new BuildException(
                    "the tests of " + name + " failed: " + result.failure().get());
        }
        chart.log.info("Tested " + name);
    }
}
