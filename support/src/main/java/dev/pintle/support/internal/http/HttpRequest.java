package dev.pintle.support.internal.http;

import dev.pintle.support.internal.tls.Tls;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * One request for the {@link HttpClient}.
 *
 * @param target the path and query, already escaped
 * @param headers with {@code Accept-Encoding: gzip} among them, the answer is decompressed
 * @param silence how long the server may send nothing and take nothing
 * @param timeout for the whole exchange, the answer's body included; zero is none
 */
@SuppressWarnings("ArrayRecordComponent") // It is sent, and never compared.
public record HttpRequest(
        String method,
        Route route,
        String target,
        List<Header> headers,
        byte[] body,
        Duration silence,
        Duration timeout) {
    /**
     * The way to one server. Requests with the same route share connections.
     *
     * @param tls for the server, and for an {@code https://} proxy
     */
    public record Route(Address server, Optional<Address> proxy, Tls tls) {
        /** The proxy that is handed each request to pass on, as against one that opens a tunnel. */
        Optional<Address> forwardingProxy() {
            return proxy.filter(address -> !address.isSocks() && !server.isSecure());
        }
    }

    /** The path and query of a URL, as a request's target. */
    public static String targetOf(URI url) {
        URI ascii = URI.create(url.toASCIIString());
        return (ascii.getRawPath().isEmpty() ? "/" : ascii.getRawPath())
                + (ascii.getRawQuery() == null ? "" : "?" + ascii.getRawQuery());
    }

    /** Shows no header, body or query. */
    @Override
    public String toString() {
        return method + " " + route.server();
    }
}
