package dev.pintle.release.internal.transport;

import org.jspecify.annotations.Nullable;

/**
 * A call to the API server.
 *
 * @param target the path and query, already escaped, such as {@code /api/v1/pods?limit=5}
 */
public record Request(
        String method,
        String target,
        String accept,
        @Nullable Body body) {
    public record Body(String contentType, String text) {}
}
