package dev.pintle.repository;

import java.util.Optional;

/** How fetching one repository's index went. */
public final class Refresh {
    private final Repository repository;
    private final String failure;

    Refresh(Repository repository, String failure) {
        this.repository = repository;
        this.failure = failure;
    }

    public Repository repository() {
        return repository;
    }

    /** After a failure the cache holds what it held before. */
    public Optional<String> failure() {
        return failure.isEmpty() ? Optional.empty() : Optional.of(failure);
    }
}
