package dev.pintle.repository.internal.index;

import dev.pintle.chart.PintleException;
import dev.pintle.chart.internal.files.AtomicFiles;
import dev.pintle.chart.internal.report.Failure;
import dev.pintle.gotemplate.internal.budget.LimitExceeded;
import dev.pintle.gotemplate.internal.value.GoError;
import dev.pintle.repository.internal.web.ChartRepository;
import dev.pintle.repository.internal.web.Downloader;
import dev.pintle.repository.internal.web.RemoteFile;
import dev.pintle.support.internal.report.OperationFailure;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The cached indexes of chart repositories, for one operation, which reads each at most once. Thread-safe. */
public final class RepositoryIndexes {
    /** How fetching one repository's index went. */
    public record Refreshed(
            ChartRepository repository, @Nullable RuntimeException failure) {}

    private final Path cacheFolder;
    private final Downloader downloader;
    private final Clock clock;
    private final Consumer<String> warnings;
    private final Map<String, Index> known = new ConcurrentHashMap<>();
    private final Map<String, RuntimeException> failedRefreshes = new ConcurrentHashMap<>();

    public RepositoryIndexes(Path cacheFolder, Downloader downloader, Clock clock, Consumer<String> warnings) {
        this.cacheFolder = cacheFolder;
        this.downloader = downloader;
        this.clock = clock;
        this.warnings = warnings;
    }

    /** Fails for a name that cannot be part of a file's. */
    public CachedIndex cacheOf(ChartRepository repository) {
        return new CachedIndex(
                cacheFolder, repository.name(), message -> warnings.accept(repository.displayUrl() + ": " + message));
    }

    /** Fails for a URL that cannot be fetched. */
    public RemoteFile fileOf(ChartRepository repository) {
        return downloader.file(repository, "index.yaml");
    }

    /** The index as it is cached. If there is none since fetching it has failed, that gives the failure its kind. */
    public Index read(ChartRepository repository) {
        try {
            return known.computeIfAbsent(
                    repository.name(), name -> cacheOf(repository).read());
        } catch (OperationFailure e) {
            RuntimeException refresh = failedRefreshes.get(repository.name());
            throw refresh == null ? e : new OperationFailure(e.getMessage(), e, List.of(refresh));
        }
    }

    /** Downloads the index into the cache. */
    public Index refresh(ChartRepository repository, CachedIndex.Commit commit) {
        AtomicFiles.sweep(cacheFolder, clock.instant());
        RemoteFile file = fileOf(repository);
        Index index = file.isOnTheWeb()
                ? cacheOf(repository).refresh(downloader.web(), file.call().timeout(downloader.timeout()), commit)
                : cacheOf(repository).replace(downloader.read(file, call -> call), commit);
        known.put(repository.name(), index);
        return index;
    }

    /** Downloads several indexes at once. One that fails does not stop the others. */
    public List<Refreshed> refreshAll(List<ChartRepository> repositories) {
        return Downloader.WORKERS.map(repositories, repository -> {
            try {
                refresh(repository, Runnable::run);
                return new Refreshed(repository, null);
            } catch (OperationFailure | Failure | GoError | LimitExceeded | PintleException e) {
                failedRefreshes.put(repository.name(), e);
                return new Refreshed(repository, e);
            }
        });
    }
}
