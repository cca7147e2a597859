package dev.pintle.repository.internal.index;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiFunction;

/** Reads the numbers and texts of a {@link ParsedIndexCache}, through one small buffer. */
final class ParsedIndexInput {
    private static final int BUFFER_BYTES = 64 << 10;

    private final InputStream stream;
    private ByteBuffer buffer = ByteBuffer.allocate(BUFFER_BYTES).limit(0);

    ParsedIndexInput(InputStream stream) {
        this.stream = stream;
    }

    <T> SortedMap<String, T> charts(BiFunction<String, List<IndexEntry>, T> condense) throws IOException {
        SortedMap<String, T> charts = new TreeMap<>();
        RepeatedText name = new RepeatedText();
        RepeatedText appVersion = new RepeatedText();
        RepeatedText description = new RepeatedText();
        RepeatedText keywords = new RepeatedText();
        for (int remaining = number(); remaining > 0; remaining--) {
            String chart = text();
            List<IndexEntry> versions = new ArrayList<>();
            for (int count = number(); count > 0; count--) {
                versions.add(new IndexEntry(
                        name.next(), text(), appVersion.next(), description.next(), keywords.next(), text(), text()));
            }
            charts.put(chart, condense.apply(chart, versions));
        }
        return charts;
    }

    String text() throws IOException {
        int length = number();
        int start = take(length);
        return new String(buffer.array(), start, length, UTF_8);
    }

    private int number() throws IOException {
        int start = take(Integer.BYTES);
        return buffer.getInt(start);
    }

    /** Moves past that many bytes, and returns where they are in the buffer. */
    private int take(int length) throws IOException {
        if (length < 0) {
            throw new IOException("a length is negative");
        }
        while (buffer.remaining() < length) {
            // It grows by what the file really holds, whatever a damaged length says.
            buffer = buffer.remaining() == buffer.capacity()
                    ? ByteBuffer.allocate(2 * buffer.capacity()).put(buffer)
                    : buffer.compact();
            int count = stream.read(buffer.array(), buffer.position(), buffer.remaining());
            if (count < 0) {
                throw new EOFException();
            }
            buffer.position(buffer.position() + count).flip();
        }
        int start = buffer.position();
        buffer.position(start + length);
        return start;
    }

    /** A field that seldom changes from one version to the next. Versions that agree in it share one string. */
    private final class RepeatedText {
        private byte[] bytes = {};
        private String text = "";

        String next() throws IOException {
            int length = number();
            int start = take(length);
            if (!Arrays.equals(bytes, 0, bytes.length, buffer.array(), start, start + length)) {
                bytes = Arrays.copyOfRange(buffer.array(), start, start + length);
                text = new String(bytes, UTF_8);
            }
            return text;
        }
    }
}
