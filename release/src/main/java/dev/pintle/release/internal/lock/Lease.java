package dev.pintle.release.internal.lock;

import dev.pintle.release.internal.history.History;
import dev.pintle.release.internal.history.Records;
import dev.pintle.release.internal.history.Revision;
import dev.pintle.release.internal.history.Timestamps;
import dev.pintle.release.internal.report.ReleaseFailure;
import dev.pintle.release.internal.storage.Storage;
import dev.pintle.release.internal.storage.StoredRevision;
import dev.pintle.support.internal.concurrent.Deadline;
import dev.pintle.support.internal.concurrent.Interruption;
import dev.pintle.support.internal.concurrent.Workers;
import dev.pintle.support.internal.report.FailureKind;
import dev.pintle.support.internal.report.OperationFailure;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One operation's hold on a release: a record with its {@link Heartbeat}, which a thread renews. Every write of that
 * record is a compare-and-swap, and the operation's other requests are made only while the last renewal is recent.
 */
public final class Lease implements AutoCloseable {
    /** So many conflicts in a row mean that something rewrites the record without end. */
    private static final int MOST_CONFLICTS = 20;

    private static final int SLOWEST_PAYLOAD_PER_SECOND = 20_000;

    private final Records records;
    private final Storage storage;
    private final Consumer<Runnable> guard;
    private final ReentrantLock writing = new ReentrantLock();
    private volatile boolean outlivesRecord;
    private Heartbeat beat;
    private StoredRevision held;
    private @Nullable Thread renewer;
    private volatile Deadline valid = Deadline.after(Duration.ZERO);
    private volatile boolean isOver;

    /** Why the operation may make no more requests, or empty. */
    private volatile String revocation = "";

    private volatile FailureKind revocationKind = FailureKind.UNAVAILABLE;

    Lease(Leases source, String operation, StoredRevision held) {
        this.records = source.records();
        this.storage = source.storage();
        this.guard = source.guard();
        // The heartbeat stands still while the record is written, which takes long for a large one on a slow line.
        Duration patience = Collections.max(
                List.of(source.patience(), Duration.ofSeconds(held.payload().length() / SLOWEST_PAYLOAD_PER_SECOND)));
        this.beat =
                new Heartbeat(UUID.randomUUID().toString(), 0, operation, Timestamps.now(records.clock()), patience);
        this.held = held;
    }

    /**
     * Puts the heartbeat on the record, and starts to renew it.
     *
     * @param write stores the record with the given heartbeat
     * @param withdraw undoes that write, if another operation turns out to have been quicker
     */
    Lease acquire(History seen, Function<String, StoredRevision> write, Consumer<StoredRevision> withdraw) {

        Interruption.shield(() -> {
            valid = Deadline.after(beat.validity());
            try {
                held = write.apply(beat.toJson());
            } catch (Storage.Conflict e) {
                // After a lost reply, the one in the way is this very operation.
                held = storage.find(held.namespace(), held.key())
                        .filter(beat::isOn)
                        .orElseThrow(() -> Takeover.overtaken(records.heads(seen.name())));
            }
        });
        requireNoRival(seen, withdraw);
        guard.accept(this::requireValid);
        renewer = Workers.start("pintle-heartbeat", this::renewUntilOver);
        return this;
    }

    /** Each operation marks its own record and then looks at the others, so of two that race, one at least sees the other. */
    private void requireNoRival(History seen, Consumer<StoredRevision> withdraw) {
        Interruption.shield(() -> {
            try {
                History now = records.heads(seen.name());
                if (!now.continues(seen, held.revision())) {
                    throw Takeover.overtaken(now.without(held.revision()));
                }
            } catch (OperationFailure e) {
                withdraw.accept(held);
                throw e;
            }
        });
    }

    /** Lets the operation go on without its record, as an uninstall must that deletes the record's namespace. */
    public void expectRecordToGo() {
        outlivesRecord = true;
    }

    public void write(Revision release) {
        store(release, true);
    }

    /** Writes the record's last state, and lets go. */
    public void finish(Revision release) {
        store(release, false);
        close();
    }

    /** Encoding is shielded too, since it heeds an interrupt. */
    private void store(Revision release, boolean keepsHold) {
        Interruption.shield(() -> {
            StoredRevision content = records.changed(release);
            locked(() -> swap(content, keepsHold));
        });
    }

    /** Lets go, and leaves the record as it was last written. */
    public void leave() {
        Interruption.shield(() -> locked(() -> swap(held, false)));
        close();
    }

    /** Without a finish, the record keeps a heartbeat that stands still, and the next operation takes it over. */
    @Override
    public void close() {
        isOver = true;
        guard.accept(() -> {});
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
        } catch (CancellationException | ReleaseFailure.Fatal e) {
            // The operation has ended, or hears of its loss with its next request.
        }
    }

    /** Renews the heartbeat. Returns why that failed, or empty. */
    private String renew() {
        try {
            locked(() -> swap(held, true));
            return "";
        } catch (OperationFailure e) {
            return e.getMessage();
        }
    }

    /** Fails once the hold is lost. A process that was paused may go on if it can still renew, since then nobody has taken over. */
    public void requireValid() {
        if (revocation.isEmpty() && valid.hasPassed()) {
            String trouble = renew();
            if (!trouble.isEmpty() && valid.hasPassed()) {
                revocation = "the heartbeat on " + held + " could not be renewed in time, so this " + beat.operation()
                        + " has stopped: " + trouble;
            }
        }
        if (!revocation.isEmpty()) {
            throw new ReleaseFailure.Fatal(new OperationFailure(revocationKind, revocation));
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
                StoredRevision next = content.replacing(held).with(keepsHold ? beat.toJson() : "");
                boolean isRenewal = keepsHold
                        && next.payload().equals(held.payload())
                        && next.labels().equals(held.labels());
                held = isRenewal ? storage.renew(next) : storage.update(next);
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
                    revocationKind = FailureKind.CONFLICT;
                    revocation = "another operation has taken over or removed " + held + ", so this " + beat.operation()
                            + " has stopped";
                    throw new ReleaseFailure.Fatal(new ReleaseFailure(ReleaseFailure.Kind.IN_PROGRESS, revocation, e));
                }
            }
        }
        valid = until;
        isOver = !keepsHold;
    }
}
