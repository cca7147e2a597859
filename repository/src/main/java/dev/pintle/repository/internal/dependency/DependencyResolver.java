package dev.pintle.repository.internal.dependency;

import dev.pintle.chart.internal.load.Dependency;
import dev.pintle.gotemplate.internal.semver.Version;
import dev.pintle.gotemplate.internal.semver.VersionRange;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.repository.internal.fetch.RegistryCharts;
import dev.pintle.repository.internal.index.IndexEntry;
import dev.pintle.repository.internal.index.Versions;
import dev.pintle.repository.internal.web.Downloader;
import dev.pintle.repository.internal.web.Urls;
import dev.pintle.support.internal.report.FailureKind;
import dev.pintle.support.internal.report.OperationFailure;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Pins each declared dependency to the newest version in its range. */
record DependencyResolver(ChartFolder folder, DependencySources sources, RegistryCharts registries) {
    List<Dependency> resolve(List<Dependency> declared) {
        List<Optional<String>> versions = Downloader.WORKERS.map(declared, this::versionOf);
        List<String> unmet = IntStream.range(0, declared.size())
                .filter(i -> versions.get(i).isEmpty())
                .mapToObj(i -> describe(declared.get(i)))
                .toList();
        if (!unmet.isEmpty()) {
            throw new OperationFailure(
                    FailureKind.NOT_FOUND,
                    "can't get a valid version for " + unmet.size() + " subchart(s): " + String.join(", ", unmet)
                            + ". Make sure a matching chart version exists in the repo, or change the version constraint in Chart.yaml");
        }
        return IntStream.range(0, declared.size())
                .mapToObj(i -> declared.get(i).pinned(versions.get(i).orElseThrow()))
                .toList();
    }

    private Optional<String> versionOf(Dependency dependency) {
        Predicate<String> isAllowed = rangeOf(dependency);
        Optional<Path> local = folder.folderOf(dependency);
        Optional<String> oci = DependencySources.ociUrlOf(dependency);
        if (dependency.repository().isEmpty()) {
            return Optional.of(dependency.version());
        } else if (local.isPresent()) {
            return Optional.of(ChartFolder.loadChart(local.get()).metadata().version())
                    .filter(isAllowed);
        } else if (oci.isPresent()) {
            try {
                return Optional.of(
                        registries.version(oci.get(), dependency.version(), sources.accessToRegistryOf(dependency)));
            } catch (OperationFailure e) {
                throw e.during("could not download " + Urls.shown(oci.get()));
            }
        }
        List<IndexEntry> entries = sources.indexOf(dependency).charts().get(GoString.text(dependency.name()));
        if (entries == null) {
            throw new OperationFailure(
                    FailureKind.NOT_FOUND,
                    GoString.text(
                            dependency.name() + " chart not found in repo " + Urls.shown(dependency.repository())));
        }
        return entries.stream()
                .filter(entry -> !entry.url().isEmpty())
                .map(IndexEntry::version)
                .filter(isAllowed)
                .findFirst();
    }

    private static Predicate<String> rangeOf(Dependency dependency) {
        try {
            VersionRange range = Versions.range(GoString.text(dependency.version()));
            return version -> range.allows(Version.parse(version));
        } catch (OperationFailure e) {
            throw e.during(
                    "dependency \"" + GoString.text(dependency.name()) + "\" has an invalid version/constraint format");
        }
    }

    private static String describe(Dependency dependency) {
        return GoString.text("\"" + dependency.name() + "\" (repository \"" + Urls.shown(dependency.repository())
                + "\", version \"" + dependency.version() + "\")");
    }
}
