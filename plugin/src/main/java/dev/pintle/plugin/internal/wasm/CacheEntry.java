package dev.pintle.plugin.internal.wasm;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32C;

/**
 * The file of a {@link CompiledModule}: a checksum of the rest, then parts that each follow their length. They are the two of
 * the {@link Key}, the outline, the image, and the name and the file of each class.
 */
final class CacheEntry {
    /** Change it with the layout, or with what a part means. */
    private static final String FORMAT = "Pintle compiled Wasm 2";

    /**
     * What an entry was compiled from. The entry holds all of it, and serves only a key with the very same bytes. Comparing
     * them takes a millisecond, where SHA-256 would take a tenth of the run.
     */
    record Key(ByteBuffer recipe, ByteBuffer module) {
        static Key of(String recipe, byte[] module) {
            return new Key(UTF_8.encode(FORMAT + "\n" + recipe), ByteBuffer.wrap(module));
        }

        /** 24 hex digits. Keys that share them take each other's place in the cache, and that is all. */
        String name() {
            HexFormat hex = HexFormat.of();
            return hex.toHexDigits(checksum(recipe))
                    + hex.toHexDigits(checksum(module))
                    + hex.toHexDigits(module.remaining());
        }
    }

    private CacheEntry() {}

    /** @throws IOException if it would be larger than that */
    static byte[] write(Key key, CompiledModule module, long mostBytes) throws IOException {
        List<ByteBuffer> parts = new ArrayList<>(List.of(key.recipe(), key.module(), module.outline(), module.image()));
        module.classes().forEach((name, file) -> parts.addAll(List.of(UTF_8.encode(name), file)));
        long size = Integer.BYTES
                + parts.stream()
                        .mapToLong(part -> (long) Integer.BYTES + part.remaining())
                        .sum();
        if (size > mostBytes) {
            throw new IOException("the compiled module is larger than " + mostBytes + " bytes");
        }
        byte[] content = new byte[Math.toIntExact(size)];
        ByteBuffer out = ByteBuffer.wrap(content).position(Integer.BYTES);
        parts.forEach(part -> out.putInt(part.remaining()).put(part.duplicate()));
        out.putInt(0, checksum(out.position(Integer.BYTES)));
        return content;
    }

    /** @throws IOException if the content is damaged, or was written for another key */
    static CompiledModule read(Key key, ByteBuffer in) throws IOException {
        if (in.remaining() < Integer.BYTES || in.getInt() != checksum(in)) {
            throw damaged();
        }
        if (!nextPart(in).equals(key.recipe()) || !nextPart(in).equals(key.module())) {
            throw new IOException("the entry is that of another module");
        }
        ByteBuffer outline = nextPart(in);
        ByteBuffer image = nextPart(in);
        Map<String, ByteBuffer> classes = new HashMap<>();
        while (in.hasRemaining()) {
            classes.put(UTF_8.decode(nextPart(in)).toString(), nextPart(in));
        }
        return new CompiledModule(outline, image, classes);
    }

    private static ByteBuffer nextPart(ByteBuffer in) throws IOException {
        int length = in.remaining() < Integer.BYTES ? -1 : in.getInt();
        if (length < 0 || length > in.remaining()) {
            throw damaged();
        }
        ByteBuffer part = in.slice(in.position(), length);
        in.position(in.position() + length);
        return part;
    }

    private static int checksum(ByteBuffer bytes) {
        CRC32C sum = new CRC32C();
        sum.update(bytes.duplicate());
        return (int) sum.getValue();
    }

    private static IOException damaged() {
        return new IOException("the module's entry is damaged");
    }
}
