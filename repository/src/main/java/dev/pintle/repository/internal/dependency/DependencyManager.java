package dev.pintle.repository.internal.dependency;

import static java.util.Objects.requireNonNullElse;

import dev.pintle.chart.ChartArchive;
import dev.pintle.chart.internal.load.Dependency;
import dev.pintle.chart.internal.load.LoadedChart;
import dev.pintle.chart.internal.load.Lock;
import dev.pintle.gotemplate.internal.time.GoTime;
import dev.pintle.repository.internal.fetch.ChartFetcher;
import dev.pintle.support.internal.report.OperationFailure;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Runs {@code dependency update} and {@code dependency build}. A chart's folder changes only once all it needs is at hand. */
public record DependencyManager(
        DependencyOptions options,
        DependencySources sources,
        ChartFetcher fetcher,
        Clock clock,
        DependencyListener listener) {
    /** A run that follows the lock is {@code build}, and any other is {@code update}. */
    public void run(boolean followsLock) {
        Path root = options.chart();
        List<Path> folders = new ArrayList<>(options.isRecursive() ? SubchartOrder.below(root) : List.of());
        // A subchart is refused at once, since its own dependencies would be written before its parent is reached.
        folders.forEach(subchart -> options.checks().requireNoVerifier("the subchart " + subchart));
        folders.add(root);
        for (Path path : folders) {
            ChartFolder folder = followsLock ? ChartFolder.load(path) : ChartFolder.loadDespiteBrokenLock(path);
            Lock lock = folder.chart().lock();
            if (options.isRecursive() && !folder.declared().isEmpty()) {
                listener.chartEntered(path);
            }
            if (followsLock && lock != null) {
                build(folder, lock);
            } else if (folder.chart().metadata().dependencies() != null) {
                update(folder, lock);
            } else if (!followsLock && path.equals(root) && !folder.lockFiles().isEmpty()) {
                removeLock(folder);
            }
        }
    }

    /** Resolves and downloads the dependencies. A lock that still holds keeps its time. */
    private void update(ChartFolder folder, @Nullable Lock old) {
        List<Dependency> declared = sources.withUrls(folder.declared());
        refresh(declared);
        List<Dependency> locked = new DependencyResolver(folder, sources, fetcher.registries()).resolve(declared);
        Lock lock = new Lock(GoTime.now(clock).marshalled(), ChartLockDigest.of(declared, locked), locked);
        boolean stillHolds = old != null
                && old.digest().equals(lock.digest())
                && old.digest().equals(ChartLockDigest.of(declared, old.dependencies()));
        save(folder, locked, stillHolds ? null : lock);
    }

    /** Cleans up after the last dependency has gone. Its archive would still be rendered, and its lock would fail each build. */
    private void removeLock(ChartFolder folder) {
        Optional<String> overlooked = folder.unreadDeclaration();
        if (overlooked.isPresent()) {
            listener.warn(
                    overlooked.get()
                            + ", but no dependencies are read from the chart. Check the spelling, the indentation and .helmignore. The lock and charts/ stay as they are");
            return;
        }
        for (Path file : new DependencyWriter(folder, clock).removeLockAndItsArchives()) {
            listener.warn("removed " + file + ", because the chart declares no dependencies");
        }
        ChartFolder.subchartFiles(folder.path()).stream()
                .filter(file -> file.toString().endsWith(".tgz"))
                .forEach(file -> listener.warn(file + " stays, and is still rendered. No readable lock names it"));
    }

    private void build(ChartFolder folder, Lock lock) {
        List<Dependency> declared = sources.withUrls(folder.declared());
        List<Dependency> locked = requireNonNullElse(lock.dependencies(), List.of());
        // Helm 2's digest does not cover the lock's own entries, so their repositories are checked here.
        boolean isInSync = lock.digest().equals(ChartLockDigest.of(declared, lock.dependencies()))
                || (folder.isV1()
                        && lock.digest().equals(ChartLockDigest.ofHelm2(folder.declared()))
                        && sources.areAddedOrAmong(locked, declared));

        if (!isInSync) {
            throw new OperationFailure("the lock file (" + folder.lockFile().getFileName()
                    + ") is out of sync with the dependencies file ("
                    + (folder.isV1() ? "requirements.yaml" : LoadedChart.METADATA)
                    + "). Please update the dependencies with 'dependency update'");
        }
        refresh(locked);
        save(folder, locked, null);
    }

    private void refresh(List<Dependency> dependencies) {
        if (options.refreshes()) {
            sources.refreshFor(dependencies);
        }
    }

    private void save(ChartFolder folder, List<Dependency> locked, @Nullable Lock newLock) {
        Map<String, ChartArchive> archives =
                new DependencyDownloader(folder, options, sources, fetcher, listener).obtain(locked);
        listener.savingEnded(new DependencyWriter(folder, clock).write(archives, newLock));
    }
}
