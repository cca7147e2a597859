package dev.pintle.release;

import dev.pintle.release.ReleaseException.Reason;
import dev.pintle.release.internal.storage.StoredRevision;
import dev.pintle.support.internal.concurrent.Deadline;
import dev.pintle.support.internal.report.OperationFailure;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;

/** Finds out who holds a release, and takes it from a holder that has gone. */
record Takeover(ReleaseContext context, String name) {
    private static final Duration LONGEST_PAUSE = Duration.ofMillis(500);

    /** The history, with no Pintle holding it. A dry run only sees it so. */
    History freeRelease(Change<?> request) {
        History history = context.history(name);
        if (request.undoneRevision != 0 && history.nextRevision() != request.undoneRevision + 1) {
            throw overtaken(history);
        } else if (history.isEmpty() || Heartbeat.of(history.last()).isEmpty()) {
            return history;
        }
        StoredRevision stale = history.last();
        awaitSilence(stale);
        Release abandoned = InterruptedRevision.of(Release.of(stale));
        if (request.isDryRun()) {
            return history.with(context.records().changed(abandoned));
        }
        try (Lease lease = Lease.on(context, "takeover", stale, Release.of(stale), history)) {
            lease.finish(new InterruptedHooks(
                            context,
                            abandoned,
                            HookRunner.Options.of(
                                    true, request.waitStrategy(), request.timeout, EarlierObjects.none(context)))
                    .settle());
        }
        context.warn("revision " + stale.revision() + " was left " + stale.status()
                + " by a run that has stopped, and is now marked as failed");
        return context.history(name);
    }

    /** Returns the revisions that it has changed. */
    List<Release> recover() {
        History history = context.history(name);
        history.last();
        List<StoredRevision> unfinished = history.revisions().stream()
                .filter(stored -> Status.of(stored.status()).isUnfinished())
                .toList();
        unfinished.stream().filter(stored -> Heartbeat.of(stored).isPresent()).forEach(this::awaitSilence);
        List<Release> mended = new ArrayList<>();
        unfinished.forEach(stored -> mended.add(mend(stored, InterruptedRevision.of(Release.of(stored)))));
        mended.stream()
                .flatMap(release -> release.hooks().stream())
                .filter(hook -> hook.phase().equals("Running"))
                .forEach(hook -> context.warn("the hook " + hook
                        + " may still be running. Let it end before the next change, which would start it again"));
        List<StoredRevision> deployed = history.deployed();
        deployed.stream()
                .limit(Math.max(0, deployed.size() - 1))
                .forEach(stored -> mended.add(mend(stored, Release.of(stored).with(Status.SUPERSEDED))));
        mended.sort(Comparator.comparingInt(Release::revision));
        return List.copyOf(mended);
    }

    private Release mend(StoredRevision seen, Release mended) {
        context.records().amend(seen, current -> {
            if (!current.payload().equals(seen.payload())
                    && current.status().equals(mended.status().toString())) {
                return Release.of(current);
            } else if (!current.equals(seen)) {
                throw overtaken(new History(name, List.of(current)));
            }
            return mended;
        });
        return mended;
    }

    /** Returns once the record has stood still for its holder's patience, by this process's own stopwatch. */
    private void awaitSilence(StoredRevision seen) {
        Heartbeat beat = Heartbeat.of(seen).orElseThrow();
        context.tell(new ReleaseEvent.HolderWatched(name, beat.operation(), beat.patience()));
        Duration pause = Collections.min(List.of(LONGEST_PAUSE, beat.interval()));
        if (Deadline.after(beat.patience())
                .poll(
                        pause,
                        () -> !context.storage()
                                .find(seen.namespace(), seen.key())
                                .equals(Optional.of(seen)))) {
            throw overtaken(new History(name, List.of(seen)));
        }
    }

    /** Says which operation holds the release, or has just changed it. */
    static OperationFailure overtaken(History history) {
        String who = history.newestFirst().stream()
                .flatMap(stored -> Heartbeat.of(stored)
                        .map(beat -> "the " + beat.operation() + " of revision " + stored.revision()
                                + " has held release \"" + history.name() + "\" since " + beat.since())
                        .stream())
                .findFirst()
                .orElse("release \"" + history.name() + "\" has changed since this one began");
        return new ReasonedFailure(Reason.IN_PROGRESS, History.IN_PROGRESS + ": " + who);
    }

    /** Adds the way out to a refusal that comes from a record which nobody is known to hold. */
    <T> T advising(History history, Supplier<T> decision) {
        try {
            return decision.get();
        } catch (OperationFailure e) {
            throw history.isEmpty() || !Status.of(history.last().status()).isUnfinished()
                    ? e
                    : new OperationFailure(
                            e.getMessage() + "\n" + describe(history.last())
                                    + ". If nothing is working on it, run: pintle recover " + name + " -n "
                                    + context.namespace(),
                            e);
        }
    }

    String describe(StoredRevision unfinished) {
        String age = unfinished
                .written()
                .map(time -> Duration.ofSeconds(
                        Math.max(0, context.clock().instant().getEpochSecond() - time.getEpochSecond())))
                .map(time -> " for " + time.toString().substring("PT".length()).toLowerCase(Locale.ROOT))
                .orElse("");
        return "revision " + unfinished.revision() + " has been " + unfinished.status() + age
                + ", with no heartbeat to show whether it is still running";
    }
}
