package dev.pintle.support.internal.concurrent;

import dev.pintle.support.internal.report.FailureKind;
import dev.pintle.support.internal.report.OperationFailure;
import java.time.Duration;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/**
 * The overall deadline of one operation. The work runs on a thread of its own, which is interrupted when the time is up, so it
 * stops as it does for any interrupt and the caller's thread is never interrupted.
 */
public final class TimeLimit {
    /** Work that tidies up puts an interrupt aside, and a server that hangs must not hold that up for long. */
    private static final Duration BETWEEN_INTERRUPTS = Duration.ofSeconds(5);

    /** A renewal may bring the next interrupt forward, and is noticed within this time. */
    private static final long LONGEST_JOIN_NANOS = 200_000_000;

    private final Optional<Duration> time;
    private Deadline nextInterrupt = Deadline.after(Duration.ZERO);
    private boolean hasExpired;
    private boolean isRenewed;
    private boolean isCallerInterrupted;

    /** With no time, the work runs on the caller's thread for as long as it takes. */
    public TimeLimit(Optional<Duration> time) {
        this.time = time;
    }

    /** Returns only once the work has ended. Work that fails after the time is up throws an {@link OperationFailure} that says so. */
    public <T> T run(Supplier<T> work) {
        if (time.isEmpty()) {
            return work.get();
        }
        Interruption.check();
        if (time.get().isNegative() || time.get().isZero()) {
            throw timeout(new CancellationException(Interruption.MESSAGE));
        }
        nextInterrupt = Deadline.after(time.get());
        FutureTask<T> task = new FutureTask<>(work::get);
        supervise(Workers.start("pintle-operation", task));
        try {
            return task.get();
        } catch (InterruptedException e) {
            throw Interruption.raise();
        } catch (ExecutionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            RuntimeException failure =
                    e.getCause() instanceof RuntimeException thrown ? thrown : new IllegalStateException(e.getCause());
            throw hasExpired && !isCallerInterrupted ? timeout(failure) : failure;
        }
    }

    /** Gives the work its whole time once more, to undo a failure. It must be called by the work's thread, and only the first call counts. */
    public synchronized void renew() {
        if (time.isPresent() && !isRenewed) {
            isRenewed = true;
            nextInterrupt = Deadline.after(time.get());
            if (hasExpired && !isCallerInterrupted) {
                Thread.interrupted();
            }
        }
    }

    /** For an extra to the operation's failure, once {@link #run} has thrown. Empty if the time that is left does not suffice. */
    public <T> Optional<T> inTimeLeft(Supplier<T> extra) {
        Optional<Duration> left = time.map(whole -> Duration.ofNanos(hasExpired ? 0 : nextInterrupt.nanosLeft()));
        try {
            return Optional.of(new TimeLimit(left).run(extra));
        } catch (OperationFailure e) {
            return Optional.empty();
        }
    }

    private void supervise(Thread worker) {
        while (worker.isAlive()) {
            try {
                TimeUnit.NANOSECONDS.timedJoin(worker, Math.min(interruptIfDue(worker), LONGEST_JOIN_NANOS));
            } catch (InterruptedException e) {
                passOnInterrupt(worker);
            }
        }
        if (isCallerInterrupted) {
            Thread.currentThread().interrupt();
        }
    }

    /** Returns the nanoseconds until the next interrupt. */
    private synchronized long interruptIfDue(Thread worker) {
        if (nextInterrupt.hasPassed()) {
            hasExpired = true;
            nextInterrupt = Deadline.after(BETWEEN_INTERRUPTS);
            worker.interrupt();
        }
        return nextInterrupt.nanosLeft();
    }

    private synchronized void passOnInterrupt(Thread worker) {
        isCallerInterrupted = true;
        worker.interrupt();
    }

    /** A failure that came first, and whose undoing ran out of time, keeps its kind. */
    private OperationFailure timeout(RuntimeException failure) {
        String words = "context deadline exceeded: the deadline of "
                + time.orElseThrow().toString().substring("PT".length()).toLowerCase(Locale.ROOT) + " has passed";
        String message =
                failure instanceof CancellationException ? Interruption.MESSAGE : String.valueOf(failure.getMessage());
        return new OperationFailure(
                FailureKind.of(failure).or(FailureKind.TIMEOUT),
                message.contains(Interruption.MESSAGE)
                        ? message.replace(Interruption.MESSAGE, words)
                        : words + ": " + message,
                failure);
    }
}
