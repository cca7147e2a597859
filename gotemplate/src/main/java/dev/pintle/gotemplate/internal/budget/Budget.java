package dev.pintle.gotemplate.internal.budget;

import static java.util.Objects.requireNonNull;

import java.util.Collection;
import java.util.concurrent.CancellationException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Limits on depth and size, and a stack that is deep enough to reach them.
 *
 * <p>Work that recurses over users' input goes through {@link #run}, because the caller's own stack may be of any size.
 */
public final class Budget {
    /** Template calls, control structures and parentheses that are open at once while rendering. */
    public static final int MAX_DEPTH = 50_000;

    /** Levels of nesting in a document, a value or the text of a template. Go's parsers stop here too. */
    public static final int MAX_NESTING = 10_000;

    /** The length of one string, and of all of a render's output. */
    public static final int MAX_BYTES = 128 << 20;

    /** The length of one list or map, and the number of values in one deep copy. */
    public static final int MAX_ITEMS = 5_000_000;

    /** Reserved, not used: a page costs memory only once a recursion reaches it. */
    private static final long STACK_BYTES = 256L << 20;

    private Budget() {}

    /**
     * Runs the work on a deep stack and waits for it. Interrupting the caller interrupts the work, which stops at its
     * next check; the caller stays interrupted.
     */
    public static <T> T run(Supplier<T> work) {
        if (Thread.currentThread() instanceof Worker<?>) {
            return work.get();
        }
        checkInterrupt();
        Worker<T> worker = new Worker<>(work);
        worker.start();
        boolean interrupted = false;
        while (worker.isAlive()) {
            try {
                worker.join();
            } catch (InterruptedException e) {
                interrupted = true;
                worker.interrupt();
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
        return worker.result();
    }

    public static void checkInterrupt() {
        if (Thread.currentThread().isInterrupted()) {
            throw new CancellationException("interrupted");
        }
    }

    public static void checkDepth(int depth) {
        if (depth > MAX_DEPTH) {
            throw new LimitExceeded("exceeded maximum template depth (" + MAX_DEPTH + ")");
        }
    }

    public static void checkNesting(int levels) {
        if (levels > MAX_NESTING) {
            throw new LimitExceeded(
                    "nested deeper than the limit of " + MAX_NESTING + " levels; does a value contain itself?");
        }
    }

    /** Takes a double, so that a product of two lengths cannot overflow on its way here. */
    public static void checkBytes(double bytes) {
        if (bytes > MAX_BYTES) {
            throw new LimitExceeded("text is longer than the limit of " + (MAX_BYTES >> 20) + " MiB");
        }
    }

    public static void checkItems(double items) {
        if (items > MAX_ITEMS) {
            throw new LimitExceeded("more values than the limit of " + MAX_ITEMS + " in one list or map");
        }
    }

    public static void checkGrowth(Collection<?> items) {
        checkItems(items.size());
    }

    private static final class Worker<T> extends Thread {
        private final Supplier<T> work;
        private @Nullable T value;
        private @Nullable Throwable failure;

        Worker(Supplier<T> work) {
            super(null, null, "pintle-worker", STACK_BYTES);
            this.work = work;
            setDaemon(true);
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

        T result() {
            if (failure instanceof RuntimeException exception) {
                throw exception;
            }
            if (failure instanceof Error error) {
                throw error;
            }
            return requireNonNull(value);
        }
    }
}
