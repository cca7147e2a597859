package dev.pintle.repository;

import static java.util.Objects.requireNonNull;

import dev.pintle.gotemplate.internal.budget.Budget;
import dev.pintle.gotemplate.internal.time.LocalClock;
import dev.pintle.repository.internal.Internals;
import dev.pintle.repository.internal.config.RegistryConfigFile;
import dev.pintle.repository.internal.config.RegistryLogins;
import dev.pintle.repository.internal.config.RepositoryFile;
import dev.pintle.repository.internal.config.RepositoryList;
import dev.pintle.repository.internal.dependency.DependencyManager;
import dev.pintle.repository.internal.dependency.DependencyOptions;
import dev.pintle.repository.internal.dependency.DependencySources;
import dev.pintle.repository.internal.fetch.ArtifactFetcher;
import dev.pintle.repository.internal.fetch.ChartFetcher;
import dev.pintle.repository.internal.fetch.ContentCache;
import dev.pintle.repository.internal.fetch.RegistryCharts;
import dev.pintle.repository.internal.index.RepositoryIndexes;
import dev.pintle.repository.internal.oci.OciReference;
import dev.pintle.repository.internal.oci.SignedVersions;
import dev.pintle.repository.internal.search.ArtifactHub;
import dev.pintle.repository.internal.search.IndexSearch;
import dev.pintle.repository.internal.search.RegistrySearch;
import dev.pintle.repository.internal.web.ChartRepository;
import dev.pintle.repository.internal.web.Downloader;
import dev.pintle.repository.internal.web.ServerAccess;
import dev.pintle.repository.internal.web.WebClient;
import dev.pintle.repository.internal.web.WebRequest;
import dev.pintle.support.internal.concurrent.TimeLimit;
import dev.pintle.support.internal.process.Environment;
import dev.pintle.support.internal.report.OperationFailure;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Chart repositories and OCI registries, through the configuration files and caches that Helm uses. It is thread-safe,
 * and holds its connections until it is closed.
 *
 * <p>An operation that fails throws {@link RepositoryException}, or {@link dev.pintle.chart.ChartException} if a chart
 * that the caller named is at fault. Interrupting the caller throws {@link java.util.concurrent.CancellationException}.
 */
public final class Repositories extends Internals.Facade<ArtifactFetcher> implements AutoCloseable {
    private static final int MAX_FILE_MEBIBYTES = 64;

    private final Path workingFolder;
    private final Path indexCache;
    private final Clock clock;
    private final Optional<Duration> deadline;
    private final @Nullable Verifier verifier;
    private final RepositoryEvents events;
    private final Downloader downloader;
    private final RepositoryFile repositoryFile;
    private final RegistryCharts registries;

    private Repositories(Builder options, Downloader downloader, RegistryLogins logins, RepositoryEvents events) {
        super(new ArtifactFetcher(downloader, logins));
        this.workingFolder = options.workingFolder;
        this.indexCache = workingFolder.resolve(options.repositoryCache);
        this.clock = options.clock;
        this.deadline = options.deadline;
        this.verifier = options.verifier;
        this.events = events;
        this.downloader = downloader;
        this.repositoryFile =
                new RepositoryFile(workingFolder.resolve(options.repositoryConfig), options.environment());
        this.registries = new RegistryCharts(
                logins,
                new ContentCache(workingFolder.resolve(options.contentCache), events::warn),
                clock,
                pulled -> events.tell(new RepositoryEvent.Pulled(new OciManifest(pulled))));
    }

    /** The variables say where Helm's files are, which proxy to use, and where credential helpers are found. */
    public static Builder builder(Map<String, String> environment) {
        return new Builder(environment);
    }

    /** Fetches its index and then lists it. Returns false if it is listed already, and fails if another has its name. */
    public boolean add(Repository repository) {
        return run(() -> repositoryList().add(repository.entry, false));
    }

    /** Adds a repository, in place of any other with its name. */
    public void replace(Repository repository) {
        run(() -> repositoryList().add(repository.entry, true));
    }

    /** The repositories that have been added. */
    public List<Repository> list() {
        return run(() -> repositoryFile.read().stream().map(Repository::new).toList());
    }

    /** Removes the repository of that name from the list. */
    public void remove(String name) {
        runAction(() -> repositoryList().remove(name));
    }

    /** Fetches the indexes of these repositories or, with no names, of all. One that fails does not stop the others. */
    public List<Refresh> update(List<String> names) {
        return run(() -> {
            List<ChartRepository> chosen = repositoryList().toUpdate(names);
            events.refreshStarted(true);
            return newIndexes().refreshAll(chosen).stream().map(Refresh::new).toList();
        });
    }

