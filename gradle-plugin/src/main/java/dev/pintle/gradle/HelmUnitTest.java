package dev.pintle.gradle;

import dev.pintle.builds.ChartStep;
import dev.pintle.builds.UnitTestStep;
import org.gradle.api.file.DirectoryProperty;
import org.gradle.api.provider.ListProperty;
import org.gradle.api.provider.Property;
import org.gradle.api.tasks.Input;
import org.gradle.api.tasks.OutputDirectory;
import org.gradle.api.tasks.options.Option;
import org.gradle.work.DisableCachingByDefault;

/** Runs each chart's helm-unittest suites, with no cluster. */
@DisableCachingByDefault(because = "It may write snapshots beside the suites")
public abstract class HelmUnitTest extends HelmTask {
    /** Patterns of suite files, from the chart's folder. By default, the files in tests/ that end in _test.yaml. */
    @Input
    public abstract ListProperty<String> getSuites();

    /** Replaces the snapshots that differ, and removes those that no test has. */
    @Input
    @Option(option = "update-snapshots", description = "Replaces the snapshots that differ")
    public abstract Property<Boolean> getUpdateSnapshots();

    /** Lets the build go on after a test has failed. */
    @Input
    public abstract Property<Boolean> getIgnoreFailures();

    /** For the JUnit reports. By default {@code build/test-results/TASK}. */
    @OutputDirectory
    public abstract DirectoryProperty getReportsDirectory();

    @Override
    ChartStep step() {
        return new UnitTestStep(
                getSuites().get(),
                getUpdateSnapshots().get(),
                Settings.path(getReportsDirectory()),
                getIgnoreFailures().get());
    }
}
