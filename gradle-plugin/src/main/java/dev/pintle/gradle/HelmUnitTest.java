package dev.pintle.gradle;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pintle.builds.ChartStep;
import dev.pintle.builds.UnitTestStep;
import java.io.File;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.gradle.api.Task;
import org.gradle.api.file.DirectoryProperty;
import org.gradle.api.provider.ListProperty;
import org.gradle.api.provider.Property;
import org.gradle.api.specs.Spec;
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

    /** Holds unless a pattern, or a path in a YAML file, leads out of the charts to a file that Gradle does not watch. */
    static final class ReadsOnlyTheCharts implements Spec<Task> {
        private static final Pattern UPWARD_PATH = Pattern.compile("(?:\\.\\./)++");

        @Override
        public boolean isSatisfiedBy(Task given) {
            HelmUnitTest task = (HelmUnitTest) given;
            Path charts = Settings.path(task.getChartDirectory());
            return task.getSuites().get().stream().noneMatch(ReadsOnlyTheCharts::leavesChart)
                    && Settings.paths(task.getChartFiles()).stream()
                            .filter(file -> file.toString().matches(".*\\.ya?ml"))
                            .noneMatch(file -> pointsOutOf(charts, file));
        }

        private static boolean leavesChart(String pattern) {
            return pattern.contains("..") || new File(pattern).isAbsolute();
        }

        private static boolean pointsOutOf(Path charts, Path file) {
            String text = new String(Settings.read(file), UTF_8).replace("\0", "");
            return UPWARD_PATH
                    .matcher(text)
                    .results()
                    .map(up -> file.resolveSibling(up.group()).normalize())
                    .anyMatch(folder -> !folder.startsWith(charts));
        }
    }
}
