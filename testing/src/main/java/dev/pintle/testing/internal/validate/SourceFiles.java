package dev.pintle.testing.internal.validate;

import dev.pintle.chart.Location;
import dev.pintle.chart.internal.load.ChartTree;
import dev.pintle.chart.internal.load.LoadedChart;
import dev.pintle.chart.internal.report.Failure;
import dev.pintle.chart.internal.values.ValuesFile;
import dev.pintle.chart.internal.yaml.Yaml;
import dev.pintle.gotemplate.internal.budget.Budget;
import dev.pintle.gotemplate.internal.budget.LimitExceeded;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.value.Dict;
import dev.pintle.gotemplate.internal.value.GoError;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Turns the names in locations into paths from the working folder, which an editor or GitHub can open. Its texts are
 * Java strings.
 */
public final class SourceFiles {
    private static final Pattern TEMPLATE_NAME =
            Pattern.compile("[^/]++((?:/charts/[^/]++)*+)/((?:templates|crds)/.+)");

    private final Path workingFolder;
    private final @Nullable Path chart;
    private final Map<String, String> resolved = new HashMap<>();

    /** The chart is null if it is not on this machine. */
    public SourceFiles(Path workingFolder, @Nullable Path chart) {
        this.workingFolder = workingFolder.toAbsolutePath().normalize();
        this.chart = chart == null ? null : this.workingFolder.resolve(chart).normalize();
    }

    /** A template in an archive keeps its name. */
    public Location resolve(Location location) {
        return new Location(
                resolved.computeIfAbsent(location.file(), this::pathOf), location.line(), location.column());
    }

    /** The first of these that is a file, or else Chart.yaml or the archive. An annotation has to be on a file. */
    public Optional<Location> anchor(List<Location> candidates) {
        return candidates.stream()
                .filter(location -> isFile(location.file()))
                .findFirst()
                .or(() -> Optional.ofNullable(chart)
                        .map(path -> Files.isDirectory(path) ? path.resolve(LoadedChart.METADATA) : path)
                        .filter(Files::isRegularFile)
                        .map(file -> new Location(shown(file), 0, 0)));
    }

    /** For a file that is named from the chart's top. */
    public Optional<Location> inChart(String name) {
        return Optional.ofNullable(chart).map(folder -> resolve(new Location(folder + "/" + name, 0, 0)));
    }

    private boolean isFile(String name) {
        try {
            return Files.isRegularFile(workingFolder.resolve(name));
        } catch (InvalidPathException e) {
            return false;
        }
    }

    private String pathOf(String name) {
        try {
            return templateFile(name)
                    .map(this::shown)
                    .orElseGet(() ->
                            isFile(name) || Path.of(name).isAbsolute() ? shown(workingFolder.resolve(name)) : name);
        } catch (InvalidPathException e) {
            return name;
        }
    }

    private String shown(Path file) {
        Path path = file.normalize();
        return (path.startsWith(workingFolder) ? workingFolder.relativize(path) : path)
                .toString()
                .replace(path.getFileSystem().getSeparator(), "/");
    }

    /** A template's name has the names or aliases of its charts in it, which need not be those of their folders. */
    private Optional<Path> templateFile(String name) {
        Matcher parts = TEMPLATE_NAME.matcher(name);
        if (!parts.matches()) {
            return Optional.empty();
        }
        Optional<Path> folder = Optional.ofNullable(chart);
        List<String> subcharts = List.of(parts.group(1).split("/charts/", -1));
        for (String subchart : subcharts.subList(1, subcharts.size())) {
            folder = folder.flatMap(parent -> subchartFolder(parent, GoString.of(subchart)));
        }
        return folder.map(own -> own.resolve(parts.group(2))).filter(Files::isRegularFile);
    }

    private static Optional<Path> subchartFolder(Path parent, String nameOrAlias) {
        String name = Stream.of(LoadedChart.METADATA, "requirements.yaml")
                .flatMap(file -> Trees.items(read(parent, file), "dependencies").stream())
                .filter(dependency -> Trees.text(dependency, "alias").equals(nameOrAlias))
                .map(dependency -> Trees.text(dependency, "name"))
                .findFirst()
                .orElse(nameOrAlias);
        try (Stream<Path> folders = Files.list(parent.resolve("charts"))) {
            return folders.sorted()
                    .filter(folder -> Trees.text(read(folder, LoadedChart.METADATA), "name")
                            .equals(name))
                    .findFirst();
        } catch (IOException | UncheckedIOException e) {
            return Optional.empty();
        }
    }

    private static Dict read(Path folder, String file) {
        try {
            return Budget.run(() -> Trees.map(Yaml.read(ValuesFile.toUtf8(new ChartTree.Folder(folder).read(file)))));
        } catch (Failure | GoError | LimitExceeded e) {
            return new Dict();
        }
    }
}
