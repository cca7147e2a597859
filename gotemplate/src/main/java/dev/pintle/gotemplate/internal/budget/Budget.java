package dev.pintle.gotemplate.internal.budget;

import static java.util.Objects.requireNonNull;

import java.util.Collection;
import java.util.concurrent.CancellationException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Checks of each {@link Limit}, and a stack that is deep enough to reach them.
 *
 * <p>Work that recurses over users' input goes through {@link #run}, because the caller's own stack may be of any size.
 */
public final class Budget {
    private static final double MEBIBYTE = 1 << 20;

    /** Reserved, not used: a page costs memory only once a recursion reaches it. */
    private static final long STACK_BYTES_PER_LEVEL = 4608;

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
        if (Limit.DEPTH.isPassedBy(depth)) {
            throw Limit.DEPTH.exceeded("exceeded maximum template depth (" + Limit.DEPTH.current() + ")");
        }
    }

    /** The message starts with Helm's words. */
    public static void checkIncludes(int open, String name) {
        if (Limit.INCLUDES.isPassedBy(open)) {
            throw Limit.INCLUDES.exceeded("rendering template has a nested reference name: " + name
                    + ": unable to execute template: it includes itself more often than the limit of "
                    + Limit.INCLUDES.current());
        }
    }

    /** For a text, which cannot contain itself. */
    public static void checkTextNesting(int levels) {
        if (Limit.NESTING.isPassedBy(levels)) {
            throw Limit.NESTING.exceeded(tooDeep());
        }
    }

    public static void checkNesting(int levels) {
        if (Limit.NESTING.isPassedBy(levels)) {
            throw Limit.NESTING.exceeded(tooDeep() + "; does a value contain itself?");
        }
    }

    private static String tooDeep() {
        return "nested deeper than the limit of " + Limit.NESTING.current() + " levels";
    }

    /** Takes a double, so that a product of two lengths cannot overflow on its way here. */
    public static boolean allowsBytes(double bytes) {
        return !Limit.TEXT.isPassedBy(bytes / MEBIBYTE);
    }

    public static void checkBytes(double bytes) {
        if (!allowsBytes(bytes)) {
            throw Limit.TEXT.exceeded("text is longer than the limit of " + Limit.TEXT.current() + " MiB");
        }
    }

    public static void checkItems(double items) {
        if (Limit.ITEMS.isPassedBy(items)) {
            throw Limit.ITEMS.exceeded(
                    "more values than the limit of " + Limit.ITEMS.current() + " in one list or map");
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
            super(
                    null,
                    null,
                    "pintle-worker",
                    STACK_BYTES_PER_LEVEL * (Limit.DEPTH.current() + Limit.NESTING.current()));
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
