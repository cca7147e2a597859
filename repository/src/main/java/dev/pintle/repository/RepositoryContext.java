package dev.pintle.repository;

import dev.pintle.chart.internal.files.AtomicFiles;
import dev.pintle.repository.internal.index.CachedIndex;
import dev.pintle.repository.internal.index.Index;
import dev.pintle.repository.internal.oci.Credential;
import dev.pintle.repository.internal.oci.LoginFile;
import dev.pintle.repository.internal.oci.Reference;
import dev.pintle.repository.internal.oci.Registry;
import dev.pintle.repository.internal.store.ContentCache;
import dev.pintle.repository.internal.web.Call;
import dev.pintle.repository.internal.web.Reply;
import dev.pintle.repository.internal.web.Web;
import dev.pintle.support.internal.concurrent.Workers;
import dev.pintle.support.internal.process.Environment;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/** What one operation works with. Thread-safe. */
final class RepositoryContext {
    /** What outlasts an operation. */
    record Setup(
            Environment environment,
            HelmFolders folders,
            Web web,
            Clock clock,
            Duration timeout,
            List<Getter> getters,
            Consumer<RepositoryEvent> listener) {}

    /** Few enough for a public registry's limits, and for several large indexes to fit in memory. */
    static final Workers WORKERS = new Workers(4);

    private final Setup setup;
    private final Map<String, Index> indexes = new ConcurrentHashMap<>();

    RepositoryContext(Setup setup) {
        this.setup = setup;
    }

    Clock clock() {
        return setup.clock();
    }

    Path path(Path given) {
        return setup.environment().workingFolder().resolve(given);
    }

    RepositoryFile repositoryFile() {
        return new RepositoryFile(path(setup.folders().repositoryConfig()), setup.environment());
    }

    LoginFile loginFile() {
        return new LoginFile(path(setup.folders().registryConfig()), setup.environment());
    }

    ContentCache contentCache() {
        return new ContentCache(path(setup.folders().contentCache()));
    }

    CachedIndex cacheOf(Repository repository) {
        return new CachedIndex(
                path(setup.folders().repositoryCache()),
                repository.name(),
                message -> warn(repository.displayUrl() + ": " + message));
    }

    /** From the cache, read once. */
    Index index(Repository repository) {
        return indexes.computeIfAbsent(
                repository.name(), name -> cacheOf(repository).read());
    }

    Index refresh(Repository repository, CachedIndex.Commit commit) {
        AtomicFiles.sweep(path(setup.folders().repositoryCache()), clock().instant());
        RemoteFile file = RemoteFile.of(this, repository, "index.yaml");
        Index index = file.isOnTheWeb()
                ? cacheOf(repository).refresh(setup.web(), file.call().timeout(timeout()), commit)
                : cacheOf(repository).replace(file.read(call -> call), commit);
        indexes.put(repository.name(), index);
        return index;
    }

    Duration timeout() {
        return setup.timeout();
    }

    Optional<Getter> getterFor(String scheme) {
        return setup.getters().stream()
                .filter(getter -> !scheme.isEmpty() && getter.handles(scheme))
                .findFirst();
    }

    Reply fetch(Call call) {
        return setup.web().send(call.timeout(setup.timeout())).requireSuccess();
    }

    /** A login that is given wins over Helm's stored one, and that over Docker's. */
    Registry registry(String host, Access access) {
        Reference.requireHost(host);
        return new Registry(
                setup.web(),
                host,
                access.plainHttp,
                access.tls,
                () -> access.password.isEmpty()
                        ? loginFile()
                                .find(host)
                                .or(() ->
                                        LoginFile.ofDocker(setup.environment()).find(host))
                        : Optional.of(Credential.ofLogin(access.username, access.password)));
    }

    void tell(RepositoryEvent event) {
        setup.listener().accept(event);
    }

    void warn(String message) {
        tell(new RepositoryEvent.Warned(message));
    }
}
