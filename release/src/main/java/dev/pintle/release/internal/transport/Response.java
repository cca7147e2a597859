package dev.pintle.release.internal.transport;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * The server's answer.
 *
 * @param headers by lower-case name
 * @param body arrives as the server sends it. A read that waits throws {@link java.io.InterruptedIOException} when its
 *     thread is interrupted, and an {@link IOException} when another thread closes the response.
 */
public record Response(int status, Map<String, List<String>> headers, InputStream body) implements Closeable {
    /** Takes names in any case. */
    public static Response of(int status, Map<String, List<String>> headers, InputStream body) {
        Map<String, List<String>> byLowerCase = new HashMap<>();
        headers.forEach((name, values) -> byLowerCase.put(name.toLowerCase(Locale.ROOT), values));
        return new Response(status, Map.copyOf(byLowerCase), body);
    }

    public List<String> header(String name) {
        return headers.getOrDefault(name, List.of());
    }

    @Override
    public void close() throws IOException {
        body.close();
    }
}
