package dev.pintle.repository;

import dev.pintle.chart.Event;
import java.nio.file.Path;
import java.util.List;

/** Something that happened during an operation. Later versions add more kinds, so ignore those you don't know. */
public interface RepositoryEvent extends Event {
    /** Something is amiss, but the operation goes on. */
    record Warned(String message) implements RepositoryEvent {}

    /** More of a download has arrived. The total is -1 while it is not known, and equals the bytes at the end. */
    record Received(String source, long bytes, long total) implements RepositoryEvent {}

    /** A chart has come from a registry. */
    record Pulled(OciManifest manifest) implements RepositoryEvent {}

    /** The dependencies of this folder come next, in a run that is recursive. */
    record ChartEntered(Path folder) implements RepositoryEvent {}

    /** Indexes are about to be fetched: those of added repositories, or those that only a dependency names. */
    record RefreshStarted(boolean ofAddedRepositories) implements RepositoryEvent {}

    /** The indexes have been fetched or have failed, with a result for each. */
    record RefreshEnded(boolean ofAddedRepositories, List<Refresh> results) implements RepositoryEvent {}

    /** A chart's dependencies are about to be obtained, all at once. */
    record SavingStarted(List<PlannedDependency> dependencies) implements RepositoryEvent {}

    /** They are in {@code charts/}. The files there that are no charts have been left alone. */
    record SavingEnded(List<Path> strayFiles) implements RepositoryEvent {}
}