    /** Searches the cached indexes, or lists a chart's versions in a registry. The best matches come first. */
    public List<SearchHit> search(SearchQuery query) {
        return run(() -> {
            List<IndexSearch.Hit> hits = query.search.text().startsWith(OciReference.SCHEME)
                    ? new RegistrySearch(query.search, query.access.settings, registries.logins(), events::warn).run()
                    : query.search.run(repositoryFile.read(), newIndexes(), events::warn);
            return hits.stream().map(SearchHit::new).toList();
        });
    }

    /** Asks a server with Artifact Hub's API. */
    public List<SearchHit> searchHub(String endpoint, String text) {
        return run(() -> new ArtifactHub(downloader, endpoint)
                .search(text).stream().map(SearchHit::new).toList());
    }

    /** Obtains a chart's archive, with the checks that the reference asks for. */
    public Download fetch(ChartReference reference) {
        return run(reference.deadline, () -> new Download(newFetcher().fetch(reference.toQuery(verifier))));
    }

    /** Finds the manifest of an {@code oci://} chart, and leaves the archive where it is. */
    public OciChart resolve(ChartReference reference) {
        return run(reference.deadline, () -> new OciChart(registries.resolve(reference.toQuery(null))));
    }

    /** Gets any file, such as one of values, of up to 64 MiB. It sends no stored login. */
    public byte[] read(String url) {
        return run(() -> downloader.read(
                downloader.file(url, ServerAccess.NONE), call -> call.download("", MAX_FILE_MEBIBYTES)));
    }

    /** Writes a folder's {@code index.yaml}, and returns that file. */
    public Path writeIndex(IndexRequest request) {
        return run(() -> Budget.run(() -> request.write(workingFolder, clock, events::warn)));
    }

    /**
     * Uploads a packaged chart, and the {@code .prov} beside it if there is one, below {@code oci://host/path}. A signed
     * version that has the same archive stays as it is, and its manifest is returned.
     *
     * @throws SignedVersionException if the version is there with other content, and is signed
     */
    public OciManifest push(Path archive, String remote, Access access) {
        return run(() -> {
            try {
                return new OciManifest(registries.push(workingFolder.resolve(archive), remote, access.settings, false));
            } catch (SignedVersions.Refusal e) {
                throw new SignedVersionException(e.getMessage(), e);
            }
        });
    }

    /** As {@link #push}, but it replaces whatever has that version. Signatures of the old content do not cover the new. */
    public OciManifest pushReplacingSigned(Path archive, String remote, Access access) {
        return run(
                () -> new OciManifest(registries.push(workingFolder.resolve(archive), remote, access.settings, true)));
    }

    /** Tries the login and then stores it, for Helm too. The host may have a port, but no scheme or path. */
    public void login(String host, Access access) {
        runAction(() -> registries.logins().login(host, access.settings));
    }

    /** Forgets the stored login for a registry. */
    public void logout(String host) {
        runAction(() -> registries.logins().logout(host));
    }

    /** Takes the newest version in each declared range, and writes the lock. */
    public void updateDependencies(DependencyRequest request) {
        runAction(() -> dependencyManager(request).run(false));
    }

    /** Takes the versions in the lock. With no lock, it updates. */
    public void buildDependencies(DependencyRequest request) {
        runAction(() -> dependencyManager(request).run(true));
    }

    @Override
    public void close() {
        downloader.web().close();
    }

    private <T> T run(Supplier<T> work) {
        return run(Optional.empty(), work);
    }

    private <T> T run(Optional<Duration> ownDeadline, Supplier<T> work) {
        return RepositoryException.guard(() -> new TimeLimit(ownDeadline.or(() -> deadline)).run(work));
    }

    private void runAction(Runnable work) {
        run(() -> {
            work.run();
            return work;
        });
    }

    /** Each operation has indexes of its own, so that it sees what other programs have cached since the last. */
    private RepositoryIndexes newIndexes() {
        return new RepositoryIndexes(indexCache, downloader, clock, events::warn);
    }

    private RepositoryList repositoryList() {
        return new RepositoryList(repositoryFile, newIndexes());
    }

    private ChartFetcher newFetcher() {
        return new ChartFetcher(repositoryFile, newIndexes(), downloader, registries, registries.cache(), events::warn);
    }

