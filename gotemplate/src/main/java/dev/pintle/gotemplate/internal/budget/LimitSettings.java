package dev.pintle.gotemplate.internal.budget;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The value of each limit, which holds for one call on one thread and on the threads that the call starts. Immutable. */
@SuppressWarnings("EnumOrdinal") // Every check reads a limit, so they are kept in arrays.
public final class LimitSettings {
    public static final String VARIABLE = "PINTLE_LIMITS";
    public static final LimitSettings STANDARD = new LimitSettings(new int[Limit.values().length], null, Origin.AROUND);
    public static final LimitSettings FROM_VARIABLE = new LimitSettings(STANDARD.chosen, null, Origin.VARIABLE);

    private static final int UNSET = 0;
    private static final Duration LONGEST_TIME = Duration.ofDays(1);

    /** A holder, so that a pooled thread that outlives the call loses the limits too. */
    private static final InheritableThreadLocal<AtomicReference<LimitSettings>> CURRENT =
            new InheritableThreadLocal<>();

    /** Where the limits were set, and so where to raise them. */
    private enum Origin {
        AROUND,
        VARIABLE,
        POLICY
    }

    private final int[] chosen;
    private final int[] values;
    private final @Nullable Duration time;
    private final Origin origin;

    private LimitSettings(int[] chosen, @Nullable Duration time, Origin origin) {
        this.chosen = chosen;
        this.time = time;
        this.origin = origin;
        this.values = chosen.clone();
        for (Limit limit : Limit.values()) {
            if (chosen[limit.ordinal()] == UNSET) {
                values[limit.ordinal()] = limit.standard;
            }
        }
        if (chosen[Limit.MEMORY.ordinal()] == UNSET) {
            // Otherwise a raised limit on text or items could not be reached.
            double growth = Math.max(1, Math.max(growthOf(Limit.TEXT), growthOf(Limit.ITEMS)));
            values[Limit.MEMORY.ordinal()] = (int) (Limit.MEMORY.standard * growth);
        }
    }

    private double growthOf(Limit limit) {
        return (double) valueOf(limit) / limit.standard;
    }

    public static LimitSettings current() {
        if (Thread.currentThread() instanceof Worker<?> worker) {
            return worker.limits;
        }
        AtomicReference<LimitSettings> holder = CURRENT.get();
        return holder == null ? STANDARD : requireNonNull(holder.get());
    }

    public <T extends @Nullable Object> T around(Supplier<T> work) {
        LimitSettings before = current();
        AtomicReference<LimitSettings> outer = CURRENT.get();
        AtomicReference<LimitSettings> holder = new AtomicReference<>(this);
        CURRENT.set(holder);
        handToWorker();
        try {
            return work.get();
        } finally {
            before.handToWorker();
            holder.set(STANDARD);
            if (outer == null) {
                CURRENT.remove();
            } else {
                CURRENT.set(outer);
            }
        }
    }

    private void handToWorker() {
        if (Thread.currentThread() instanceof Worker<?> worker) {
            worker.limits = this;
        }
    }

    public LimitSettings with(Limit limit, long value) {
        if (value < 1 || value > limit.highest) {
            throw new IllegalArgumentException(limit.key() + " must be a whole number from 1 to " + limit.highest);
        }
        int[] more = chosen.clone();
        more[limit.ordinal()] = (int) value;
        return new LimitSettings(more, time, origin);
    }

    public LimitSettings withTime(Duration longest) {
        if (longest.isNegative() || longest.isZero() || longest.compareTo(LONGEST_TIME) > 0) {
            throw new IllegalArgumentException(
                    "time must be above 0 and at most " + LONGEST_TIME.toSeconds() + " seconds");
        }
        return new LimitSettings(chosen, longest, origin);
    }

    /** These limits, with each that the others set in its place. */
    public LimitSettings overlaidBy(LimitSettings others) {
        int[] both = chosen.clone();
        for (int i = 0; i < both.length; i++) {
            both[i] = others.chosen[i] == UNSET ? both[i] : others.chosen[i];
        }
        return new LimitSettings(both, others.time == null ? time : others.time, Origin.POLICY);
    }

    /** These limits, with each that the others set lower in its place. */
    public LimitSettings loweredBy(LimitSettings others) {
        int[] lowest = values.clone();
        for (int i = 0; i < lowest.length; i++) {
            lowest[i] = others.chosen[i] == UNSET ? lowest[i] : Math.min(lowest[i], others.chosen[i]);
        }
        boolean isShorter = others.time != null && (time == null || others.time.compareTo(time) < 0);
        return new LimitSettings(lowest, isShorter ? others.time : time, Origin.POLICY);
    }

    public boolean isStandard() {
        return time == null && Arrays.equals(values, STANDARD.values);
    }

    int valueOf(Limit limit) {
        return values[limit.ordinal()];
    }

    @Nullable
    Duration time() {
        return time;
    }

    String advice(Limit limit, int value) {
        return "to allow more, "
                + switch (origin) {
                    case VARIABLE -> "set for example " + VARIABLE + "=" + limit.key() + "=" + value;
                    case AROUND -> "run this inside Limits.standard()." + limit.key() + "(" + value + ").around(...)";
                    case POLICY -> "raise " + limit.key() + " in the Limits that the chart or the request was given";
                };
    }
}
