package dev.pintle.release.internal.lock;

import dev.pintle.release.internal.history.History;
import dev.pintle.release.internal.history.HookRecord;
import dev.pintle.release.internal.history.InterruptedRevision;
import dev.pintle.release.internal.history.Records;
import dev.pintle.release.internal.history.Revision;
import dev.pintle.release.internal.history.RevisionStatus;
import dev.pintle.release.internal.hook.Hooks;
import dev.pintle.release.internal.plan.ChangeOptions;
import dev.pintle.release.internal.report.Events;
import dev.pintle.release.internal.report.ReleaseFailure;
import dev.pintle.release.internal.storage.StoredRevision;
import dev.pintle.support.internal.concurrent.Deadline;
import dev.pintle.support.internal.report.OperationFailure;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/**
 * Finds out who holds a release, and takes it from a holder that has gone.
 *
 * @param silences for each heartbeat that is being watched, when it will have stood still for long enough. Operations share it, so
 *     that a series of them takes a release over even if a deadline ends each one before that
 */
public record Takeover(Records records, Leases leases, Hooks hooks, Events events, Map<Heartbeat, Deadline> silences) {
    private static final Duration LONGEST_PAUSE = Duration.ofMillis(500);

    /**
     * Marks the revision of a holder that has gone as failed, and returns the history. A dry run writes nothing, and gets
     * the history as it would be. Fails if the holder is alive.
     */
    public History freeRelease(ChangeOptions options) {
        History history = records.history(options.name());
        if (options.undoneRevision() != 0 && history.nextRevision() != options.undoneRevision() + 1) {
            throw overtaken(history);
        } else if (history.isEmpty() || Heartbeat.of(history.last()).isEmpty()) {
            return history;
        }

        StoredRevision stale = history.last();
        awaitSilence(stale);
        Revision abandoned = InterruptedRevision.of(Revision.of(stale));
        if (options.isDryRun()) {
            return history.with(records.changed(abandoned));
        }
        try (Lease lease = leases.on("takeover", stale, Revision.of(stale), history)) {
            lease.finish(hooks.settleInterrupted(abandoned, options.waiting()));
        }
        Heartbeat.of(stale).ifPresent(silences::remove);

        events.warn("revision " + stale.revision() + " was left " + stale.status()
                + " by a run that has stopped, and is now marked as failed");
        return records.history(options.name());
    }

    /** Fails the unfinished revisions and supersedes all deployed ones but the newest. Returns those that it has changed. */
    public List<Revision> recover(String name) {
        History history = records.history(name);
        history.last();
        List<StoredRevision> unfinished = history.revisions().stream()
                .filter(stored -> RevisionStatus.of(stored).isUnfinished())
                .toList();
        unfinished.stream().filter(stored -> Heartbeat.of(stored).isPresent()).forEach(this::awaitSilence);
        List<Revision> mended = new ArrayList<>();
        unfinished.forEach(stored -> mended.add(mend(stored, InterruptedRevision.of(Revision.of(stored)))));
        mended.stream()
                .flatMap(release -> release.hooks().stream())
                .filter(HookRecord::isRunning)
                .forEach(hook -> events.warn("the hook " + hook
                        + " may still be running. Let it end before the next change, which would start it again"));
        List<StoredRevision> deployed = history.deployed();
        deployed.stream()
                .limit(Math.max(0, deployed.size() - 1))
                .forEach(stored -> mended.add(mend(stored, Revision.of(stored).with(RevisionStatus.SUPERSEDED))));
        mended.sort(Comparator.comparingInt(Revision::number));
        return List.copyOf(mended);
    }

    private Revision mend(StoredRevision seen, Revision mended) {
        records.amend(seen, current -> {
            if (!current.payload().equals(seen.payload())
                    && current.status().equals(mended.status().toString())) {
                return Revision.of(current);
            } else if (!current.equals(seen)) {
                throw overtaken(new History(current.release(), List.of(current)));
            }
            return mended;
        });
        return mended;
    }

    /** Returns once the record has stood still for its holder's patience, by this process's own stopwatch. */
    private void awaitSilence(StoredRevision seen) {
        Heartbeat beat = Heartbeat.of(seen).orElseThrow();
        events.holderWatched(beat.operation(), beat.patience());
        Duration pause = Collections.min(List.of(LONGEST_PAUSE, beat.interval()));
        Deadline silent = silences.computeIfAbsent(beat, unseen -> Deadline.after(beat.patience()));
        boolean hasMoved = silent.poll(
                pause,
                () -> !records.storage().find(seen.namespace(), seen.key()).equals(Optional.of(seen)));
        if (hasMoved) {
            silences.remove(beat);
            throw overtaken(new History(seen.release(), List.of(seen)));
        }
    }

    /** The failure that names the operation which holds the release, or has just changed it. */
    static OperationFailure overtaken(History history) {
        String who = history.newestFirst().stream()
                .flatMap(stored -> Heartbeat.of(stored)
                        .map(beat -> "the " + beat.operation() + " of revision " + stored.revision()
                                + " has held release \"" + history.name() + "\" since " + beat.since())
                        .stream())
                .findFirst()
                .orElse("release \"" + history.name() + "\" has changed since this one began");
        return new ReleaseFailure(ReleaseFailure.Kind.IN_PROGRESS, History.IN_PROGRESS + ": " + who);
    }

    /** Adds the way out to a refusal that comes from a record which nobody is known to hold. */
    public OperationFailure withWayOut(OperationFailure refusal, History history) {
        return history.isEmpty() || !RevisionStatus.of(history.last()).isUnfinished()
                ? refusal
                : new OperationFailure(
                        refusal.getMessage() + "\n" + describe(history.last())
                                + ". If nothing is working on it, run: pintle recover " + history.name() + " -n "
                                + records.namespace(),
                        refusal);
    }

    /** Says for how long a revision with no heartbeat has been unfinished. */
    public String describe(StoredRevision unfinished) {
        String age = unfinished
                .written()
                .map(time -> Duration.ofSeconds(
                        Math.max(0, records.clock().instant().getEpochSecond() - time.getEpochSecond())))
                .map(time -> " for " + time.toString().substring("PT".length()).toLowerCase(Locale.ROOT))
                .orElse("");
        return "revision " + unfinished.revision() + " has been " + unfinished.status() + age
                + ", with no heartbeat to show whether it is still running";
    }
}
