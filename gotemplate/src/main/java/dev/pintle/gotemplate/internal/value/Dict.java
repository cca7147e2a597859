package dev.pintle.gotemplate.internal.value;

import dev.pintle.gotemplate.internal.budget.Memory;
import dev.pintle.gotemplate.internal.text.Position;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A Go map with string keys. It is mutable and not thread-safe.
 *
 * <p>Go's iteration order is random but most often that of insertion, so that is the order here.
 */
public final class Dict implements Typed {
    /** A value, and where a file set it. */
    public record Entry(@Nullable Object value, @Nullable Position origin) {}

    private final GoType type;
    private final Map<String, Entry> entries;
    private final boolean nil;

    private Dict(GoType type, Map<String, Entry> entries, boolean nil) {
        this.type = type;
        this.entries = entries;
        this.nil = nil;
    }

    public Dict() {
        this(GoType.DICT);
    }

    public Dict(GoType type) {
        this(type, new LinkedHashMap<>(), false);
        Memory.tally(Memory.PER_MAP);
    }

    public static Dict nil(GoType type) {
        return new Dict(type, Collections.emptyMap(), true);
    }

    public static Dict ofStrings(Map<String, String> strings) {
        Dict dict = new Dict(GoType.STRING_MAP);
        strings.forEach(dict::put);
        return dict;
    }

    /** The same map, not a copy, seen as another type. */
    public Dict as(GoType other) {
        return other == type ? this : new Dict(other, entries, nil);
    }

    public Dict shallowCopy() {
        Memory.tally(Memory.PER_MAP + (long) entries.size() * Memory.PER_ENTRY);
        return new Dict(type, new LinkedHashMap<>(entries), false);
    }

    /** A new map with those of these keys that this one has. */
    public Dict pick(Collection<String> keys) {
        Dict picked = new Dict();
        for (String key : keys) {
            Entry entry = entries.get(key);
            if (entry != null) {
                picked.putEntry(key, entry);
            }
        }
        return picked;
    }

    @Override
    public GoType type() {
        return type;
    }

    public boolean isNil() {
        return nil;
    }

    public boolean isSameMapAs(Dict other) {
        return entries == other.entries;
    }

    public int size() {
        return entries.size();
    }

    public boolean has(String key) {
        return entries.containsKey(key);
    }

    public @Nullable Object get(String key) {
        Entry entry = entries.get(key);
        return entry == null ? null : entry.value();
    }

    /** As Go's {@code m[key]}: a missing key gives the zero value of the element type. */
    public @Nullable Object getOrZero(String key) {
        Object value = get(key);
        return value == null ? type.element().zero() : value;
    }

    public @Nullable Entry entry(String key) {
        return entries.get(key);
    }

    public Dict put(String key, @Nullable Object value) {
        return putEntry(key, new Entry(value, null));
    }

    public Dict putEntry(String key, Entry entry) {
        if (nil) {
            throw new GoError("assignment to entry in nil map");
        }
        Memory.tally(Memory.PER_ENTRY + Memory.PER_SCALAR);
        entries.put(key, entry);
        return this;
    }

    public void remove(String key) {
        entries.remove(key);
    }

    /** A live view. */
    public Set<Map.Entry<String, Entry>> entries() {
        return entries.entrySet();
    }

    public List<String> keys() {
        return new ArrayList<>(entries.keySet());
    }

    /** By bytes, as {@code range}, printing and JSON have them. */
    public List<String> sortedKeys() {
        List<String> keys = keys();
        keys.sort(null);
        return keys;
    }
}
