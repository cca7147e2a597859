package dev.pintle.release.internal.connect;

import static java.util.Objects.requireNonNullElse;

import dev.pintle.release.internal.transport.Request;
import dev.pintle.release.internal.transport.Transport;
import dev.pintle.support.internal.http.HttpResponse;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.RequestConfigBuilder;
import io.fabric8.kubernetes.client.http.HttpClient;
import io.fabric8.kubernetes.client.http.HttpRequest;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Sends requests through a caller's fabric8 client, which adds its own credentials. It never closes that client. */
public final class Fabric8Transport implements Transport {
    /** The way through a caller's own client. */
    public record Fabric8Gateway(KubernetesClient client) implements Gateway {
        @Override
        public String namespace() {
            return requireNonNullElse(client.getNamespace(), "default");
        }

        @Override
        public List<String> contexts() {
            return List.of();
        }

        @Override
        public Transport connect() {
            return new Fabric8Transport(client);
        }

        @Override
        public String toString() {
            return "a fabric8 client";
        }
    }

    private final String server;
    private final HttpClient http;
    /** The requests that are under way. The client outlives this transport, and would otherwise still deliver them. */
    private final Map<Fabric8Body, Future<?>> open = new ConcurrentHashMap<>();

    private volatile boolean closed;

    Fabric8Transport(KubernetesClient client) {
        this.server = client.getMasterUrl().toString().replaceFirst("/+$", "");
        // Only Pintle knows which requests are safe to repeat.
        this.http = client.getHttpClient()
                .newBuilder()
                .tag(new RequestConfigBuilder(client.getConfiguration().getRequestConfig())
                        .withRequestRetryBackoffLimit(0)
                        .build())
                .build();
    }

    @Override
    public HttpResponse send(Request request) throws IOException, InterruptedException {
        if (closed) {
            throw new IOException("the connection was closed on this side", new CancellationException());
        }
        Fabric8Body body = new Fabric8Body(request.silence(), open::remove);
        var answer = http.consumeBytes(message(request), (chunk, source) -> body.add(chunk));
        open.put(body, answer);
        boolean isAnswered = false;
        try {
            var head = answer.get(closed ? 0 : request.silence().toMillis(), TimeUnit.MILLISECONDS);
            isAnswered = true;
            return HttpResponse.of(head.code(), head.headers(), body.from(head.body()));
        } catch (ExecutionException | TimeoutException | CancellationException e) {
            throw new IOException(
                    request.method() + " \"" + server() + request.target() + "\": "
                            + requireNonNullElse(e.getCause(), e),
                    e);
        } finally {
            if (!isAnswered) {
                abort(body, answer);
            }
        }
    }

    private static void abort(Fabric8Body body, Future<?> answer) {
        answer.cancel(true);
        body.close();
    }

    private HttpRequest message(Request request) {
        Request.Body body = request.body();
        return http.newHttpRequestBuilder()
                .uri(server + request.target())
                .header("Accept", request.accept())
                .method(request.method(), body == null ? null : body.contentType(), body == null ? null : body.text())
                .build();
    }

    @Override
    public String server() {
        return server.replaceFirst("(?<=://)[^/]*@", "");
    }

    @Override
    public void close() {
        closed = true;
        open.forEach(Fabric8Transport::abort);
    }
}
