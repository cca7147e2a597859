package dev.pintle.builds;

import dev.pintle.builds.internal.ChartCopies;
import dev.pintle.chart.Chart;
import dev.pintle.chart.internal.load.ChartFile;
import dev.pintle.chart.internal.load.ChartFolderFiles;
import dev.pintle.chart.internal.load.ChartLoader;
import dev.pintle.chart.internal.load.ChartTree;
import dev.pintle.chart.internal.load.LoadedChart;
import dev.pintle.chart.internal.load.Metadata;
import dev.pintle.gotemplate.internal.budget.Budget;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.library.Pintle;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A chart as the build sees it, for the length of one step. It is read and edited only as far as the step needs. */
public final class BuildChart {
    private static final String SNAPSHOT = "(?i).*-SNAPSHOT(?:\\+.*)?";

    /** What all charts of a build share. */
    record Project(Path folder, List<Path> outputFolders, Map<String, String> environment, BuildLog log) {}

    final ChartSource source;
    final Project project;
    final BuildLog log;
    private final ChartEdits edits;
    private final ChartCopies copies;
    private @Nullable Metadata metadata;

    BuildChart(ChartSource source, ChartEdits edits, ChartCopies copies, Project project) {
        this.source = source;
        this.edits = edits;
        this.copies = copies;
        this.project = project;
        this.log = project.log();
    }

    String name() {
        return GoString.text(metadata().name());
    }

    String version() {
        return keepsOwnVersion() ? metadata().version() : edits.version();
    }

    boolean keepsOwnVersion() {
        return edits.keepChartVersion() && edits.chartVersion() == null;
    }

    String archiveName() {
        return name() + "-" + version() + ".tgz";
    }

    /** Such a chart only lends templates to others, so it has no manifests and no release. */
    boolean isLibrary() {
        return metadata().type().equals("library");
    }

    /** Whether its version is meant to be replaced by the next build. */
    boolean hasSnapshotVersion() {
        return version().matches(SNAPSHOT);
    }

    /** A chart that keeps its own version is no release while its project is not. */
    boolean isFromSnapshotBuild() {
        return hasSnapshotVersion() || edits.projectVersion().matches(SNAPSHOT);
    }

    private Metadata metadata() {
        if (metadata == null) {
            metadata = metadataOf(source.folder());
        }
        return metadata;
    }

    /** Chart.yaml alone, filled in, of this or another chart. */
    Metadata metadataOf(Path folder) {
        return Budget.run(() -> {
            String content = new ChartTree.Folder(folder).read(LoadedChart.METADATA);
            ChartFile file = new ChartFile(LoadedChart.METADATA, content, Instant.EPOCH);
            return ChartLoader.metadata(List.of(edits.fill(folder, file)), GoString.of(folder + "/"));
        });
    }

    /** The chart with its edits: the source if there are none, or else a copy without the ignored files. */
    Path editedFolder() throws IOException {
        List<String> warnings = new ArrayList<>();
        List<ChartFile> files = read(source.folder(), warnings);
        List<ChartValue> values = Stream.concat(
                        edits.chartValues().isEmpty() || isLibrary() ? Stream.empty() : edits.chartValues().stream(),
                        source.chartValues().stream())
                .toList();
        List<ChartFile> edited =
                Budget.run(() -> withValues(filled(source.folder(), withoutOutput(source.folder(), files)), values));
        if (edited.equals(files)) {
            return source.folder();
        }
        warnings.forEach(log::warn);
        return copies.write(source.folder(), edited);
    }

    /** Whether this or another chart has placeholders. */
    boolean hasPlaceholders(Path folder) {
        List<ChartFile> files = read(folder, new ArrayList<>());
        return !Budget.run(() -> filled(folder, files)).equals(files);
    }

    /** A copy of this or another chart, with only its placeholders filled in. */
    Path filledCopyOf(Path folder) throws IOException {
        List<ChartFile> files = withoutOutput(folder, read(folder, new ArrayList<>()));
        return copies.write(folder, Budget.run(() -> filled(folder, files)));
    }

    private static List<ChartFile> read(Path folder, List<String> warnings) {
        if (!Files.exists(folder.resolve(LoadedChart.METADATA))) {
            throw new BuildException(folder + " is no chart: it has no " + LoadedChart.METADATA);
        }
        return Budget.run(
                () -> ChartFolderFiles.read(folder, (message, position) -> warnings.add(GoString.text(message))));
    }

    /** A chart at the project's root would otherwise take in earlier packages, and manifests with their secrets. */
    private List<ChartFile> withoutOutput(Path folder, List<ChartFile> files) {
        List<Path> inside = project.outputFolders().stream()
                .filter(output -> output.startsWith(folder) && !output.equals(folder))
                .toList();
        return files.stream()
                .filter(file -> inside.stream()
                        .noneMatch(output ->
                                folder.resolve(GoString.text(file.name())).startsWith(output)))
                .toList();
    }

    private List<ChartFile> filled(Path folder, List<ChartFile> files) {
        return files.stream().map(file -> edits.fill(folder, file)).toList();
    }

    private List<ChartFile> withValues(List<ChartFile> files, List<ChartValue> values) {
        if (values.isEmpty()) {
            return files;
        }
        List<ChartFile> all = new ArrayList<>(files);
        if (all.stream().noneMatch(file -> file.name().equals(LoadedChart.VALUES))) {
            all.add(all.get(0).named(LoadedChart.VALUES).holding(""));
        }
        Path shown = source.folder().resolve(LoadedChart.VALUES);
        for (ChartValue value : values) {
            all.replaceAll(file -> file.name().equals(LoadedChart.VALUES)
                    ? file.holding(edits.set(shown, file.content(), value, log))
                    : file);
        }
        return all;
    }

    /** The chart as it is packaged: with its edits, and with the versions that this build gives it. */
    Chart load(Pintle pintle) throws IOException {
        Chart chart = pintle.charts().load(editedFolder()).requireDependencies().withVersion(version());
        return edits.appVersion() == null ? chart : chart.withAppVersion(edits.appVersion());
    }

    /** The archive that an earlier step made. */
    Path archiveIn(Path folder) {
        Path file = folder.resolve(archiveName());
        if (!Files.isRegularFile(file)) {
            throw new BuildException(file + " does not exist: package the chart first");
        }
        return file;
    }

    /** The text with the user's files in place of their copies. */
    String namingSources(String text) {
        return copies.namingSources(text);
    }
}
