package dev.pintle.gotemplate.internal.value;

import dev.pintle.gotemplate.internal.budget.Memory;
import java.util.AbstractList;
import java.util.Collections;
import java.util.List;
import java.util.RandomAccess;
import org.jspecify.annotations.Nullable;

/** A Go slice. It wraps its list without copying, since Go's slices share their arrays too. */
public final class Slice implements Typed {
    private final GoType type;
    private final List<? extends @Nullable Object> items;
    private final boolean nil;

    private final @Nullable Slice whole;

    private Slice(GoType type, List<? extends @Nullable Object> items, boolean nil, @Nullable Slice whole) {
        this.whole = whole;
        this.type = type;
        this.items = items;
        this.nil = nil;
    }

    public static Slice of(List<? extends @Nullable Object> items) {
        return of(GoType.LIST, items);
    }

    public static Slice of(GoType type, List<? extends @Nullable Object> items) {
        Memory.tally(Memory.PER_LIST + (long) items.size() * Memory.PER_ITEM);
        return new Slice(type, items, false, null);
    }

    public static Slice ofStrings(List<String> strings) {
        return of(GoType.STRINGS, strings);
    }

    public static Slice ofBytes(String bytes) {
        return new Slice(GoType.BYTES, new ByteList(bytes), false, null);
    }

    public static Slice nil(GoType type) {
        return new Slice(type, type == GoType.BYTES ? new ByteList("") : Collections.emptyList(), true, null);
    }

    @Override
    public GoType type() {
        return type;
    }

    public boolean isNil() {
        return nil;
    }

    public int size() {
        return items.size();
    }

    public @Nullable Object get(int index) {
        return items.get(index);
    }

    public List<? extends @Nullable Object> items() {
        return items;
    }

    public Slice range(int from, int to) {
        return new Slice(type, items.subList(from, to), nil, this);
    }

    /** The slice that this is a {@link #range} of, and so keeps in memory. */
    public @Nullable Slice whole() {
        return whole;
    }

    /** The content of a {@code []uint8} as a Go string, or null for any other slice. */
    public @Nullable String bytes() {
        return items instanceof ByteList list ? list.bytes : null;
    }

    private static final class ByteList extends AbstractList<Int> implements RandomAccess {
        private final String bytes;

        ByteList(String bytes) {
            this.bytes = bytes;
        }

        @Override
        public Int get(int index) {
            return Int.of(GoType.UINT8, bytes.charAt(index));
        }

        @Override
        public int size() {
            return bytes.length();
        }

        @Override
        public List<Int> subList(int from, int to) {
            return new ByteList(bytes.substring(from, to));
        }
    }
}
