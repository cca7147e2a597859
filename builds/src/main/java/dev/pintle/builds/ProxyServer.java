package dev.pintle.builds;

import org.jspecify.annotations.Nullable;

/**
 * A proxy that the build tool is set to use.
 *
 * @param protocol that of the requests it is for: {@code http} or {@code https}
 * @param nonProxyHosts patterns with {@code *}, between bars or commas
 */
public record ProxyServer(
        String protocol,
        String host,
        int port,
        @Nullable String user,
        @Nullable String password,
        @Nullable String nonProxyHosts) {
    /** Shows no password. */
    @Override
    public String toString() {
        return host + ":" + port;
    }
}
