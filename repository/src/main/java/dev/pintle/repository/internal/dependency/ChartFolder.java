package dev.pintle.repository.internal.dependency;

import static java.util.Objects.requireNonNullElse;

import dev.pintle.chart.internal.files.Folders;
import dev.pintle.chart.internal.load.ChartLoader;
import dev.pintle.chart.internal.load.Dependency;
import dev.pintle.chart.internal.load.LoadedChart;
import dev.pintle.chart.internal.load.Lock;
import dev.pintle.chart.internal.report.Failure;
import dev.pintle.chart.internal.report.Warnings;
import dev.pintle.chart.internal.yaml.Yaml;
import dev.pintle.gotemplate.internal.budget.Budget;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.support.internal.process.LocalFiles;
import dev.pintle.support.internal.report.OperationFailure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** An unpacked chart whose dependencies are being worked on. The strings in its {@link Dependency}s are Go's. */
public record ChartFolder(Path path, LoadedChart chart) {
    public static final String FILE_SCHEME = "file://";

    static ChartFolder load(Path path) {
        if (!Files.isDirectory(path)) {
            throw new OperationFailure(
                    Files.exists(path)
                            ? "only unpacked charts can be updated"
                            : "could not find " + path + ": no such file or directory");
        }
        return new ChartFolder(path, loadChart(path));
    }

    /** As {@link #load}, but a lock that does not parse, as after a merge conflict, counts as none. */
    static ChartFolder loadDespiteBrokenLock(Path path) {
        try {
            return load(path);
        } catch (Failure perhapsOfTheLock) {
            return new ChartFolder(path, Budget.run(() -> ChartLoader.loadWithoutLock(path, Warnings.IGNORED)));
        }
    }

    public static LoadedChart loadChart(Path path) {
        return Budget.run(() -> ChartLoader.load(path, Warnings.IGNORED));
    }

    List<Dependency> declared() {
        return requireNonNullElse(chart.metadata().dependencies(), List.of());
    }

    boolean isV1() {
        return chart.metadata().apiVersion().equals("v1");
    }

    Path charts() {
        return path.resolve("charts");
    }

    Path lockFile() {
        return path.resolve(isV1() ? "requirements.lock" : "Chart.lock");
    }

    /** The lock files that exist. If there are two, loading takes {@code requirements.lock}, whatever the apiVersion. */
    List<Path> lockFiles() {
        return Stream.of("Chart.lock", "requirements.lock")
                .map(path::resolve)
                .filter(Files::exists)
                .toList();
    }

    /** A warning's text if a file on disk still names a locked dependency, as under a misspelt key or in a file that is ignored. */
    Optional<String> unreadDeclaration() {
        Lock lock = chart.lock();
        List<Dependency> locked = lock == null ? List.of() : requireNonNullElse(lock.dependencies(), List.of());
        for (String file : List.of(LoadedChart.METADATA, "requirements.yaml")) {
            String text = textOf(path.resolve(file));
            for (Dependency dependency : locked) {
                // Not at the start of a line, where the name is the chart's own.
                String item = "(?m)^[^#\\n]*[-{, ][\"']?name[\"']?: *[\"']?" + Pattern.quote(dependency.name())
                        + "(?![\\w.-])";
                if (text.contains("repository")
                        && Pattern.compile(item).matcher(text).find()) {
                    return Optional.of(
                            file + " seems to name " + GoString.text(dependency.name()) + " as a dependency");
                }
            }
        }
        return Optional.empty();
    }

    private static String textOf(Path file) {
        try {
            return Files.isRegularFile(file) ? Yaml.fromUtf16(GoString.of(Files.readAllBytes(file))) : "";
        } catch (IOException e) {
            throw Failure.reading(file, e);
        }
    }

    /** The folder of a {@code file://} or unpacked dependency, or empty for one that is downloaded. */
    Optional<Path> folderOf(Dependency dependency) {
        String repository = GoString.text(dependency.repository());
        if (!repository.isEmpty() && !repository.startsWith(FILE_SCHEME)) {
            return Optional.empty();
        }
        Path folder = (repository.isEmpty()
                        ? LocalFiles.resolve(charts(), GoString.text(dependency.name()))
                        : LocalFiles.resolve(path, repository.substring(FILE_SCHEME.length())))
                .normalize();
        if (!Files.isDirectory(folder)) {
            throw new OperationFailure("directory " + folder + " not found");
        }
        return Optional.of(folder);
    }

    /** What is in a chart's {@code charts/}, by name. */
    public static List<Path> subchartFiles(Path chart) {
        Path charts = chart.resolve("charts");
        return Files.isDirectory(charts) ? Folders.children(charts) : List.of();
    }
}
