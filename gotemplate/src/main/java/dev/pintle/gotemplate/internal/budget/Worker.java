package dev.pintle.gotemplate.internal.budget;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.concurrent.CancellationException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The thread that does one piece of work on users' input, with a stack that is deep enough to reach the limits. */
final class Worker<T> extends Thread {
    /** Reserved, not used: a page costs memory only once a recursion reaches it. */
    private static final long STACK_BYTES_PER_LEVEL = 4608;

    /** Libraries that recurse, such as the schema validator, need this much however low the limits are. */
    private static final long LEAST_STACK_BYTES = 16 << 20;

    /** How long a caller waits for stopped work to reach its next check. */
    private static final long GRACE_MILLIS = 500;

    LimitSettings limits = LimitSettings.current();

    /** Null outside {@link Budget#limited}. */
    @Nullable
    MemoryAccount account;

    /** Unlike the thread's own flag, no callback or library can clear it. */
    volatile boolean isStopped;

    private final Supplier<T> work;
    private final @Nullable Duration time;
    private @Nullable T value;
    private @Nullable Throwable failure;

    Worker(Supplier<T> work, @Nullable Duration time) {
        super(
                null,
                null,
                "pintle-worker",
                Math.max(LEAST_STACK_BYTES, STACK_BYTES_PER_LEVEL * (Limit.DEPTH.current() + Limit.NESTING.current())));
        this.work = work;
        this.time = time;
        setDaemon(true);
    }

    boolean isTimed() {
        return time != null;
    }

    @Override
    public void run() {
        try {
            value = work.get();
        } catch (StackOverflowError e) {
            // Libraries that recurse, such as the schema validator, do not count their depth.
            failure = new LimitExceeded("nested too deeply");
        } catch (RuntimeException | Error e) {
            failure = e;
        }
    }

    /** For work that may write files, and so has to end before its caller goes on. */
    T runToEnd() {
        start();
        boolean interrupted = false;
        while (isAlive()) {
            try {
                join();
            } catch (InterruptedException e) {
                interrupted = true;
                signalStop();
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
        return result();
    }

    /** For work that only computes. Whatever it gives once it has been told to stop is dropped. */
    T runUntilStopped() {
        start();
        try {
            if (time == null) {
                join();
                return result();
            }
            NANOSECONDS.timedJoin(this, time.toNanos());
        } catch (InterruptedException e) {
            stopAndWait();
            Thread.currentThread().interrupt();
            throw new CancellationException("interrupted");
        }
        if (!isAlive()) {
            return result();
        }
        stopAndWait();
        throw new LimitExceeded(
                LimitExceeded.Kind.TIME,
                "timed out: the chart took longer than the limit of "
                        + BigDecimal.valueOf(time.toNanos(), 9)
                                .stripTrailingZeros()
                                .toPlainString() + " s");
    }

    private void signalStop() {
        isStopped = true;
        interrupt();
    }

    /**
     * Work that is still running after the grace is inside a library that has no checks, such as a DNS lookup. It is left
     * to end by itself. Work that waits is cleaning up, as after a post-renderer, and gets the time for that.
     */
    private void stopAndWait() {
        signalStop();
        try {
            do {
                join(GRACE_MILLIS);
            } while (getState() == State.TIMED_WAITING);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private T result() {
        if (failure instanceof RuntimeException exception) {
            throw exception;
        }
        if (failure instanceof Error error) {
            throw error;
        }
        return requireNonNull(value);
    }
}
