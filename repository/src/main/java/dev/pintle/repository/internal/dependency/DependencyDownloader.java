package dev.pintle.repository.internal.dependency;

import dev.pintle.chart.Chart;
import dev.pintle.chart.ChartArchive;
import dev.pintle.chart.PintleException;
import dev.pintle.chart.internal.load.Dependency;
import dev.pintle.gotemplate.internal.semver.VersionRange;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.repository.internal.fetch.ChartFetcher;
import dev.pintle.repository.internal.fetch.ChartQuery;
import dev.pintle.repository.internal.fetch.FetchedChart;
import dev.pintle.repository.internal.index.IndexEntry;
import dev.pintle.repository.internal.oci.OciReference;
import dev.pintle.repository.internal.web.Downloader;
import dev.pintle.repository.internal.web.ServerAccess;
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
record DependencyDownloader(
        ChartFolder folder,
        DependencyOptions options,
        DependencySources sources,
        ChartFetcher fetcher,
        DependencyListener listener) {
    /** Returns the archives by the names that their files are to have. */
    Map<String, ChartArchive> obtain(List<Dependency> locked) {
        Set<List<String>> seen = new HashSet<>();
        List<DependencyListener.Planned> plan = locked.stream()
                .map(each -> new DependencyListener.Planned(
                        each,
                        !seen.add(List.of(each.name(), each.version(), Urls.withoutFinalSlashes(each.repository())))))
                .toList();
        listener.savingStarted(plan);
        Map<String, ChartArchive> archives = new TreeMap<>();
        for (Optional<FetchedChart> result : Downloader.WORKERS.map(plan, this::archiveOf)) {
            result.ifPresent(download -> {
                // The loader takes only .tgz, and two servers may use one name for different charts.
                boolean keepsName = download.fileName().endsWith(".tgz") && !archives.containsKey(download.fileName());
                ChartArchive namesake = archives.put(
                        keepsName ? download.fileName() : download.archive().fileName(), download.archive());
                if (namesake != null
                        && !Arrays.equals(namesake.toBytes(), download.archive().toBytes())) {
                    listener.warn(
                            "two dependencies are different charts with one name and version, and only the last is kept: "
                                    + namesake.fileName());
                }
            });
        }
        return archives;
    }

    /** Empty for a dependency that needs no archive of its own. */
    private Optional<FetchedChart> archiveOf(DependencyListener.Planned planned) {
        Dependency dependency = planned.locked();
        if (dependency.repository().isEmpty()) {
            loadLocal(dependency);
            return Optional.empty();
        } else if (dependency.repository().startsWith(ChartFolder.FILE_SCHEME)) {
            return Optional.of(archive(loadLocal(dependency)));
        }
        return planned.isRepeated() ? Optional.empty() : Optional.of(download(dependency));
    }

    /** Fails unless the folder's chart has the locked version. */
    private Chart loadLocal(Dependency dependency) {
        String name = GoString.text(dependency.name());
        options.checks().requireNoVerifier("the dependency " + name);
        Chart chart = Chart.load(folder.folderOf(dependency).orElseThrow());
        if (!VersionRange.allows(dependency.version(), chart.version())) {
            throw new OperationFailure("dependency " + name + " at version " + chart.version()
                    + " does not satisfy the constraint " + GoString.text(dependency.version()));
        }
        return chart;
    }

    private FetchedChart archive(Chart chart) {
        if (!chart.missingDependencies().isEmpty()) {
            listener.warn(chart.name() + " is packaged without its own dependencies: "
                    + String.join(", ", chart.missingDependencies()) + ". --recursive fetches them first");
        }
        ChartArchive archive =
                options.archiveTime() == null ? ChartArchive.of(chart) : ChartArchive.of(chart, options.archiveTime());
        return FetchedChart.of(archive, archive.fileName());
    }

    private FetchedChart fromIndex(Dependency dependency, IndexEntry entry) {
        // The entry may point into a registry, which a dependency would name without the chart.
        ServerAccess access = entry.url().startsWith(OciReference.SCHEME)
                ? options.accessToRegistry(entry.url().substring(0, entry.url().lastIndexOf('/')))
                : ServerAccess.NONE;
        return fetcher.from(
                query(GoString.text(dependency.name()), entry.version(), access),
                sources.repositoryOf(dependency),
                entry);
    }

    private ChartQuery query(String name, String version, ServerAccess access) {
        return new ChartQuery(name, version, "", access, options.checksDigests(), options.checks());
    }

    private FetchedChart download(Dependency dependency) {
        String name = GoString.text(dependency.name());
        String version = GoString.text(dependency.version());
        Optional<String> oci = DependencySources.ociUrlOf(dependency);
        try {
            FetchedChart download = oci.isPresent()
                    ? fetcher.fetch(query(oci.get(), version, sources.accessToRegistryOf(dependency)))
                    : fromIndex(dependency, sources.indexOf(dependency).choose(name, version));
            download.archive().load();
            return download;
        } catch (OperationFailure | PintleException e) {
            throw new OperationFailure(
                    "could not download " + name + " " + version + " from "
                            + Urls.shown(GoString.text(dependency.repository())) + ": " + e.getMessage(),
                    e);
        }
    }
}
