package dev.pintle.release.internal.transport;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;

/**
 * The server's answer.
 *
 * @param headers by lower-case name
 * @param body arrives as the server sends it. A read that waits throws {@link java.io.InterruptedIOException} when its
 *     thread is interrupted, and an {@link IOException} when another thread closes the response.
 */
public record Response(int status, Map<String, List<String>> headers, InputStream body) implements Closeable {
    public List<String> header(String name) {
        return headers.getOrDefault(name, List.of());
    }

    @Override
    public void close() throws IOException {
        body.close();
    }
}
