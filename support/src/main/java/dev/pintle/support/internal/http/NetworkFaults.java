package dev.pintle.support.internal.http;

import dev.pintle.support.internal.report.OperationFailure;
import java.io.EOFException;
import java.net.ConnectException;
import java.net.UnknownHostException;
import java.net.http.HttpConnectTimeoutException;
import java.nio.channels.UnresolvedAddressException;
import java.security.cert.CertificateException;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLHandshakeException;
import org.jspecify.annotations.Nullable;

/** Says in plain words why a request got no answer. The JDK's exceptions often have no message at all. */
public final class NetworkFaults {
    private NetworkFaults() {}

    /** The peer is whoever was dialled: the proxy if there is one, or else the server. */
    public static String describe(Throwable failure, Address peer, boolean proxied) {
        String dial = (proxied ? "proxyconnect tcp: " : "") + "dial tcp " + peer.hostAndPort() + ": ";
        List<Throwable> causes = causesOf(failure);
        Optional<Throwable> certificate = find(causes, CertificateException.class);
        String detail = deepestMessage(causes);
        if (certificate.isPresent()) {
            return String.valueOf(certificate.get().getMessage());
        } else if (has(causes, CancellationException.class)) {
            return "the connection was closed on this side";
        } else if (has(causes, UnresolvedAddressException.class) || has(causes, UnknownHostException.class)) {
            return dial + "no such host";
        } else if (has(causes, HttpConnectTimeoutException.class)) {
            return dial + "i/o timeout";
        } else if (has(causes, SSLException.class)) {
            return tlsFault(detail);
        } else if (has(causes, ConnectException.class)) {
            return dial + "connect: " + (detail.isEmpty() ? "connection refused" : detail.toLowerCase(Locale.ROOT));
        } else if (detail.startsWith("Tunnel failed, got: ")) {
            return "the proxy " + peer.hostAndPort() + " refused the tunnel with status "
                    + detail.replaceAll("\\D", "");
        } else if (detail.isEmpty() || has(causes, EOFException.class) || detail.contains("received no bytes")) {
            return "EOF: the server closed the connection without a whole answer";
        }
        return detail;
    }

    /** Whether a connection broke, as against one that could not be made or trusted, or that this side gave up. */
    public static boolean isBrokenConnection(@Nullable Throwable failure) {
        return !isFailedConnection(failure) && causesOf(failure).stream().noneMatch(NetworkFaults::isFinal);
    }

    /** Whether no connection could be made, as while a server restarts. */
    public static boolean isFailedConnection(@Nullable Throwable failure) {
        List<Throwable> causes = causesOf(failure);
        return (has(causes, ConnectException.class) || has(causes, SSLHandshakeException.class))
                && causes.stream().noneMatch(NetworkFaults::isFinal);
    }

    private static boolean isFinal(Throwable cause) {
        return cause instanceof CertificateException
                || cause instanceof OperationFailure
                || cause instanceof CancellationException
                || cause instanceof TimeoutException
                || String.valueOf(cause.getMessage())
                        .matches("Tunnel failed.*|.*(plaintext connection|Unrecognized record).*");
    }

    private static List<Throwable> causesOf(@Nullable Throwable failure) {
        return Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
                .limit(20)
                .toList();
    }

    private static String tlsFault(String detail) {
        if (detail.contains("plaintext connection") || detail.contains("Unrecognized record version")) {
            return "http: server gave HTTP response to HTTPS client";
        }
        String alert = "Received fatal alert: ";
        return detail.contains(alert)
                ? "remote error: tls: "
                        + detail.substring(detail.indexOf(alert) + alert.length())
                                .replace('_', ' ')
                : "tls: " + detail;
    }

    /** A wrapper with no words of its own only repeats its cause's class name. */
    private static String deepestMessage(List<Throwable> causes) {
        String deepest = "";
        for (Throwable cause : causes) {
            if (cause.getMessage() != null && !cause.getMessage().equals(String.valueOf(cause.getCause()))) {
                deepest = cause.getMessage();
            }
        }
        return deepest;
    }

    private static boolean has(List<Throwable> causes, Class<?> type) {
        return find(causes, type).isPresent();
    }

    private static Optional<Throwable> find(List<Throwable> causes, Class<?> type) {
        return causes.stream().filter(type::isInstance).findFirst();
    }
}
