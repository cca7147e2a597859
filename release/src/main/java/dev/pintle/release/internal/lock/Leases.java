package dev.pintle.release.internal.lock;

import dev.pintle.release.internal.history.History;
import dev.pintle.release.internal.history.Records;
import dev.pintle.release.internal.history.Revision;
import dev.pintle.release.internal.storage.Storage;
import dev.pintle.release.internal.storage.StoredRevision;
import java.time.Duration;
import java.util.function.Consumer;

/**
 * Takes a {@link Lease} on a release.
 *
 * @param storage with no rate limit and no guard, so that nothing holds up a heartbeat
 * @param patience how long the heartbeat must stand still before another operation takes over
 * @param guard sets the check that runs before each other request of the operation
 */
public record Leases(Records records, Storage storage, Duration patience, Consumer<Runnable> guard) {
    /** Stores a new revision and holds it. Fails if another operation has touched the release since the history was read. */
    public Lease onNew(String operation, Revision pending, History seen) {
        StoredRevision fresh = records.fresh(pending);
        return new Lease(this, operation, fresh)
                .acquire(seen, beat -> storage.create(fresh.with(beat)), storage::delete);
    }

    /** Replaces the content of a revision that exists, and holds it. It fails as {@link #onNew} does. */
    public Lease on(String operation, StoredRevision record, Revision content, History seen) {
        return new Lease(this, operation, record)
                .acquire(
                        seen,
                        beat -> storage.update(
                                records.changed(content).replacing(record).with(beat)),
                        held -> storage.update(record.replacing(held)));
    }
}
