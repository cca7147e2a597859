package dev.pintle.chart.internal.render;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/**
 * The RSA keys and bcrypt hashes of one run of unit tests. Each takes longer to make than a render does, and no test can depend on
 * which random one it gets. So the first key of every render is the same, and so is the second. Nothing that is deployed may use this.
 */
public final class TestKeys {
    private record Use(String what, int number) {}

    private final Map<Use, Object> made = new ConcurrentHashMap<>();

    /** What a render gets that has asked for the same thing so many times before. */
    <T> T get(String what, int number, Class<T> type, Supplier<T> maker) {
        return type.cast(made.computeIfAbsent(new Use(what, number), use -> maker.get()));
    }
}
