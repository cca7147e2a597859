package dev.pintle.repository;

import static java.util.Objects.requireNonNullElse;

import dev.pintle.chart.ChartArchive;
import dev.pintle.chart.internal.load.Dependency;
import dev.pintle.chart.internal.load.LoadedChart;
import dev.pintle.chart.internal.load.Lock;
import dev.pintle.gotemplate.internal.time.GoTime;
import dev.pintle.support.internal.report.OperationFailure;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Runs {@code dependency update} and {@code dependency build}. A chart's folder changes only once all it needs is at hand. */
final class DependencyManager {
    private final RepositoryContext context;
    private final DependencyRequest request;
    private final DependencySources sources;

    DependencyManager(RepositoryContext context, DependencyRequest request) {
        this.context = context;
        this.request = request;
        this.sources = new DependencySources(context, request);
    }

    void run(boolean followsLock) {
        Path root = context.path(request.chart);
        if (request.isRecursive
                && request.checks.verifier != null
                && !ChartWalk.below(root).isEmpty()) {
            // Their own dependencies would be written before they are refused.
            throw Fetcher.cannotCarrySignature(
                    "the subchart " + ChartWalk.below(root).get(0));
        }
        List<Path> folders = new ArrayList<>(request.isRecursive ? ChartWalk.below(root) : List.of());
        folders.add(root);
        for (Path path : folders) {
            ChartFolder folder = followsLock ? ChartFolder.load(path) : ChartFolder.loadDespiteBrokenLock(path);
            Lock lock = folder.chart().lock();
            if (request.isRecursive && !folder.declared().isEmpty()) {
                context.tell(new RepositoryEvent.ChartEntered(path));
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

    /** A lock that still holds keeps its time. */
    private void update(ChartFolder folder, @Nullable Lock old) {
        List<Dependency> declared = sources.withUrls(folder.declared());
        refresh(declared);
        List<Dependency> locked = new DependencyResolver(folder, sources).resolve(declared);
        Lock lock = new Lock(GoTime.now(context.clock()).marshalled(), LockDigest.of(declared, locked), locked);
        boolean stillHolds = old != null
                && old.digest().equals(lock.digest())
                && old.digest().equals(LockDigest.of(declared, old.dependencies()));
        save(folder, locked, stillHolds ? null : lock);
    }

    /** The last dependency has gone. Its archive would still be rendered, and its lock would fail each build. */
    private void removeLock(ChartFolder folder) {
        Optional<String> overlooked = folder.unreadDeclaration();
        if (overlooked.isPresent()) {
            context.warn(
                    overlooked.get()
                            + ", but no dependencies are read from the chart. Check the spelling, the indentation and .helmignore. The lock and charts/ stay as they are");
            return;
        }
        for (Path file : new DependencyWriter(folder, context.clock()).removeLockAndItsArchives()) {
            context.warn("removed " + file + ", because the chart declares no dependencies");
        }
        ChartFolder.subchartFiles(folder.path()).stream()
                .filter(file -> file.toString().endsWith(".tgz"))
                .forEach(file -> context.warn(file + " stays, and is still rendered. No readable lock names it"));
    }

    private void build(ChartFolder folder, Lock lock) {
        List<Dependency> declared = sources.withUrls(folder.declared());
        List<Dependency> locked = requireNonNullElse(lock.dependencies(), List.of());
        // Helm 2's digest does not cover the lock's own entries, so their repositories are checked here.
        boolean isInSync = lock.digest().equals(LockDigest.of(declared, lock.dependencies()))
                || (folder.isV1()
                        && lock.digest().equals(LockDigest.ofHelm2(folder.declared()))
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
        if (request.refreshes) {
            sources.refreshFor(dependencies);
        }
    }

    private void save(ChartFolder folder, List<Dependency> locked, @Nullable Lock newLock) {
        Map<String, ChartArchive> archives = new DependencyGatherer(context, request, folder, sources).gather(locked);
        context.tell(new RepositoryEvent.SavingEnded(
                new DependencyWriter(folder, context.clock()).write(archives, newLock)));
    }
}
