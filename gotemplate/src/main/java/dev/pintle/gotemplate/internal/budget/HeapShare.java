package dev.pintle.gotemplate.internal.budget;

import java.util.concurrent.atomic.AtomicLong;

/**
 * The part of Java's heap that all running loads and renders may fill together. It is the one count that is shared by
 * the whole process, because the heap is.
 */
final class HeapShare {
    private static final long HEAP = Runtime.getRuntime().maxMemory();

    /** The rest is for the program around Pintle, and for the collector, which needs unbroken room for a long text. */
    private static final long FOR_LARGE = HEAP / 5 * 2;

    /** Real charts are small. They have room of their own, so that runaway ones do not crowd them out. */
    private static final long FOR_SMALL = HEAP / 5;

    private static final long SMALL = 32 << 20;
    private static final AtomicLong RESERVED = new AtomicLong();

    private HeapShare() {}

    /** Changes one account's reservation, unless it would grow past what is free. */
    static boolean resize(long from, long to) {
        long capacity = to <= SMALL ? FOR_LARGE + FOR_SMALL : FOR_LARGE;
        while (true) {
            long all = RESERVED.get();
            if (to > from && all + to - from > capacity) {
                return false;
            } else if (RESERVED.compareAndSet(all, all + to - from)) {
                return true;
            }
        }
    }

    static LimitExceeded refusal(long needed) {
        String heap = "Java's heap of " + (HEAP >> 20) + " MiB";
        return needed + needed / 16 > FOR_LARGE
                ? new LimitExceeded(
                        LimitExceeded.Kind.MEMORY,
                        "the chart needs more memory than the limit of " + (FOR_LARGE >> 20)
                                + " MiB, which is its share of " + heap + " (to allow more, raise -Xmx; "
                                + LimitSettings.VARIABLE + " does not change this limit)")
                : new LimitExceeded(
                        LimitExceeded.Kind.BUSY,
                        "the charts that are being rendered at once need more memory than their share of " + heap
                                + " (try again, render fewer at once, or raise -Xmx)");
    }
}
