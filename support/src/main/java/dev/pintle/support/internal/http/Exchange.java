package dev.pintle.support.internal.http;

import dev.pintle.support.internal.concurrent.Deadline;
import dev.pintle.support.internal.concurrent.Interruption;
import dev.pintle.support.internal.concurrent.Workers;
import dev.pintle.support.internal.report.FailureKind;
import java.io.Closeable;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Future;
import java.util.zip.GZIPInputStream;
import javax.net.ssl.SSLException;
import org.apache.hc.core5.http.ClassicHttpRequest;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.HttpEntity;
import org.apache.hc.core5.http.HttpException;
import org.apache.hc.core5.http.NoHttpResponseException;
import org.apache.hc.core5.http.impl.DefaultConnectionReuseStrategy;
import org.apache.hc.core5.http.impl.io.DefaultBHttpClientConnection;
import org.apache.hc.core5.http.io.entity.EntityTemplate;
import org.apache.hc.core5.http.message.MessageSupport;
import org.apache.hc.core5.http.protocol.HttpCoreContext;
import org.apache.hc.core5.util.Timeout;
import org.jspecify.annotations.Nullable;

/** One request and its answer, with an end to each wait on the way. Any thread may abort it. */
final class Exchange {
    /** What has been written may still be in the system's buffers, and a slow line takes a second for so many bytes. */
    private static final int SLOWEST_BYTES_PER_SECOND = 32 << 10;

    private static final int LARGEST_SEND_BUFFER = 4 << 20;

    /** Any system's buffer takes so much without waiting for the server. */
    private static final int UPLOAD_PART = 8 << 10;

    private final HttpClient client;
    private final HttpRequest request;

    /** How long the server may be silent until its answer begins. */
    private final Duration patience;

    /** Moves on with each part of the request that the server takes. */
    private volatile Deadline answerDue;

    private volatile boolean isUploading;

    /** What to close so that the step under way ends. */
    private @Nullable Closeable current;

    private @Nullable NetworkFailure abortion;
    private @Nullable Future<?> deadline;
    private boolean isOver;

    Exchange(HttpClient client, HttpRequest request) {
        this.client = client;
        this.request = request;
        long secondsInBuffers = Math.min(request.body().length, LARGEST_SEND_BUFFER) / SLOWEST_BYTES_PER_SECOND;
        this.patience = request.silence()
                .plusMillis(Math.min(secondsInBuffers * 1000, request.silence().toMillis() * 10));

        this.answerDue = Deadline.after(patience);
    }

    HttpResponse run() throws IOException {
        try {
            setDeadline();
            Optional<Connection> idle = client.borrow(request.route());
            if (idle.isPresent()) {
                try {
                    return sendOver(idle.get());
                } catch (NoHttpResponseException | SocketException | SSLException e) {
                    // A server may close an idle connection just as a request sets out. As in Go, a read is sent again.
                    if (!request.method().matches("GET|HEAD")) {
                        throw e;
                    }
                    idle.get().close();
                }
            }
            return sendOver(new Dialer(request.route(), request.silence(), this::hold).connect());
        } catch (IOException | HttpException | RuntimeException e) {
            throw failed(e, isUploading ? "sending the request" : "awaiting response headers", patience);
        }
    }

    private HttpResponse sendOver(Connection connection) throws IOException, HttpException {
        hold(connection);
        DefaultBHttpClientConnection http = connection.http();
        ClassicHttpRequest message = message();
        answerDue = Deadline.after(patience);
        http.sendRequestHeader(message);
        if (request.body().length > UPLOAD_PART) {
            startUpload(http, message);
        } else {
            http.sendRequestEntity(message);
            http.flush();
        }
        ClassicHttpResponse answer = awaitAnswer(connection);
        if (MessageSupport.canResponseHaveBody(request.method(), answer)) {
            http.receiveResponseEntity(answer);
        }
        http.setSocketTimeout(Timeout.of(request.silence()));
        return response(message, answer, connection);
    }

    /** A write has no timeout, and a server may refuse a request without reading it, so the caller's thread only listens. */
    private void startUpload(DefaultBHttpClientConnection http, ClassicHttpRequest message) {
        isUploading = true;
        Workers.start("pintle-upload", () -> {
            try {
                http.sendRequestEntity(message);
                http.flush();
                isUploading = false;
            } catch (IOException | HttpException e) {
                // The listening thread gets the server's answer, or the same failure.
            }
        });
    }

    /** Passes over interim answers, such as 103. */
    private ClassicHttpResponse awaitAnswer(Connection connection) throws IOException, HttpException {
        while (!answerDue.hasPassed()) {
            try {
                connection.http().setSocketTimeout(Timeout.ofMilliseconds(answerDue.nanosLeft() / 1_000_000 + 1));
                ClassicHttpResponse answer = connection.receiveHead();
                if (answer.getCode() >= 200) {
                    return answer;
                }
            } catch (SocketTimeoutException e) {
                // The upload may have moved the deadline on.
            }
        }
        throw new SocketTimeoutException();
    }

    private void setDeadline() {
        if (!request.timeout().isZero()) {
            String reason = "context deadline exceeded: no whole answer within "
                    + request.timeout().toMillis() / 1000.0 + " s";
            Future<?> alarm = client.alarm(
                    request.timeout(),
                    () -> abort(new NetworkFailure(NetworkFailure.Kind.FINAL, FailureKind.TIMEOUT, reason, null)));
            synchronized (this) {
                deadline = alarm;
            }
        }
    }

