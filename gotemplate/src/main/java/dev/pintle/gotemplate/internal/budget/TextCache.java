package dev.pintle.gotemplate.internal.budget;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.ToIntFunction;

/** A thread-safe cache of what was parsed from some text. It starts afresh once its keys outweigh its capacity. */
public final class TextCache<V> {
    /** Even a short text parses to a tree of some size. */
    private static final int ENTRY_OVERHEAD = 1024;

    private final Map<String, V> entries = new ConcurrentHashMap<>();
    private final AtomicInteger weight = new AtomicInteger();
    private final int capacityBytes;
    private final ToIntFunction<V> extraWeight;

    public TextCache(int capacityBytes) {
        this(capacityBytes, value -> 0);
    }

    /** @param extraWeight for a value that can be far larger than its text suggests */
    public TextCache(int capacityBytes, ToIntFunction<V> extraWeight) {
        this.extraWeight = extraWeight;
        this.capacityBytes = capacityBytes;
    }

    public V get(String text, Function<String, V> parser) {
        V value = entries.get(text);
        if (value == null) {
            value = parser.apply(text);
            if (weight.addAndGet(text.length() + ENTRY_OVERHEAD + extraWeight.applyAsInt(value)) > capacityBytes) {
                entries.clear();
                weight.set(0);
            } else {
                entries.put(text, value);
            }
        }
        return value;
    }

    public int weight() {
        return weight.get();
    }
}
