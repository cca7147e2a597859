package dev.pintle.gotemplate.internal.budget;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Raised limits, which hold for one call on one thread and on the threads that the call starts.
 *
 * @param isFromEnvironment whether the user raises a limit with {@link #VARIABLE}, and not in code
 */
public record RaisedLimits(Map<Limit, Integer> raised, boolean isFromEnvironment) {
    public static final String VARIABLE = "PINTLE_LIMITS";
    public static final RaisedLimits STANDARD = new RaisedLimits(Map.of(), false);

    /** A holder, so that a pooled thread that outlives the call loses the limits too. */
    private static final InheritableThreadLocal<AtomicReference<RaisedLimits>> CURRENT = new InheritableThreadLocal<>();

    static RaisedLimits current() {
        AtomicReference<RaisedLimits> holder = CURRENT.get();
        return holder == null ? STANDARD : requireNonNull(holder.get());
    }

    public <T extends @Nullable Object> T around(Supplier<T> work) {
        AtomicReference<RaisedLimits> outer = CURRENT.get();
        AtomicReference<RaisedLimits> holder = new AtomicReference<>(this);
        CURRENT.set(holder);
        try {
            return work.get();
        } finally {
            holder.set(STANDARD);
            if (outer == null) {
                CURRENT.remove();
            } else {
                CURRENT.set(outer);
            }
        }
    }

    public RaisedLimits with(Limit limit, long value) {
        if (value < limit.standard || value > limit.highest) {
            throw new IllegalArgumentException(
                    limit.key() + " must be a whole number from " + limit.standard + " to " + limit.highest);
        }
        Map<Limit, Integer> values = new HashMap<>(raised);
        values.put(limit, (int) value);
        return new RaisedLimits(Map.copyOf(values), isFromEnvironment);
    }

    int valueOf(Limit limit) {
        return raised.getOrDefault(limit, limit.standard);
    }

    String advice(Limit limit, int value) {
        return "to allow more, "
                + (isFromEnvironment
                        ? "set for example " + VARIABLE + "=" + limit.key() + "=" + value
                        : "run this inside Limits.standard()." + limit.key() + "(" + value + ").around(...)");
    }
}
