package dev.pintle.maven;

import dev.pintle.builds.ChartStep;
import dev.pintle.builds.UnitTestStep;
import java.io.File;
import java.util.List;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;

/** Runs each chart's helm-unittest suites, with no cluster. */
@Mojo(name = "unittest", defaultPhase = LifecyclePhase.TEST, threadSafe = true)
@SuppressWarnings("NullAway.Init") // Maven sets the fields.
public final class UnittestMojo extends PintleMojo {
    /** Skips this goal. */
    @Parameter(property = "pintle.skipUnittest", defaultValue = "false")
    boolean skipUnittest;

    /** Skips this goal along with the project's other tests. */
    @Parameter(property = "skipTests", defaultValue = "false")
    boolean skipTests;

    /** The same as skipTests. */
    @Parameter(property = "maven.test.skip", defaultValue = "false")
    boolean skipAllTests;

    /** Lets the build go on after a test has failed. */
    @Parameter(property = "maven.test.failure.ignore", defaultValue = "false")
    boolean testFailureIgnore;

    /** Patterns of suite files, from the chart's folder. By default, the files in tests/ that end in _test.yaml. */
    @Parameter(property = "pintle.suites")
    List<String> suites = List.of();

    /** Replaces the snapshots that differ, and removes those that no test has. */
    @Parameter(property = "pintle.updateSnapshots", defaultValue = "false")
    boolean updateSnapshots;

    /** Where the JUnit reports go. */
    @Parameter(property = "pintle.reportsDirectory", defaultValue = "${project.build.directory}/surefire-reports")
    File reportsDirectory;

    @Override
    boolean isSkipped() {
        return skipUnittest || skipTests || skipAllTests;
    }

    @Override
    ChartStep step() {
        return new UnitTestStep(
                Parameters.texts(suites), updateSnapshots, reportsDirectory.toPath(), testFailureIgnore);
    }
}
