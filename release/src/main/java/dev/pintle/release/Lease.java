package dev.pintle.release;

import dev.pintle.release.ReleaseException.Reason;
import dev.pintle.release.internal.storage.Storage;
import dev.pintle.release.internal.storage.StoredRevision;
import dev.pintle.support.internal.concurrent.Deadline;
import dev.pintle.support.internal.concurrent.Interruption;
import dev.pintle.support.internal.concurrent.Workers;
import dev.pintle.support.internal.report.OperationFailure;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One operation's hold on a release: a record with its {@link Heartbeat}, which a thread renews. Every write of that
 * record is a compare-and-swap, and the operation's other requests are made only while the last renewal is recent.
 */
final class Lease implements AutoCloseable {
    /** So many conflicts in a row mean that something rewrites the record without end. */
    private static final int MOST_CONFLICTS = 20;

    private final ReleaseContext context;
    private final Storage storage;
    private final ReentrantLock writing = new ReentrantLock();
    private volatile boolean outlivesRecord;
    private Heartbeat beat;
    private StoredRevision held;
    private @Nullable Thread renewer;
    private volatile Deadline valid = Deadline.after(Duration.ZERO);
    private volatile boolean isOver;

    /** Why the operation may make no more requests, or empty. */
    private volatile String revocation = "";

    private Lease(ReleaseContext context, String operation, StoredRevision held) {
        this.context = context;
        this.storage = context.urgentStorage();
        this.beat = Heartbeat.start(operation, context);
        this.held = held;
    }

    /** Stores a new revision. Fails if another operation has touched the release since the history was read. */
    static Lease onNew(ReleaseContext context, String operation, Release pending, History seen) {
        Lease lease = new Lease(context, operation, context.records().fresh(pending));
        lease.acquire(seen, () -> lease.storage.create(lease.held.with(lease.beat.toJson())));
        lease.confirm(seen, () -> lease.storage.delete(lease.held));
        return lease;
    }

    /** The same for a revision that exists, which becomes the given one. */
    static Lease on(ReleaseContext context, String operation, StoredRevision record, Release content, History seen) {
        Lease lease = new Lease(context, operation, record);
        lease.acquire(
                seen,
                () -> lease.storage.update(
                        context.records().changed(content).replacing(record).with(lease.beat.toJson())));
        lease.confirm(seen, () -> lease.storage.update(record.replacing(lease.held)));
        return lease;
    }

    private void acquire(History seen, Supplier<StoredRevision> write) {
        Interruption.shield(() -> {
            valid = Deadline.after(beat.validity());
            try {
                held = write.get();
            } catch (Storage.Conflict e) {
                // After a lost reply, the one in the way is this very operation.
                held = storage.find(held.namespace(), held.key())
                        .filter(beat::isOn)
                        .orElseThrow(() -> Takeover.overtaken(context.records().heads(seen.name())));
            }
        });
    }

    /** Each operation marks its own record and then looks at the others, so of two that race, one at least sees the other. */
    private void confirm(History seen, Runnable withdraw) {
        Interruption.shield(() -> {
            try {
                History now = context.records().heads(seen.name());
                if (!now.continues(seen, held.revision())) {
                    throw Takeover.overtaken(now.without(held.revision()));
                }
            } catch (OperationFailure e) {
                withdraw.run();
                throw e;
            }
        });
        context.guardRequests(this::requireValid);
        renewer = Workers.start("pintle-heartbeat", this::renewUntilOver);
    }

    /** For an uninstall that has deleted the namespace which its record is in. */
    void expectRecordToGo() {
        outlivesRecord = true;
    }

    void write(Release release) {
        StoredRevision content = context.records().changed(release);
        Interruption.shield(() -> locked(() -> swap(content, true)));
    }

    /** Writes the record's last state, and lets go. */
    void finish(Release release) {
        StoredRevision content = context.records().changed(release);
        Interruption.shield(() -> locked(() -> swap(content, false)));
        close();
    }

    /** Lets go, and leaves the record as it was last written. */
    void leave() {
        Interruption.shield(() -> locked(() -> swap(held, false)));
        close();
    }

    /** Without a finish, the record keeps a heartbeat that stands still, and the next operation takes it over. */
    @Override
    public void close() {
        isOver = true;
        context.guardRequests(() -> {});
        if (renewer != null) {
            Workers.stop(List.of(renewer), Duration.ZERO);
        }
    }

    private void renewUntilOver() {
        try {
            while (!isOver && revocation.isEmpty()) {
                Interruption.sleep(beat.interval());
                renew();
            }
        } catch (CancellationException | ReleaseException e) {
            // The operation has ended, or hears of its loss with its next request.
        }
    }

    /** Returns why it could not, or empty. */
    private String renew() {
        try {
            locked(() -> swap(held, true));
            return "";
        } catch (OperationFailure e) {
            return e.getMessage();
        }
    }

    /** A process that was paused may go on if it can still renew, since then nobody has taken over. */
    private void requireValid() {
        if (revocation.isEmpty() && valid.hasPassed()) {
            String trouble = renew();
            if (!trouble.isEmpty() && valid.hasPassed()) {
                revocation = "the heartbeat on " + held + " could not be renewed in time, so this " + beat.operation()
                        + " has stopped: " + trouble;
            }
        }
        if (!revocation.isEmpty()) {
            throw new ReleaseException(revocation, null);
        }
    }

    private void locked(Runnable work) {
        try {
            if (!writing.tryLock(Heartbeat.STANDARD_PATIENCE.toMillis(), TimeUnit.MILLISECONDS)) {
                throw new OperationFailure("an earlier write of " + held + " has got no answer");
            }
        } catch (InterruptedException e) {
            throw Interruption.raise();
        }
        try {
            if (!isOver) {
                work.run();
            }
        } finally {
            writing.unlock();
        }
    }

    /** A conflict is no loss while the heartbeat is still this one's: a reply got lost, or a test has noted its result. */
    private void swap(StoredRevision content, boolean keepsHold) {
        beat = beat.next();
        Deadline until = Deadline.after(beat.validity());
        for (int conflicts = 1; ; conflicts++) {
            try {
                held = storage.update(content.replacing(held).with(keepsHold ? beat.toJson() : ""));
                break;
            } catch (Storage.Conflict e) {
                Optional<StoredRevision> now = storage.find(held.namespace(), held.key());
                if (now.isPresent() && beat.isOn(now.get())) {
                    held = now.get();
                    if (conflicts == MOST_CONFLICTS) {
                        throw new OperationFailure("cannot write " + held + ": something else keeps changing it", e);
                    }
                } else if (now.map(found -> !keepsHold && found.payload().equals(content.payload()))
                        .orElse(outlivesRecord)) {
                    break;
                } else {
                    revocation = "another operation has taken over or removed " + held + ", so this " + beat.operation()
                            + " has stopped";
                    throw new ReleaseException(Reason.IN_PROGRESS, revocation, e);
                }
            }
        }
        valid = until;
        isOver = !keepsHold;
    }
}
