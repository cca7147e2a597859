package dev.pintle.support.internal.http;

import dev.pintle.support.internal.report.FailureKind;
import dev.pintle.support.internal.report.OperationFailure;
import java.io.EOFException;
import java.io.IOException;
import java.net.ConnectException;
import java.security.cert.CertificateException;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import java.util.zip.ZipException;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLHandshakeException;
import org.apache.hc.core5.http.ConnectionClosedException;
import org.apache.hc.core5.http.HttpException;
import org.apache.hc.core5.http.NoHttpResponseException;
import org.apache.hc.core5.http.TruncatedChunkException;
import org.jspecify.annotations.Nullable;

/** Why a request got no whole answer, in the words that Go has for it. */
public final class NetworkFailure extends IOException implements FailureKind.Known {
    /** What decides whether a request is worth repeating. */
    public enum Kind {
        /** No connection could be made, as while a server restarts. */
        NOT_CONNECTED,
        /** The connection was closed or reset under the request. */
        BROKEN,
        /** The connection stayed open, but nothing came. A NAT or a VPN may have forgotten it. */
        SILENT,
        /** The same would happen again, as with a certificate that is not trusted, or this side has given up. */
        FINAL
    }

    private final Kind kind;
    private final FailureKind failureKind;

    NetworkFailure(Kind kind, String message, @Nullable Throwable cause) {
        this(kind, FailureKind.UNAVAILABLE, message, cause);
    }

    NetworkFailure(Kind kind, FailureKind failureKind, String message, @Nullable Throwable cause) {
        super(message, cause);
        this.kind = kind;
        this.failureKind = failureKind;
    }

    @Override
    public FailureKind failureKind() {
        return failureKind;
    }

    public Kind kind() {
        return kind;
    }

    /** The kind of any failure of a request, also of one that another HTTP client has sent. */
    public static Kind kindOf(@Nullable Throwable failure) {
        List<Throwable> causes = causesOf(failure);
        Optional<NetworkFailure> known = find(causes, NetworkFailure.class);
        if (known.isPresent()) {
            return known.get().kind;
        } else if (has(causes, CertificateException.class)
                || has(causes, OperationFailure.class)
                || has(causes, CancellationException.class)) {
            return Kind.FINAL;
        } else if (has(causes, TimeoutException.class)) {
            return Kind.SILENT;
        }
        return has(causes, ConnectException.class) || has(causes, SSLHandshakeException.class)
                ? Kind.NOT_CONNECTED
                : Kind.BROKEN;
    }

    static NetworkFailure closed() {
        return new NetworkFailure(Kind.FINAL, "the connection was closed on this side", null);
    }

    static NetworkFailure silent(String activity, Duration silence) {
        return new NetworkFailure(
                Kind.SILENT,
                FailureKind.TIMEOUT,
                "timeout " + activity + ": the server was silent for " + silence.toMillis() / 1000.0 + " s",
                null);
    }

    /** Puts a failure of TLS, of HTTP or of the socket into words. */
    static NetworkFailure of(Exception failure) {
        List<Throwable> causes = causesOf(failure);
        String detail = String.valueOf(causes.get(causes.size() - 1).getMessage());
        Optional<CertificateException> certificate = find(causes, CertificateException.class);
        if (failure instanceof NetworkFailure known) {
            return known;
        } else if (certificate.isPresent()) {
            return new NetworkFailure(
                    Kind.FINAL, String.valueOf(certificate.get().getMessage()), failure);
        } else if (failure instanceof SSLException
                && detail.matches(".*([Uu]nrecognized (SSL message|record)|plaintext connection).*")) {
            return new NetworkFailure(Kind.FINAL, "http: server gave HTTP response to HTTPS client", failure);
        } else if (failure instanceof ZipException) {
            return new NetworkFailure(
                    Kind.FINAL, "the server says that its answer is gzipped, but it does not unpack", failure);
        } else if (failure instanceof HttpException) {
            return new NetworkFailure(Kind.FINAL, "malformed HTTP response: " + detail, failure);
        } else if (has(causes, EOFException.class)
                || failure instanceof NoHttpResponseException
                || failure instanceof ConnectionClosedException
                || failure instanceof TruncatedChunkException) {
            return new NetworkFailure(
                    kindOf(failure), "EOF: the server closed the connection without a whole answer", failure);
        }
        String[] alert = detail.split("Received fatal alert: ", 2);
        String ofTls = alert.length > 1 ? "remote error: tls: " + alert[1].replace('_', ' ') : "tls: " + detail;
        boolean wantsCertificate = alert.length > 1 && alert[1].matches(".*certificate.*|unknown_ca");
        return new NetworkFailure(
                kindOf(failure),
                wantsCertificate ? FailureKind.NO_CREDENTIALS : FailureKind.UNAVAILABLE,
                failure instanceof SSLException ? ofTls : detail,
                failure);
    }

    /** The same failure, after a few words on what was being done. */
    NetworkFailure during(String activity) {
        return new NetworkFailure(kind, failureKind, activity + ": " + getMessage(), this);
    }

    private static List<Throwable> causesOf(@Nullable Throwable failure) {
        return Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
                .limit(20)
                .toList();
    }

    private static boolean has(List<Throwable> causes, Class<?> type) {
        return find(causes, type).isPresent();
    }

    private static <T> Optional<T> find(List<Throwable> causes, Class<T> type) {
        return causes.stream().filter(type::isInstance).map(type::cast).findFirst();
    }
}
