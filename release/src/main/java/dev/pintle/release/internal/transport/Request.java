package dev.pintle.release.internal.transport;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * A call to the API server.
 *
 * @param target the path and query, already escaped, such as {@code /api/v1/pods?limit=5}
 * @param silence for how long the server may send nothing before the connection counts as dead
 */
public record Request(
        String method,
        String target,
        String accept,
        @Nullable Body body,
        Duration silence) {
    public record Body(String contentType, String text) {}

    public Request withSilence(Duration other) {
        return new Request(method, target, accept, body, other);
    }
}
