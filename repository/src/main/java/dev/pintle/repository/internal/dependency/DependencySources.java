package dev.pintle.repository.internal.dependency;

import dev.pintle.chart.internal.load.Dependency;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.repository.internal.index.Index;
import dev.pintle.repository.internal.index.RepositoryIndexes;
import dev.pintle.repository.internal.oci.OciReference;
import dev.pintle.repository.internal.web.ChartRepository;
import dev.pintle.repository.internal.web.ServerAccess;
import dev.pintle.repository.internal.web.Urls;
import dev.pintle.support.internal.report.OperationFailure;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Knows which repository each dependency means, and fetches each index at most once in a run. */
public final class DependencySources {
    private final DependencyOptions options;
    private final List<ChartRepository> added;
    private final RepositoryIndexes indexes;
    private final DependencyListener listener;
    private final Set<ChartRepository> refreshed = new HashSet<>();

    public DependencySources(
            DependencyOptions options,
            List<ChartRepository> added,
            RepositoryIndexes indexes,
            DependencyListener listener) {
        this.options = options;
        this.added = added;
        this.indexes = indexes;
        this.listener = listener;
    }

    /** The dependencies, with a URL in place of each {@code @name} or {@code alias:name}. */
    List<Dependency> withUrls(List<Dependency> declared) {
        List<Dependency> spelled = declared.stream()
                .map(dependency -> aliased(urlOf(dependency))
                        .map(repository -> dependency.from(GoString.of(repository.url())))
                        .orElse(dependency))
                .toList();
        String unknown = spelled.stream()
                .map(DependencySources::urlOf)
                .filter(url -> !url.isEmpty() && !url.contains("://"))
                .distinct()
                .collect(Collectors.joining(", "));
        if (!unknown.isEmpty()) {
            throw new OperationFailure("no repository definition for " + unknown
                    + ". Please add them via 'repo add'. A repository is a URL, or an added one's name after an @");
        }
        return spelled;
    }

    /** Whether each dependency's chart repository was added, or is also that of one of the others. */
    boolean areAddedOrAmong(List<Dependency> dependencies, List<Dependency> others) {
        return notAdded(dependencies)
                .allMatch(
                        repository -> others.stream().anyMatch(other -> Urls.areEqual(repository.url(), urlOf(other))));
    }

    void refreshFor(List<Dependency> dependencies) {
        refresh(notAdded(dependencies).toList(), false);
        refresh(added, true);
    }

    ChartRepository repositoryOf(Dependency dependency) {
        String url = urlOf(dependency);
        return ChartRepository.at(url, added)
                .orElseGet(() -> ChartRepository.unnamed(url, options.accessToRepository(url)));
    }

    ServerAccess accessToRegistryOf(Dependency dependency) {
        return options.accessToRegistry(urlOf(dependency));
    }

    Index indexOf(Dependency dependency) {
        ChartRepository repository = repositoryOf(dependency);
        try {
            return indexes.read(repository);
        } catch (OperationFailure e) {
            throw e.during("no cached repository for " + repository.displayUrl() + " found. (try 'repo update')");
        }
    }

    /** The dependency's {@code oci://} reference, or empty if it is not in a registry. */
    static Optional<String> ociUrlOf(Dependency dependency) {
        return Optional.of(urlOf(dependency))
                .filter(url -> url.startsWith(OciReference.SCHEME))
                .map(url -> Urls.withoutFinalSlashes(url) + "/" + GoString.text(dependency.name()));
    }

    private void refresh(List<ChartRepository> repositories, boolean areAdded) {
        List<ChartRepository> stale =
                repositories.stream().filter(refreshed::add).toList();
        if (!stale.isEmpty()) {
            listener.refreshStarted(areAdded);
            listener.refreshEnded(areAdded, indexes.refreshAll(stale));
        }
    }

    private Stream<ChartRepository> notAdded(List<Dependency> dependencies) {
        return dependencies.stream()
                .filter(dependency -> !urlOf(dependency).isEmpty()
                        && !urlOf(dependency).startsWith(ChartFolder.FILE_SCHEME)
                        && ociUrlOf(dependency).isEmpty())
                .map(this::repositoryOf)
                .filter(repository -> !added.contains(repository));
    }

    private Optional<ChartRepository> aliased(String text) {
        return added.stream()
                .filter(repository -> text.equals("@" + repository.name()) || text.equals("alias:" + repository.name()))
                .findFirst();
    }

    private static String urlOf(Dependency dependency) {
        return GoString.text(dependency.repository());
    }
}
