package dev.pintle.release.internal.storage;

import dev.pintle.support.internal.report.FailureKind;
import dev.pintle.support.internal.report.OperationFailure;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A place for release records. Implementations are thread-safe. */
public interface Storage {
    /** The record exists already, is no longer there, or has changed since it was read. */
    public final class Conflict extends OperationFailure {
        public Conflict(StoredRevision stored, @Nullable Throwable cause) {
            super(FailureKind.CONFLICT, "the release record " + stored + " has been changed by somebody else", cause);
        }
    }

    /**
     * Hands over records one by one, in no order.
     *
     * @param namespace empty for all
     * @param release empty for all
     * @param withPayloads if not, they may be empty
     */
    void scan(String namespace, String release, boolean withPayloads, Consumer<StoredRevision> each);

    Optional<StoredRevision> find(String namespace, String key);

    /** Records that a scan has named, now with their payloads and in no order. Any that has changed since may be left out. */
    default List<StoredRevision> withPayloads(List<StoredRevision> heads) {
        return heads.stream()
                .flatMap(head -> find(head.namespace(), head.key()).stream())
                .toList();
    }

    /** Returns it with its new version. Throws {@link Conflict} if the key is taken, which makes it the lock on a revision. */
    StoredRevision create(StoredRevision stored);

    /** Returns it with its new version. Throws {@link Conflict} unless its version is the current one. */
    StoredRevision update(StoredRevision stored);

    /** As {@link #update}, for a record of which only the heartbeat has changed. */
    default StoredRevision renew(StoredRevision stored) {
        return update(stored);
    }

    void delete(StoredRevision stored);

    /** Whether a record has to fit in one object of the cluster. */
    default boolean limitsSize() {
        return false;
    }
}
