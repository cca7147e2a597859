package dev.pintle.plugin.internal.wasm;

import com.dylibso.chicory.runtime.ByteArrayMemory;
import com.dylibso.chicory.runtime.Instance;
import com.dylibso.chicory.runtime.Memory;
import com.dylibso.chicory.wasm.types.DataSegment;
import com.dylibso.chicory.wasm.types.MemoryLimits;

/**
 * A module's own memory, which ends the run when it would grow past the limit. Chicory's only answers -1, after which
 * a plugin crashes in words of its own. All else is handed on.
 */
@SuppressWarnings("removal") // The interface still demands its older calls for threads.
final class CappedMemory implements Memory {
    private final Memory memory;
    private final WasmLimits limits;
    private final byte[] image;

    /** @param image the {@link MemoryImage} that it starts with */
    CappedMemory(MemoryLimits declared, WasmLimits limits, byte[] image) {
        limits.requireMemory((long) declared.initialPages() * PAGE_SIZE);
        this.memory = new ByteArrayMemory(declared);
        this.limits = limits;
        this.image = image;
    }

    @Override
    public int grow(int more) {
        limits.requireMemory((pages() + Integer.toUnsignedLong(more)) * PAGE_SIZE);
        return memory.grow(more);
    }

    @Override
    public int pages() {
        return memory.pages();
    }

    @Override
    public int initialPages() {
        return memory.initialPages();
    }

    @Override
    public int maximumPages() {
        return memory.maximumPages();
    }

    @Override
    public boolean shared() {
        return memory.shared();
    }

    @Override
    public Object lock(int address) {
        return memory.lock(address);
    }

    @Override
    public int waitOn(int address, int expected, long timeout) {
        return memory.waitOn(address, expected, timeout);
    }

    @Override
    public int waitOn(int address, long expected, long timeout) {
        return memory.waitOn(address, expected, timeout);
    }

    @Override
    public int notify(int address, int count) {
        return memory.notify(address, count);
    }

    @Override
    public void initialize(Instance instance, DataSegment[] segments) {
        memory.write(0, image);
        memory.initialize(instance, segments);
    }

    @Override
    public void initPassiveSegment(int segment, int address, int offset, int size) {
        memory.initPassiveSegment(segment, address, offset, size);
    }

    @Override
    public void write(int address, byte[] data, int offset, int size) {
        memory.write(address, data, offset, size);
    }

    @Override
    public byte read(int address) {
        return memory.read(address);
    }

    @Override
    public byte[] readBytes(int address, int size) {
        return memory.readBytes(address, size);
    }

    @Override
    public void writeI32(int address, int value) {
        memory.writeI32(address, value);
    }

    @Override
    public int readInt(int address) {
        return memory.readInt(address);
    }

    @Override
    public void writeLong(int address, long value) {
        memory.writeLong(address, value);
    }

    @Override
    public long readLong(int address) {
        return memory.readLong(address);
    }

    @Override
    public void writeShort(int address, short value) {
        memory.writeShort(address, value);
    }

    @Override
    public short readShort(int address) {
        return memory.readShort(address);
    }

    @Override
    public long readU16(int address) {
        return memory.readU16(address);
    }

    @Override
    public void writeByte(int address, byte value) {
        memory.writeByte(address, value);
    }

    @Override
    public void writeF32(int address, float value) {
        memory.writeF32(address, value);
    }

    @Override
    public long readF32(int address) {
        return memory.readF32(address);
    }

    @Override
    public float readFloat(int address) {
        return memory.readFloat(address);
    }

    @Override
    public void writeF64(int address, double value) {
        memory.writeF64(address, value);
    }

    @Override
    public double readDouble(int address) {
        return memory.readDouble(address);
    }

    @Override
    public long readF64(int address) {
        return memory.readF64(address);
    }

    @Override
    public void zero() {
        memory.zero();
    }

    @Override
    public void fill(byte value, int from, int to) {
        memory.fill(value, from, to);
    }

    @Override
    public void copy(int to, int from, int size) {
        memory.copy(to, from, size);
    }

    @Override
    public void drop(int segment) {
        memory.drop(segment);
    }
}
