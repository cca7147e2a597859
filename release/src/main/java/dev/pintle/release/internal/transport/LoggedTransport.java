package dev.pintle.release.internal.transport;

import dev.pintle.support.internal.http.HttpResponse;
import java.io.IOException;
import java.time.Duration;
import java.util.function.Consumer;

/** Tells of each request in one line, which holds neither headers nor bodies. */
public record LoggedTransport(Transport inner, Consumer<String> log) implements Transport {
    @Override
    public HttpResponse send(Request request) throws IOException, InterruptedException {
        long start = System.nanoTime();
        String outcome = "no answer";
        try {
            HttpResponse response = inner.send(request);
            outcome = String.valueOf(response.status());
            return response;
        } finally {
            long millis = Duration.ofNanos(System.nanoTime() - start).toMillis();
            log.accept(request.method() + " " + server() + request.target() + " " + outcome + " in " + millis + " ms");
        }
    }

    @Override
    public String server() {
        return inner.server();
    }

    @Override
    public void close() {
        inner.close();
    }
}
