package dev.pintle.plugin.internal.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.OutputStream;

/** Keeps the last bytes that were written to it. */
public final class OutputTail extends OutputStream {
    private final byte[] ring;
    private long written;

    public OutputTail(int size) {
        this.ring = new byte[size];
    }

    @Override
    public synchronized void write(int b) {
        ring[(int) (written++ % ring.length)] = (byte) b;
    }

    public synchronized String text() {
        ByteArrayOutputStream kept = new ByteArrayOutputStream();
        for (long i = Math.max(0, written - ring.length); i < written; i++) {
            kept.write(ring[(int) (i % ring.length)]);
        }
        return kept.toString(UTF_8);
    }
}
