package dev.pintle.gotemplate.internal.budget;

import java.util.Collection;
import java.util.concurrent.CancellationException;
import java.util.function.Supplier;

/**
 * Checks of each {@link Limit}, and a stack that is deep enough to reach them. Each check is also a {@link #checkpoint}.
 *
 * <p>Work that recurses over users' input goes through {@link #run}, because the caller's own stack may be of any size.
 */
public final class Budget {
    static final double MEBIBYTE = 1 << 20;

    /** A text's builder has room for twice its length, and is copied at the end. */
    private static final int MEMORY_PER_BYTE = 3;

    /** An item with a small value of its own, in a list that is growing. */
    private static final int MEMORY_PER_ITEM = 64;

    /** In calls. The whole stack may have millions. */
    private static final int DEEPEST_INITIALIZER = 256;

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
        return new Worker<>(work, null).runToEnd();
    }

    /** As {@link #limited(LimitSettings, Supplier)}, with the limits that hold already. */
    public static <T> T limited(Supplier<T> work) {
        return limited(LimitSettings.current(), work);
    }

    /**
     * As {@link #run}, for loading or rendering a chart: the limits on time and on {@link Memory} hold too. Inside another
     * such call with the same limits it shares that one's time, and what it keeps counts only until it returns.
     */
    public static <T> T limited(LimitSettings limits, Supplier<T> work) {
        checkInterrupt();
        if (Thread.currentThread() instanceof Worker<?> worker
                && worker.limits == limits
                && (limits.time() == null || worker.isTimed())) {
            return accounted(worker, work);
        }
        return limits.around(() -> new Worker<>(() -> limited(limits, work), limits.time()).runUntilStopped());
    }

    private static <T> T accounted(Worker<?> worker, Supplier<T> work) {
        if (worker.account != null) {
            return worker.account.nested(work);
        }
        try (MemoryAccount account = new MemoryAccount()) {
            worker.account = account;
            return work.get();
        } finally {
            worker.account = null;
        }
    }

    public static void checkInterrupt() {
        if (Thread.currentThread().isInterrupted() && mayThrow()) {
            throw new CancellationException("interrupted");
        }
        checkpoint();
    }

    /**
     * Ends work inside {@link #run} whose caller was interrupted, or whose time is over. On any other thread it does
     * nothing, so code that tidies up after an interrupt can still read and write values.
     */
    public static void checkpoint() {
        if (Thread.currentThread() instanceof Worker<?> worker && worker.isStopped && mayThrow()) {
            throw new CancellationException("interrupted");
        }
    }

    /**
     * Classes load on first use, and some make values as they do. An exception from a class's initializer would leave it
     * unusable for every later render, so a check that fails there lets it finish.
     */
    static boolean mayThrow() {
        return StackWalker.getInstance()
                .walk(frames -> frames.limit(DEEPEST_INITIALIZER)
                        .noneMatch(frame -> frame.getMethodName().equals("<clinit>")));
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

    /** For a text that is being built. */
    public static void checkBytes(double bytes) {
        checkLength(bytes);
        Memory.need(bytes * MEMORY_PER_BYTE);
    }

    /** For a text whose memory has been counted. */
    public static void checkLength(double bytes) {
        if (!allowsBytes(bytes)) {
            throw Limit.TEXT.exceeded("text is longer than the limit of " + Limit.TEXT.current() + " MiB");
        }
    }

    /** For a list or a map that is being built. */
    public static void checkItems(double items) {
        checkSize(items);
        Memory.need(items * MEMORY_PER_ITEM);
    }

    /** For a list or a map whose memory has been counted. */
    public static void checkSize(double items) {
        if (Limit.ITEMS.isPassedBy(items)) {
            throw Limit.ITEMS.exceeded(
                    "more values than the limit of " + Limit.ITEMS.current() + " in one list or map");
        }
    }

    public static void checkGrowth(Collection<?> items) {
        checkItems(items.size());
    }
}