    private ClassicHttpRequest message() {
        Address server = request.route().server();
        Optional<Address> proxy = request.route().forwardingProxy();
        List<Header> headers = new ArrayList<>(request.headers());
        proxy.flatMap(address -> address.loginAs("Proxy-Authorization")).ifPresent(headers::add);
        String origin = proxy.isPresent() ? "http://" + server.authority() : "";
        ClassicHttpRequest message =
                Connection.message(request.method(), origin + request.target(), server.authority(), headers);
        if (request.body().length > 0 || request.method().matches("POST|PUT|PATCH")) {
            message.addHeader("Content-Length", request.body().length);
            message.setEntity(new EntityTemplate(request.body().length, null, null, this::upload));
        }
        return message;
    }

    private void upload(OutputStream out) throws IOException {
        byte[] body = request.body();
        for (int start = 0; start < body.length; start += UPLOAD_PART) {
            out.write(body, start, Math.min(UPLOAD_PART, body.length - start));
            answerDue = Deadline.after(patience);
        }
    }

    private HttpResponse response(ClassicHttpRequest message, ClassicHttpResponse answer, Connection connection)
            throws IOException {
        Optional<Address> proxy = request.route().forwardingProxy();
        if (answer.getCode() == Dialer.PROXY_LOGIN_REQUIRED && proxy.isPresent()) {
            throw Dialer.loginRefusal(proxy.get());
        }
        Map<String, List<String>> headers = new HashMap<>();
        answer.headerIterator()
                .forEachRemaining(header -> headers.computeIfAbsent(
                                header.getName().toLowerCase(Locale.ROOT), name -> new ArrayList<>())
                        .add(header.getValue()));
        boolean isReusable = !isUploading
                && DefaultConnectionReuseStrategy.INSTANCE.keepAlive(message, answer, HttpCoreContext.create());
        HttpEntity entity = answer.getEntity();
        if (entity == null || entity.getContentLength() == 0) {
            end(isReusable ? connection : null);
            return new HttpResponse(answer.getCode(), headers, InputStream.nullInputStream());
        }
        boolean isGzipped =
                message.containsHeader("Accept-Encoding") && "gzip".equalsIgnoreCase(entity.getContentEncoding());
        if (isGzipped) {
            headers.keySet().removeAll(List.of("content-encoding", "content-length"));
        }
        return new HttpResponse(
                answer.getCode(), headers, new Body(entity.getContent(), isGzipped, isReusable ? connection : null));
    }

    /** From now on an abort closes the resource. Fails if there has been one. */
    private synchronized void hold(Closeable resource) throws IOException {
        current = resource;
        if (abortion != null) {
            throw abortion;
        }
    }

    synchronized void abort(NetworkFailure reason) {
        if (!isOver && abortion == null) {
            abortion = reason;
            Connection.closeQuietly(current);
        }
    }

    private void end(@Nullable Connection reusable) {
        boolean keeps;
        synchronized (this) {
            if (isOver) {
                return;
            }
            isOver = true;
            keeps = reusable != null && abortion == null;
            if (!keeps) {
                Connection.closeQuietly(current);
            }
            if (deadline != null) {
                deadline.cancel(false);
            }
        }
        client.release(this, request.route(), keeps ? reusable : null);
    }

    /** Ends the exchange, and returns what to throw. After an abort or an interrupt, the socket's own error says nothing. */
    private IOException failed(Exception cause, String activity, Duration silence) {
        end(null);
        NetworkFailure failure;
        synchronized (this) {
            failure = abortion;
        }
        if (Thread.currentThread().isInterrupted()) {
            return new InterruptedIOException(Interruption.MESSAGE);
        } else if (failure == null && cause instanceof RuntimeException unexpected) {
            throw unexpected;
        } else if (failure == null) {
            failure = cause instanceof SocketTimeoutException
                    ? NetworkFailure.silent(activity, silence)
                    : NetworkFailure.of(cause);
        }
        if (failure.kind() != NetworkFailure.Kind.FINAL) {
            client.distrustIdle();
        }
        return failure;
    }

    /** The JDK looks for a further gzip member only if the stream says that more bytes are there. */
    private static InputStream gunzip(InputStream packed) throws IOException {
        InputStream neverEmpty = new FilterInputStream(packed) {
            @Override
            public int available() {
                return 1;
            }
        };
        return new GZIPInputStream(neverEmpty, 16 << 10);
    }

    /** The answer's body. At its end the connection goes back to the client. */
    private final class Body extends InputStream {
        private final InputStream raw;
        private final boolean isGzipped;
        private final @Nullable Connection reusable;
        private @Nullable InputStream decoded;
        private boolean isAtEnd;

        Body(InputStream raw, boolean isGzipped, @Nullable Connection reusable) {
            this.raw = raw;
            this.isGzipped = isGzipped;
            this.reusable = reusable;
        }

        @Override
        public int read() throws IOException {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
        }

        @Override
        public int read(byte[] into, int offset, int length) throws IOException {
            try {
                if (decoded == null) {
                    decoded = isGzipped ? gunzip(raw) : raw;
                }
                int count = isAtEnd ? -1 : decoded.read(into, offset, length);
                if (count < 0 && !isAtEnd) {
                    isAtEnd = true;
                    end(raw.read() < 0 ? reusable : null);
                }
                return count;
            } catch (IOException e) {
                throw failed(e, "reading the response body", request.silence());
            }
        }

        /** HttpCore's own stream would first read to the end, which a watch does not have. */
        @Override
        public void close() {
            abort(NetworkFailure.closed());
            end(null);
        }
    }
}
