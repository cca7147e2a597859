package dev.pintle.support.internal.http;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/**
 * A server's answer. Closing it before the end of its body closes the connection.
 *
 * @param headers by lower-case name
 * @param body arrives as the server sends it. A read that waits throws {@link java.io.InterruptedIOException} when its
 *     thread is interrupted, and an {@link IOException} when another thread closes the response.
 */
public record HttpResponse(int status, Map<String, List<String>> headers, InputStream body) implements Closeable {
    /** Takes names in any case. */
    public static HttpResponse of(int status, Map<String, List<String>> headers, InputStream body) {
        Map<String, List<String>> byLowerCase = new HashMap<>();
        headers.forEach((name, values) -> byLowerCase.put(name.toLowerCase(Locale.ROOT), values));
        return new HttpResponse(status, Map.copyOf(byLowerCase), body);
    }

    /** The values of a header, whose name may be in any case. */
    public List<String> header(String name) {
        return headers.getOrDefault(name.toLowerCase(Locale.ROOT), List.of());
    }

    /** Where a redirect leads, as the server wrote it. Only 307 and 308 repeat a write: the others would turn it into a read. */
    public Optional<String> redirect(String method) {
        boolean isRead = method.equals("GET") || method.equals("HEAD");
        return status == 307 || status == 308 || (isRead && status >= 301 && status <= 303)
                ? header("Location").stream().findFirst().filter(location -> !location.isEmpty())
                : Optional.empty();
    }

    @Override
    public void close() throws IOException {
        body.close();
    }
}
