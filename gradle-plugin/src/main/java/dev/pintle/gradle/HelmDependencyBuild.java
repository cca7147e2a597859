package dev.pintle.gradle;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pintle.builds.ChartSource;
import dev.pintle.builds.ChartStep;
import dev.pintle.builds.DependencyStep;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.gradle.api.Task;
import org.gradle.api.file.FileCollection;
import org.gradle.api.file.RegularFileProperty;
import org.gradle.api.provider.Property;
import org.gradle.api.specs.Spec;
import org.gradle.api.tasks.Input;
import org.gradle.api.tasks.LocalState;
import org.gradle.api.tasks.OutputFile;
import org.gradle.api.tasks.TaskAction;
import org.gradle.work.DisableCachingByDefault;

/** Fills each chart's charts/ from its Chart.lock, or from Chart.yaml if there is no lock yet. */
@DisableCachingByDefault(because = "It writes into the charts")
public abstract class HelmDependencyBuild extends HelmTask implements TrustSettings {
    private static final List<String> WRITTEN = List.of("**/charts/*.tgz", "**/Chart.lock", "**/requirements.lock");
    private static final List<String> DECLARING = List.of("**/Chart.yaml", "**/requirements.yaml");

    /** Whether {@code file://} dependencies and unpacked subcharts get their own first. */
    @Input
    public abstract Property<Boolean> getRecursive();

    /** Takes only dependencies with the signature that pgpKeyring, cosignPublicKey or certificateIdentity asks for. */
    @Input
    public abstract Property<Boolean> getVerifyDependencies();

    /** Says what the last run left in the charts. Those files are not declared as outputs, since they lie among the sources. */
    @OutputFile
    public abstract RegularFileProperty getStateFile();

    /** Where it writes. Otherwise Gradle would give later tasks the listing that it made before this one ran. */
    @LocalState
    protected List<File> getWrittenPaths() {
        return ChartSource.findIn(Settings.path(getChartDirectory())).stream()
                .flatMap(chart ->
                        Stream.of("charts", "Chart.lock", "requirements.lock").map(chart.folder()::resolve))
                .map(Path::toFile)
                .toList();
    }

    @Override
    protected FileCollection getChartFiles() {
        return matching(DECLARING);
    }

    @Override
    ChartStep step() {
        return new DependencyStep(
                Settings.registries(this, secrets()),
                getRecursive().get(),
                Settings.archiveTime(this),
                getVerifyDependencies().get() ? Optional.of(Settings.signers(this)) : Optional.empty());
    }

    @Override
    @TaskAction
    public void run() {
        super.run();
        try {
            Files.writeString(Settings.path(getStateFile()), state());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private FileCollection matching(List<String> patterns) {
        return getChartDirectory().getAsFileTree().matching(files -> files.include(patterns));
    }

    private String state() {
        return Settings.paths(matching(WRITTEN)).stream()
                .sorted()
                .map(file -> Settings.digest(Settings.read(file)) + " " + file + "\n")
                .collect(Collectors.joining());
    }

    /** Holds while the archives and locks are as they were left, and nothing that Gradle does not watch can matter. */
    static final class NothingToFetch implements Spec<Task> {
        @Override
        public boolean isSatisfiedBy(Task given) {
            HelmDependencyBuild task = (HelmDependencyBuild) given;
            Path stateFile = Settings.path(task.getStateFile());
            return !task.getVerifyDependencies().get()
                    && Settings.paths(task.getChartFiles()).stream()
                            .noneMatch(file -> new String(Settings.read(file), UTF_8)
                                    .replace("\0", "")
                                    .contains("file://"))
                    && Files.exists(stateFile)
                    && new String(Settings.read(stateFile), UTF_8).equals(task.state());
        }
    }
}
