package dev.pintle.repository;

import dev.pintle.chart.Chart;
import dev.pintle.chart.ChartArchive;
import dev.pintle.chart.ChartException;
import dev.pintle.chart.internal.load.Dependency;
import dev.pintle.gotemplate.internal.semver.VersionRange;
import dev.pintle.repository.internal.web.Urls;
import dev.pintle.support.internal.report.OperationFailure;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** Gets the archives of pinned dependencies into memory, several at once, and proves that each loads. */
record DependencyGatherer(
        RepositoryContext context, DependencyRequest request, ChartFolder folder, DependencySources sources) {
    /** By the names that their files are to have. */
    Map<String, ChartArchive> gather(List<Dependency> locked) {
        Set<List<String>> seen = new HashSet<>();
        List<PlannedDependency> plan = locked.stream()
                .map(dependency -> new PlannedDependency(dependency, sourceOf(dependency, seen)))
                .toList();
        context.tell(new RepositoryEvent.SavingStarted(plan));
        Map<String, ChartArchive> archives = new TreeMap<>();
        for (Optional<Download> result : RepositoryContext.WORKERS.map(plan, this::obtain)) {
            result.ifPresent(download -> {
                // The loader takes only .tgz, and two servers may use one name for different charts.
                boolean keepsName = download.fileName().endsWith(".tgz") && !archives.containsKey(download.fileName());
                ChartArchive namesake = archives.put(
                        keepsName ? download.fileName() : download.archive().fileName(), download.archive());
                if (namesake != null
                        && !Arrays.equals(namesake.toBytes(), download.archive().toBytes())) {
                    context.warn(
                            "two dependencies are different charts with one name and version, and only the last is kept: "
                                    + namesake.fileName());
                }
            });
        }
        return archives;
    }

    private static PlannedDependency.Source sourceOf(Dependency dependency, Set<List<String>> seen) {
        if (dependency.repository().isEmpty()) {
            return PlannedDependency.Source.UNPACKED;
        } else if (dependency.repository().startsWith(ChartFolder.FILE_SCHEME)) {
            return PlannedDependency.Source.FOLDER;
        }
        return seen.add(List.of(
                        dependency.name(), dependency.version(), Urls.withoutFinalSlashes(dependency.repository())))
                ? PlannedDependency.Source.DOWNLOAD
                : PlannedDependency.Source.EARLIER_DOWNLOAD;
    }

    private Optional<Download> obtain(PlannedDependency dependency) {
        return switch (dependency.source()) {
            case UNPACKED, FOLDER ->
                Optional.of(local(dependency))
                        .filter(chart -> dependency.source() == PlannedDependency.Source.FOLDER)
                        .map(this::archive);
            case DOWNLOAD -> Optional.of(download(dependency));
            case EARLIER_DOWNLOAD -> Optional.empty();
        };
    }

    private Chart local(PlannedDependency dependency) {
        if (request.checks.verifier != null) {
            throw Fetcher.cannotCarrySignature("the dependency " + dependency.name());
        }
        Chart chart = Chart.load(folder.folderOf(dependency.locked).orElseThrow());
        if (!VersionRange.allows(dependency.locked.version(), chart.version())) {
            throw new OperationFailure("dependency " + dependency.name() + " at version " + chart.version()
                    + " does not satisfy the constraint " + dependency.version());
        }
        return chart;
    }

    private Download archive(Chart chart) {
        if (!chart.missingDependencies().isEmpty()) {
            context.warn(chart.name() + " is packaged without its own dependencies: "
                    + String.join(", ", chart.missingDependencies()) + ". --recursive fetches them first");
        }
        ChartArchive archive =
                request.fixedTime == null ? ChartArchive.of(chart) : ChartArchive.of(chart, request.fixedTime);
        return Download.of(archive, archive.fileName());
    }

    private Download download(PlannedDependency dependency) {
        Optional<String> oci = DependencySources.ociUrlOf(dependency.locked);
        Fetcher fetcher = new Fetcher(
                context,
                ChartReference.of(oci.orElse(dependency.name()))
                        .version(dependency.version())
                        .access(
                                oci.isPresent()
                                        ? sources.registryOf(dependency.locked).access()
                                        : request.registryAccess)
                        .checkDigest(request.checksDigests)
                        .checkedAs(request.checks));
        try {
            Download download = oci.isPresent()
                    ? fetcher.fetch()
                    : fetcher.from(
                            sources.repositoryOf(dependency.locked),
                            sources.indexOf(dependency.locked).choose(dependency.name(), dependency.version()));
            download.archive().load();
            return download;
        } catch (OperationFailure | ChartException | RepositoryException e) {
            throw new OperationFailure(
                    "could not download " + dependency.name() + " " + dependency.version() + " from "
                            + dependency.repository() + ": " + e.getMessage(),
                    e);
        }
    }
}
