package dev.pintle.plugin.internal.wasm;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pintle.support.internal.report.OperationFailure;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * The memory through which a plugin and its host hand each other data. The plugin reaches it only by host functions.
 * Address 0 stands for nothing, and no address is given out twice, so freeing a block twice does no harm.
 */
final class ExtismMemory {
    /** About what Java spends on keeping a block. It is also the gap between two. */
    private static final int OVERHEAD = 96;

    private final NavigableMap<Long, byte[]> blocks = new TreeMap<>();
    private final WasmLimits limits;
    private long next = OVERHEAD;
    private long used;

    /** Data is copied a few bytes at a time, so the next access is nearly always to the same block. */
    private Map.Entry<Long, byte[]> recent = Map.entry(0L, new byte[0]);

    ExtismMemory(WasmLimits limits) {
        this.limits = limits;
    }

    long allocate(long length) {
        limits.requireMemory(length);
        limits.requireMemory(used + length + OVERHEAD);
        return add(new byte[(int) length]);
    }

    long add(byte[] content) {
        if (content.length == 0) {
            return 0;
        }
        long size = (long) content.length + OVERHEAD;
        limits.requireMemory(used + size);
        long address = next;
        blocks.put(address, content);
        used += size;
        next += size;
        return address;
    }

    void free(long address) {
        byte[] block = blocks.remove(address);
        used -= block == null ? 0 : (long) block.length + OVERHEAD;
    }

    void clear() {
        blocks.clear();
        used = 0;
    }

    long used() {
        return used;
    }

    /** Empty unless a block starts there. */
    byte[] at(long address) {
        return blocks.getOrDefault(address, new byte[0]);
    }

    String text(long address) {
        return new String(at(address), UTF_8);
    }

    /** A view, which outlives the block: some kits free their output before they return. */
    ByteBuffer range(long address, long length) {
        if (length == 0) {
            return ByteBuffer.allocate(0);
        }
        int start = locate(address);
        if (length < 0 || length > recent.getValue().length - start) {
            throw outside(address);
        }
        return ByteBuffer.wrap(recent.getValue(), start, (int) length);
    }

    long load(long address, int width) {
        int start = locate(address);
        return littleEndian(recent.getValue(), start, width);
    }

    /** What would lie past the block's end is dropped. */
    void store(long address, int width, long value) {
        int start = locate(address);
        byte[] block = recent.getValue();
        for (int i = 0; i < width && i < block.length - start; i++) {
            block[start + i] = (byte) (value >>> (8 * i));
        }
    }

    /** What lies outside the bytes reads as zero. */
    static long littleEndian(byte[] bytes, long start, int width) {
        long value = 0;
        for (int i = 0; start >= 0 && i < width && i < bytes.length - start; i++) {
            value |= (bytes[(int) start + i] & 0xFFL) << (8 * i);
        }
        return value;
    }

    /** Makes the block that holds the address the recent one, and returns the index in it. */
    private int locate(long address) {
        if (!holds(recent, address)) {
            Map.Entry<Long, byte[]> found = blocks.floorEntry(address);
            if (found == null || !holds(found, address)) {
                throw outside(address);
            }
            recent = found;
        }
        return (int) (address - recent.getKey());
    }

    private static boolean holds(Map.Entry<Long, byte[]> block, long address) {
        return address >= block.getKey() && address - block.getKey() < block.getValue().length;
    }

    private static OperationFailure outside(long address) {
        return new OperationFailure("it used memory that it has not allocated, at address " + address);
    }
}
