package dev.pintle.support.internal.http;

import dev.pintle.support.internal.concurrent.Interruption;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.OutputStream;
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
import org.apache.hc.core5.http.ClassicHttpRequest;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.HttpEntity;
import org.apache.hc.core5.http.HttpException;
import org.apache.hc.core5.http.impl.DefaultConnectionReuseStrategy;
import org.apache.hc.core5.http.impl.io.HttpRequestExecutor;
import org.apache.hc.core5.http.io.entity.EntityTemplate;
import org.apache.hc.core5.http.protocol.HttpCoreContext;
import org.apache.hc.core5.util.Timeout;
import org.jspecify.annotations.Nullable;

/** One request and its answer, with an end to each wait on the way. Any thread may abort it. */
final class Exchange {
    /** What has been written may still be in the system's buffers, and a slow line takes a second for so many bytes. */
    private static final int SLOWEST_BYTES_PER_SECOND = 32 << 10;

    private static final int LARGEST_SEND_BUFFER = 4 << 20;

    private final HttpClient client;
    private final HttpRequest request;

    /** What to close so that the step under way ends. */
    private @Nullable Closeable current;

    private @Nullable NetworkFailure abortion;
    private @Nullable Future<?> deadline;
    private boolean isOver;

    Exchange(HttpClient client, HttpRequest request) {
        this.client = client;
        this.request = request;
    }

    HttpResponse run() throws IOException {
        Duration patience = request.silence()
                .plusSeconds(Math.min(request.body().length, LARGEST_SEND_BUFFER) / SLOWEST_BYTES_PER_SECOND);
        try {
            setDeadline();
            Optional<Connection> idle = client.borrow(request.route());
            Connection connection = idle.isPresent()
                    ? idle.get()
                    : new Dialer(request.route(), request.silence(), this::hold).connect();
            hold(connection);
            connection.http().setSocketTimeout(Timeout.of(patience));
            ClassicHttpRequest message = message(patience);
            ClassicHttpResponse answer =
                    new HttpRequestExecutor().execute(message, connection.http(), HttpCoreContext.create());
            connection.http().setSocketTimeout(Timeout.of(request.silence()));
            return response(message, answer, connection);
        } catch (IOException | HttpException | RuntimeException e) {
            throw failed(e, "awaiting response headers", patience);
        }
    }

    private void setDeadline() {
        if (!request.timeout().isZero()) {
            String reason = "context deadline exceeded: no whole answer within "
                    + request.timeout().toMillis() / 1000.0 + " s";
            Future<?> alarm = client.alarm(
                    request.timeout(), () -> abort(new NetworkFailure(NetworkFailure.Kind.FINAL, reason, null)));
            synchronized (this) {
                deadline = alarm;
            }
        }
    }

    private ClassicHttpRequest message(Duration patience) {
        Address server = request.route().server();
        Optional<Address> proxy = request.route().forwardingProxy();
        List<Header> headers = new ArrayList<>(request.headers());
        proxy.flatMap(address -> address.loginAs("Proxy-Authorization")).ifPresent(headers::add);
        String origin = proxy.isPresent() ? "http://" + server.authority() : "";
        ClassicHttpRequest message =
                Connection.message(request.method(), origin + request.target(), server.authority(), headers);
        if (request.body().length > 0 || request.method().matches("POST|PUT|PATCH")) {
            message.addHeader("Content-Length", request.body().length);
            message.setEntity(new EntityTemplate(request.body().length, null, null, out -> upload(out, patience)));
        }
        return message;
    }

    /** A socket's own timeout covers only reads, so an alarm ends a write that the server does not take. */
    private void upload(OutputStream out, Duration patience) throws IOException {
        byte[] body = request.body();
        for (int start = 0; start < body.length; start += Connection.UPLOAD_PART) {
            Future<?> alarm =
                    client.alarm(patience, () -> abort(NetworkFailure.silent("sending the request", patience)));
            try {
                out.write(body, start, Math.min(Connection.UPLOAD_PART, body.length - start));
                out.flush();
            } finally {
                alarm.cancel(false);
            }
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
        boolean isReusable = connection.http().isConsistent()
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
                    decoded = isGzipped ? new GZIPInputStream(raw, 16 << 10) : raw;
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
