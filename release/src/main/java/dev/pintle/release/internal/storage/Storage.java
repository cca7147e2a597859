package dev.pintle.release.internal.storage;

import java.util.Optional;
import java.util.function.Consumer;

/** A place for release records. Implementations are thread-safe. */
public interface Storage {
    String ALREADY_EXISTS = "release: already exists";

    /**
     * Hands over records one by one, in no order.
     *
     * @param namespace empty for all
     * @param release empty for all
     */
    void scan(String namespace, String release, Consumer<Stored> each);

    Optional<Stored> find(String namespace, String key);

    /** Fails if there is one with this key, which makes it the lock on a revision. */
    void create(Stored stored);

    void update(Stored stored);

    void delete(Stored stored);
}
