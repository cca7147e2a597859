package dev.pintle.repository.internal.dependency;

import dev.pintle.chart.internal.load.Dependency;
import dev.pintle.repository.internal.index.RepositoryIndexes;
import java.nio.file.Path;
import java.util.List;

/** Hears the steps of {@code dependency update} and {@code dependency build}. It may be called on any thread. */
public interface DependencyListener {
    /**
     * A locked dependency that is about to be obtained.
     *
     * @param isRepeated whether an earlier one downloads the same chart
     */
    record Planned(Dependency locked, boolean isRepeated) {}

    void warn(String message);

    void chartEntered(Path folder);

    void refreshStarted(boolean ofAddedRepositories);

    void refreshEnded(boolean ofAddedRepositories, List<RepositoryIndexes.Refreshed> results);

    void savingStarted(List<Planned> dependencies);

    void savingEnded(List<Path> strayFiles);
}
