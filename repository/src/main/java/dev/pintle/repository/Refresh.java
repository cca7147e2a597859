package dev.pintle.repository;

import dev.pintle.repository.internal.index.RepositoryIndexes;
import java.util.Optional;

/** How fetching one repository's index went. */
public final class Refresh {
    private final RepositoryIndexes.Refreshed result;

    Refresh(RepositoryIndexes.Refreshed result) {
        this.result = result;
    }

    public Repository repository() {
        return new Repository(result.repository());
    }

    /** After a failure the cache holds what it held before. */
    public Optional<String> failure() {
        return Optional.ofNullable(result.failure()).map(RepositoryException::describe);
    }

    /** The {@linkplain #failure failure} as an exception, which has its kind. */
    public Optional<RepositoryException> exception() {
        return Optional.ofNullable(result.failure())
                .map(failure -> new RepositoryException(RepositoryException.describe(failure), failure));
    }
}
