package dev.pintle.gotemplate.internal.budget;

import static java.util.Objects.requireNonNull;

import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The estimated memory of one load or render, held to {@link Limit#MEMORY} and to its {@link HeapShare}.
 *
 * <p>Most of what templates make is soon garbage. So once the total passes what has been allowed so far, the values that
 * they can still reach are counted afresh, and only that count can fail a render.
 */
public final class MemoryAccount implements AutoCloseable {
    /** Most renders stay below this, and then neither count afresh nor ask for a share of the heap. */
    private static final long FREE_BYTES = 8 << 20;

    private static final long LEAST_GROWTH_BETWEEN_COUNTS = 16 << 20;

    private final long limit = (long) Limit.MEMORY.current() << 20;
    private long allowed = Math.min(limit, FREE_BYTES);
    private long reserved;

    /** In use until the innermost scope ends. */
    private long kept;

    /** What the templates held at the last count. */
    private long counted;

    /** What they have made since, garbage included. */
    private long made;

    /** The lists and maps of the step that is under way, which no template can reach yet. */
    private long tallied;

    /** The most that the step has needed at once. */
    private double peak;

    private boolean isTallying;
    private @Nullable LongSupplier counter;

    MemoryAccount() {}

    /** For running templates inside {@link Budget#limited}. The counter gives the bytes that they can still reach. */
    public static MemoryAccount forTemplates(LongSupplier counter) {
        MemoryAccount account = requireNonNull(Memory.account(), "templates run inside Budget.limited");
        account.counter = counter;
        account.startTallying();
        return account;
    }

    /** Ends a step. Its result takes this much besides its lists and maps, and must be within the counter's reach. */
    public void made(long bytes) {
        made += tallied + bytes;
        tallied = 0;
        peak = 0;
        need(0);
    }

    /** The most that the step under way has needed at once, and so may have put into its result. */
    public long peak() {
        return (long) peak;
    }

    void need(double bytes) {
        if (bytes > peak) {
            peak = bytes;
        }
        if ((double) (kept + counted + made + tallied) + bytes > (double) allowed) {
            allowMore(bytes);
        }
    }

    void keep(double bytes) {
        need(bytes);
        kept += (long) bytes;
    }

    void tally(long bytes) {
        if (isTallying) {
            tallied += bytes;
            need(0);
        }
    }

    void startTallying() {
        isTallying = true;
    }

    /** What the work keeps counts only until it returns. */
    <T> T nested(Supplier<T> work) {
        long outer = kept + counted + made + tallied;
        LongSupplier outerCounter = counter;
        boolean wasTallying = isTallying;
        reset(outer, null, false);
        try {
            return work.get();
        } finally {
            reset(outer, outerCounter, wasTallying);
        }
    }

    private void reset(long newKept, @Nullable LongSupplier newCounter, boolean tallies) {
        kept = newKept;
        counted = 0;
        made = 0;
        tallied = 0;
        counter = newCounter;
        isTallying = tallies;
    }

    private void allowMore(double bytes) {
        if (made > 0 && counter != null) {
            counted = counter.getAsLong();
            made = 0;
        }
        double total = (double) (kept + counted + tallied) + bytes;
        if (total > (double) limit) {
            if (!Budget.mayThrow()) {
                return;
            }
            throw new LimitExceeded(
                    LimitExceeded.Kind.MEMORY,
                    Limit.MEMORY.explained("the chart needs more memory than the limit of " + (limit >> 20) + " MiB"));
        }
        long needed = (long) total;
        if (!reserve(needed + Math.max(LEAST_GROWTH_BETWEEN_COUNTS, needed / 4))
                && !reserve(Math.max(FREE_BYTES, needed + needed / 16))
                && Budget.mayThrow()) {
            throw HeapShare.refusal(needed);
        }
    }

    private boolean reserve(long wanted) {
        long total = Math.min(limit, wanted);
        long share = Math.max(0, total - FREE_BYTES);
        if (!HeapShare.resize(reserved, share)) {
            return false;
        }
        reserved = share;
        allowed = total;
        return true;
    }

    @Override
    public void close() {
        HeapShare.resize(reserved, 0);
    }
}
