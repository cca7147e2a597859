package dev.pintle.repository;

import static java.util.Objects.requireNonNull;

import dev.pintle.gotemplate.internal.budget.Budget;
import dev.pintle.gotemplate.internal.time.LocalClock;
import dev.pintle.repository.internal.oci.Credential;
import dev.pintle.repository.internal.oci.Registry;
import dev.pintle.repository.internal.web.Call;
import dev.pintle.repository.internal.web.Urls;
import dev.pintle.repository.internal.web.Web;
import dev.pintle.support.internal.process.Environment;
import dev.pintle.support.internal.report.OperationFailure;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Chart repositories and OCI registries, through the configuration files and caches that Helm uses. It is thread-safe,
 * and holds its connections until it is closed.
 *
 * <p>An operation that fails throws {@link RepositoryException}, or {@link dev.pintle.chart.ChartException} if a chart
 * that the caller named is at fault. Interrupting the caller throws {@link java.util.concurrent.CancellationException}.
 */
public final class Repositories implements AutoCloseable {
    private static final int MAX_FILE_MEBIBYTES = 64;

    private final RepositoryContext.Setup setup;

    private final @Nullable Verifier verifier;

    private Repositories(RepositoryContext.Setup setup, @Nullable Verifier verifier) {
        this.verifier = verifier;
        this.setup = setup;
    }

    /** The variables say where Helm's files are, which proxy to use, and where credential helpers are found. */
    public static Builder builder(Map<String, String> environment) {
        return new Builder(environment);
    }

    /** Fetches its index and then lists it. Returns false if it is listed already, and fails if another has its name. */
    public boolean add(Repository repository) {
        return run(context -> new RepositoryList(context).add(repository, false));
    }

    /** The same, in place of any other with its name. */
    public void replace(Repository repository) {
        run(context -> new RepositoryList(context).add(repository, true));
    }

    /** The repositories that have been added. */
    public List<Repository> list() {
        return run(context -> context.repositoryFile().read());
    }

    /** Removes the repository of that name from the list. */
    public void remove(String name) {
        perform(context -> new RepositoryList(context).remove(name));
    }

    /** Fetches the indexes of these repositories or, with no names, of all. One that fails does not stop the others. */
    public List<Refresh> update(List<String> names) {
        return run(context -> new RepositoryList(context).update(names));
    }

    /** The best matches come first. */
    public List<SearchHit> search(SearchQuery query) {
        return run(context -> new Searcher(context, query).search());
    }

    /** Asks a server with Artifact Hub's API. */
    public List<SearchHit> searchHub(String endpoint, String text) {
        return run(context -> new Hub(context, endpoint).search(text));
    }

    /** Obtains a chart's archive, with the checks that the reference asks for. */
    public Download fetch(ChartReference reference) {
        return run(context -> new Fetcher(context, reference.alsoVerifiedBy(verifier)).fetch());
    }

    /** Finds the manifest of an {@code oci://} chart, and leaves the archive where it is. */
    public OciChart resolve(ChartReference reference) {
        return run(context -> new OciCharts(context, reference.access).resolve(reference));
    }

    /** Gets any file, such as one of values, of up to 64 MiB. It sends no stored login. */
    public byte[] read(String url) {
        return run(context -> RemoteFile.of(context, Repository.unnamed(url, Access.standard()), url)
                .read(call -> call.download("", MAX_FILE_MEBIBYTES)));
    }

    /**
     * Gets an archive that is not a chart, with its provenance file if there is one. At {@code oci://host/path/NAME} it
     * is the layer titled {@code NAME-VERSION.tgz}.
     *
     * @param version a version or a range, which chooses the tag of a reference that has none; empty for the newest
     */
    public Artifact fetchArtifact(String url, String version, Access access) {
        return run(context -> new ArtifactFetcher(context, access).fetch(url, version));
    }

    /** Whether the text is a URL that {@link #read} can get. */
    public boolean canRead(String url) {
        return Urls.isWeb(url)
                || run(context -> context.getterFor(Urls.scheme(url)).isPresent());
    }

    /** Returns the file that it wrote. */
    public Path writeIndex(IndexRequest request) {
        return run(context -> Budget.run(() -> request.write(context)));
    }

    /** Uploads a packaged chart, and the {@code .prov} beside it if there is one, below {@code oci://host/path}. */
    public OciManifest push(Path archive, String remote, Access access) {
        return run(context -> new OciCharts(context, access).push(context.path(archive), remote));
    }

    /** Tries the login and then stores it, for Helm too. The host may have a port, but no scheme or path. */
    public void login(String host, Access access) {
        perform(context -> {
            if (access.password.isEmpty()) {
                throw new OperationFailure("a password or a token is required");
            }
            Registry registry = context.registry(host, access);
            try {
                registry.ping();
            } catch (OperationFailure e) {
                throw e.during("authenticating to \"" + host + "\"");
            }
            context.loginFile().save(host, Credential.ofLogin(access.username, access.password));
        });
    }

    /** Forgets the stored login for a registry. */
    public void logout(String host) {
        perform(context -> context.loginFile().remove(host));
    }

    /** Takes the newest version in each declared range, and writes the lock. */
    public void updateDependencies(DependencyRequest request) {
        perform(context -> new DependencyManager(context, request.alsoVerifiedBy(verifier)).run(false));
    }

    /** Takes the versions in the lock. With no lock, it updates. */
    public void buildDependencies(DependencyRequest request) {
        perform(context -> new DependencyManager(context, request.alsoVerifiedBy(verifier)).run(true));
    }

    @Override
    public void close() {
        setup.web().close();
    }

    private <T> T run(Function<RepositoryContext, T> operation) {
        return RepositoryException.guard(() -> operation.apply(new RepositoryContext(setup)));
    }

    private void perform(Consumer<RepositoryContext> operation) {
        run(context -> {
            operation.accept(context);
            return context;
        });
    }

    /** The defaults are Helm's. */
    public static final class Builder {
        private final Map<String, String> environment;
        private Path workingFolder = Path.of("");
        private Clock clock = LocalClock.INSTANCE;
        private Duration timeout = Call.DEFAULT_TIMEOUT;
        private Consumer<RepositoryEvent> listener = event -> {};

        private final List<Getter> getters = new ArrayList<>();

        private @Nullable Verifier verifier;

        private Builder(Map<String, String> environment) {
            this.environment = Map.copyOf(environment);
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

        /** The listener may be called on any thread, but by one at a time. */
        public Builder onEvent(Consumer<RepositoryEvent> listener) {
            this.listener = requireNonNull(listener);
            return this;
        }

        public Repositories build() {
            Environment local = new Environment(environment, workingFolder);
            Consumer<RepositoryEvent> chosen = listener;
            Object turn = new Object();
            Consumer<RepositoryEvent> inTurn = event -> {
                synchronized (turn) {
                    chosen.accept(event);
                }
            };
            Web web = new Web(
                    local, (source, bytes, total) -> inTurn.accept(new RepositoryEvent.Received(source, bytes, total)));
            return new Repositories(
                    new RepositoryContext.Setup(
                            local, HelmFolders.of(environment), web, clock, timeout, List.copyOf(getters), inTurn),
                    verifier);
        }
    }
}
