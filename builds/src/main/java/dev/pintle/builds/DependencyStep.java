package dev.pintle.builds;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.pintle.builds.internal.ChartCopies;
import dev.pintle.chart.internal.files.AtomicFiles;
import dev.pintle.chart.internal.load.ChartTree;
import dev.pintle.chart.internal.load.Dependency;
import dev.pintle.chart.internal.load.LoadedChart;
import dev.pintle.chart.internal.values.ValuesFile;
import dev.pintle.chart.internal.yaml.Yaml;
import dev.pintle.gotemplate.internal.budget.Budget;
import dev.pintle.gotemplate.internal.json.JsonWriter;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.value.Dict;
import dev.pintle.library.Pintle;
import dev.pintle.repository.DependencyRequest;
import dev.pintle.repository.internal.dependency.ChartFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Fills each chart's charts/ from its lock, or from Chart.yaml if there is no lock yet.
 *
 * @param recursive whether {@code file://} dependencies and unpacked subcharts get their own first
 * @param signers who must have signed the dependencies, if they are to be verified
 */
public record DependencyStep(
        Registries registries, boolean recursive, Optional<Instant> archiveTime, Optional<TrustedSigners> signers)
        implements ChartStep {
    private static final String FILE_SCHEME = "file://";
    private static final List<String> LOCKS = List.of("Chart.lock", "requirements.lock");

    @Override
    public void run(Pintle pintle, BuildChart chart) throws IOException {
        if (registries.releases().serverId() != null && registries.releases().url() == null) {
            chart.log.warn("serverId is not used, since no registry says which host its login is for");
        }
        signers.ifPresent(trusted -> trusted.require("verifyDependencies"));
        Path source = chart.source.folder();
        Set<Path> folders = new LinkedHashSet<>();
        collectLocalCharts(chart, source, folders);
        if (folders.stream().noneMatch(chart::hasPlaceholders)) {
            pintle.repositories().buildDependencies(request(chart, source));
            return;
        }
        Map<Path, Path> copies = new LinkedHashMap<>();
        Map<Path, List<Path>> archives = new HashMap<>();
        for (Path folder : folders) {
            copies.put(folder, chart.filledCopyOf(folder));
            archives.put(folder, archivesIn(requireNonNull(copies.get(folder))));
        }
        pintle.repositories().buildDependencies(request(chart, requireNonNull(copies.get(source))));
        for (Path folder : recursive ? folders : Set.of(source)) {
            bringBack(requireNonNull(copies.get(folder)), folder, requireNonNull(archives.get(folder)));
        }
    }

    private DependencyRequest request(BuildChart chart, Path folder) {
        DependencyRequest request =
                DependencyRequest.of(folder).recursive(recursive).accessByUrl(registries::accessTo);
        request = archiveTime.map(request::archiveTime).orElse(request);
        request =
                signers.flatMap(TrustedSigners::keyring).map(request::signedBy).orElse(request);
        return signers.flatMap(trusted -> trusted.cosign(chart))
                .map(request::verifiedBy)
                .orElse(request);
    }

    /** The chart, and the folders that the dependencies of its own may be built from. */
    private void collectLocalCharts(BuildChart chart, Path folder, Set<Path> found) {
        if (!Files.exists(folder.resolve(LoadedChart.METADATA)) || !found.add(folder)) {
            return;
        }
        if (recursive || folder.equals(chart.source.folder())) {
            for (Dependency dependency :
                    requireNonNullElse(chart.metadataOf(folder).dependencies(), List.<Dependency>of())) {
                String repository = GoString.text(dependency.repository());
                if (repository.startsWith(FILE_SCHEME)) {
                    collectLocalCharts(
                            chart,
                            folder.resolve(repository.substring(FILE_SCHEME.length()))
                                    .normalize(),
                            found);
                }
            }
        }
        if (recursive) {
            ChartFolder.subchartFiles(folder).forEach(subchart -> collectLocalCharts(chart, subchart, found));
        }
    }

    /** A lock on a dependency with a placeholder is left behind, since the next version would find it out of date. */
    private static void bringBack(Path copy, Path source, List<Path> earlierArchives) throws IOException {
        List<Path> archives = archivesIn(copy);
        for (Path archive : archives) {
            ChartCopies.sync(copy.resolve(archive), source.resolve(archive));
        }
        earlierArchives.stream()
                .filter(archive -> !archives.contains(archive))
                .map(source::resolve)
                .forEach(AtomicFiles::delete);
        for (String lock : LOCKS) {
            if (Files.exists(copy.resolve(lock)) && !dependsOnPlaceholder(source)) {
                ChartCopies.sync(copy.resolve(lock), source.resolve(lock));
            }
        }
    }

    private static boolean dependsOnPlaceholder(Path folder) {
        String declared = ValuesFile.toUtf8(new ChartTree.Folder(folder).read(LoadedChart.METADATA));
        String mark = "has-a-placeholder";
        return Budget.run(() -> Yaml.read(declared.replaceAll("\\$\\{[\\w.-]+}", mark)) instanceof Dict fields
                && JsonWriter.compact(fields.get("dependencies")).contains(mark));
    }

    private static List<Path> archivesIn(Path chart) {
        return ChartFolder.subchartFiles(chart).stream()
                .filter(Files::isRegularFile)
                .map(chart::relativize)
                .toList();
    }
}
