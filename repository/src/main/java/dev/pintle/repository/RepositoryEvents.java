package dev.pintle.repository;

import dev.pintle.repository.internal.dependency.DependencyListener;
import dev.pintle.repository.internal.index.RepositoryIndexes;
import dev.pintle.support.internal.report.SafeListeners;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;

/** Turns what the internal packages report into {@link RepositoryEvent}s, and hands them over one at a time. */
record RepositoryEvents(SafeListeners<RepositoryEvent> listeners) implements DependencyListener {
    RepositoryEvents(Consumer<RepositoryEvent> listener) {
        this(new SafeListeners<RepositoryEvent>(List.of(listener), RepositoryEvent.Warned::new));
    }

    synchronized void tell(RepositoryEvent event) {
        listeners.tell(event);
    }

    @Override
    public void warn(String message) {
        tell(new RepositoryEvent.Warned(message));
    }

    @Override
    public void chartEntered(Path folder) {
        tell(new RepositoryEvent.ChartEntered(folder));
    }

    @Override
    public void refreshStarted(boolean ofAddedRepositories) {
        tell(new RepositoryEvent.RefreshStarted(ofAddedRepositories));
    }

    @Override
    public void refreshEnded(boolean ofAddedRepositories, List<RepositoryIndexes.Refreshed> results) {
        tell(new RepositoryEvent.RefreshEnded(
                ofAddedRepositories, results.stream().map(Refresh::new).toList()));
    }

    @Override
    public void savingStarted(List<Planned> dependencies) {
        tell(new RepositoryEvent.SavingStarted(
                dependencies.stream().map(PlannedDependency::new).toList()));
    }

    @Override
    public void savingEnded(List<Path> strayFiles) {
        tell(new RepositoryEvent.SavingEnded(strayFiles));
    }
}