    private DependencyManager dependencyManager(DependencyRequest request) {
        DependencyOptions options = request.toOptions(workingFolder, verifier);
        ChartFetcher fetcher = newFetcher();
        DependencySources sources = new DependencySources(options, repositoryFile.read(), fetcher.indexes(), events);
        return new DependencyManager(options, sources, fetcher, clock, events);
    }

    /** The defaults are Helm's. */
    public static final class Builder {
        private final Map<String, String> variables;
        private Path repositoryConfig;
        private Path repositoryCache;
        private Path registryConfig;
        private Path contentCache;
        private Path workingFolder = Path.of("");
        private Clock clock = LocalClock.INSTANCE;
        private Duration timeout = WebRequest.DEFAULT_TIMEOUT;
        private Optional<Duration> deadline = Optional.empty();
        private Consumer<RepositoryEvent> listener = event -> {};

        private final List<Getter> getters = new ArrayList<>();

        private @Nullable Verifier verifier;

        private Builder(Map<String, String> environment) {
            this.variables = Map.copyOf(environment);
            HelmFolders folders = HelmFolders.of(variables);
            this.repositoryConfig = folders.repositoryConfig();
            this.repositoryCache = folders.repositoryCache();
            this.registryConfig = folders.registryConfig();
            this.contentCache = folders.contentCache();
        }

        /** The file that lists repositories, in place of {@code HELM_REPOSITORY_CONFIG}. */
        public Builder repositoryConfig(Path file) {
            this.repositoryConfig = requireNonNull(file);
            return this;
        }

        /** The folder of cached indexes, in place of {@code HELM_REPOSITORY_CACHE}. */
        public Builder repositoryCache(Path folder) {
            this.repositoryCache = requireNonNull(folder);
            return this;
        }

        /** The file of registry credentials, in place of {@code HELM_REGISTRY_CONFIG}. */
        public Builder registryConfig(Path file) {
            this.registryConfig = requireNonNull(file);
            return this;
        }

        /** The folder of downloaded charts, in place of {@code HELM_CONTENT_CACHE}. */
        public Builder contentCache(Path folder) {
            this.contentCache = requireNonNull(folder);
            return this;
        }

        /** Where relative paths start. By default, the process's own. */
        public Builder workingFolder(Path workingFolder) {
            this.workingFolder = requireNonNull(workingFolder);
            return this;
        }

        /** The time and the local zone, for locks, indexes and manifests. */
        public Builder clock(Clock clock) {
            this.clock = requireNonNull(clock);
            return this;
        }

        /** For each download from a repository. Two minutes by default, and zero is none. */
        public Builder timeout(Duration timeout) {
            this.timeout = requireNonNull(timeout);
            return this;
        }

        /** How long each operation may take in all. Then it throws with the kind {@code TIMEOUT}. By default there is no limit. */
        public Builder deadline(Duration time) {
            this.deadline = Optional.of(time);
            return this;
        }

        /** As {@link ChartReference#verifiedBy}, for every chart and dependency, beside any check of its own. */
        public Builder verifier(Verifier check) {
            this.verifier = requireNonNull(check);
            return this;
        }

        /** Adds a way to fetch other schemes. The first that handles one is used. */
        public Builder getter(Getter getter) {
            getters.add(requireNonNull(getter));
            return this;
        }

        /** The listener may be called on any thread, but by one at a time. What it throws fails nothing, and the first exception becomes a warning. */
        public Builder onEvent(Consumer<RepositoryEvent> listener) {
            this.listener = requireNonNull(listener);
            return this;
        }

        public Repositories build() {
            RepositoryEvents events = new RepositoryEvents(listener);
            WebClient web = new WebClient(
                    environment(),
                    (source, bytes, total) -> events.tell(new RepositoryEvent.Received(source, bytes, total)));
            RegistryConfigFile credentials =
                    new RegistryConfigFile(workingFolder.resolve(registryConfig), environment());
            return new Repositories(
                    this, downloader(web, timeout, List.copyOf(getters)), new RegistryLogins(credentials, web), events);
        }

        private Environment environment() {
            return new Environment(variables, workingFolder);
        }

        private static Downloader downloader(WebClient web, Duration timeout, List<Getter> getters) {
            return new Downloader(
                    web,
                    timeout,
                    scheme -> getters.stream()
                            .filter(getter -> getter.handles(scheme))
                            .findFirst()
                            .map(getter -> file -> {
                                try {
                                    return getter.get(new Getter.Request(file, timeout));
                                } catch (RepositoryException e) {
                                    throw new OperationFailure(String.valueOf(e.getMessage()), e);
                                }
                            }));
        }
    }
}
