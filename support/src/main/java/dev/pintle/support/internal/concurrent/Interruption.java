package dev.pintle.support.internal.concurrent;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;

/** Work stops with a {@link CancellationException}, and its thread stays interrupted. */
public final class Interruption {
    /** Go's words for it, which end up in the release record. */
    public static final String MESSAGE = "context canceled";

    /** How long a write that must not be cut off may still take once its caller is interrupted. */
    private static final Duration GRACE = Duration.ofSeconds(15);

    private Interruption() {}

    public static CancellationException raise() {
        Thread.currentThread().interrupt();
        return new CancellationException(MESSAGE);
    }

    public static void check() {
        if (Thread.currentThread().isInterrupted()) {
            throw raise();
        }
    }

    public static void sleep(Duration time) {
        try {
            TimeUnit.NANOSECONDS.sleep(time.toNanos());
        } catch (InterruptedException e) {
            throw raise();
        }
    }

    /** Runs the work that an interrupt calls for as if there had been none. The caller stays interrupted. */
    public static <T> T suspendedFor(Supplier<T> work) {
        boolean interrupted = Thread.interrupted();
        try {
            return work.get();
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    /** Lets the work finish even if the caller is interrupted, so that the caller knows whether it was done. */
    public static void shield(Runnable work) {
        AtomicReference<Throwable> failure = new AtomicReference<>();
        Thread worker = Workers.start("pintle-write", () -> {
            try {
                work.run();
            } catch (RuntimeException | Error e) {
                failure.set(e);
            }
        });
        try {
            worker.join();
        } catch (InterruptedException e) {
            Workers.stop(List.of(worker), GRACE);
            Thread.currentThread().interrupt();
        }
        if (failure.get() instanceof RuntimeException thrown) {
            throw thrown;
        } else if (failure.get() instanceof Error error) {
            throw error;
        }
    }
}
