package dev.pintle.release.internal.connect;

import dev.pintle.release.internal.transport.Response;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BiFunction;
import java.util.function.Function;

/** The requests of one client that are still under way, so that closing it can end them. Thread-safe. */
final class OpenRequests {
    private final Map<StreamedBody, Future<?>> open = new ConcurrentHashMap<>();
    private volatile boolean closed;

    /**
     * Sends a request, and waits for its headers.
     *
     * @param connect sets the body flowing, once they are there
     */
    <H> Response exchange(
            Function<StreamedBody, Future<H>> send, BiFunction<H, StreamedBody, Response> connect, Duration patience)
            throws ExecutionException, TimeoutException, InterruptedException {
        // A caller's own client outlives this, and would still deliver the request.
        if (closed) {
            throw new ExecutionException(new IOException("the connection was closed on this side"));
        }
        StreamedBody body = new StreamedBody(open::remove);
        Future<H> answer = send.apply(body);
        open.put(body, answer);
        boolean answered = false;
        try {
            if (closed) {
                abort(body, answer);
            }
            Response response = connect.apply(answer.get(patience.toMillis(), TimeUnit.MILLISECONDS), body);
            answered = true;
            return response;
        } catch (CancellationException e) {
            throw new ExecutionException(e);
        } finally {
            if (!answered) {
                abort(body, answer);
            }
        }
    }

    void abortAll() {
        closed = true;
        open.forEach(OpenRequests::abort);
    }

    private static void abort(StreamedBody body, Future<?> answer) {
        answer.cancel(true);
        body.close();
    }
}
