package dev.pintle.plugin.internal.wasm;

import com.dylibso.chicory.runtime.Memory;
import com.dylibso.chicory.wasm.WasmModule;
import com.dylibso.chicory.wasm.types.ActiveDataSegment;
import com.dylibso.chicory.wasm.types.DataSegment;
import com.dylibso.chicory.wasm.types.OpCode;
import java.util.Optional;

/**
 * Joins a module's data segments into what its memory holds at the start. Go starts a new segment after each few zeros, and so has
 * tens of thousands of them to parse, check and copy.
 */
final class MemoryImage {
    /** The image may be this many times as large as the data in it. */
    private static final int MOST_GROWTH = 4;

    private MemoryImage() {}

    /** The bytes from address 0 on. Empty if the segments have to stay as they are. */
    static Optional<byte[]> of(WasmModule module) {
        // Only a module with this section may have code that names a segment.
        if (module.dataCountSection().isPresent()) {
            return Optional.empty();
        }
        DataSegment[] segments = module.dataSection().dataSegments();
        long end = 0;
        long dataBytes = 0;
        for (DataSegment segment : segments) {
            int address = addressOf(segment);
            if (address < 0) {
                return Optional.empty();
            }
            int length = segment.data().length;
            end = Math.max(end, (long) address + length);
            dataBytes += length;
        }
        long memoryBytes = module.memorySection()
                .filter(memories -> memories.memoryCount() == 1)
                .map(memories -> (long) memories.getMemory(0).limits().initialPages() * Memory.PAGE_SIZE)
                .orElse(0L);
        if (end == 0 || end > memoryBytes || end > Math.min(MOST_GROWTH * dataBytes, Integer.MAX_VALUE / 2)) {
            return Optional.empty();
        }
        byte[] image = new byte[(int) end];
        for (DataSegment segment : segments) {
            byte[] data = segment.data();
            System.arraycopy(data, 0, image, addressOf(segment), data.length);
        }
        return Optional.of(image);
    }

    /** Negative unless the segment goes to a constant address in the lower half of the first memory. */
    private static int addressOf(DataSegment segment) {
        return segment instanceof ActiveDataSegment active
                        && active.index() == 0
                        && active.offsetInstructions().size() == 1
                        && active.offsetInstructions().get(0).opcode() == OpCode.I32_CONST
                ? (int) active.offsetInstructions().get(0).operand(0)
                : -1;
    }
}
