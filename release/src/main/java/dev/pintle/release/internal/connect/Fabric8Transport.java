package dev.pintle.release.internal.connect;

import static java.util.Objects.requireNonNullElse;

import dev.pintle.release.internal.transport.Request;
import dev.pintle.release.internal.transport.Response;
import dev.pintle.release.internal.transport.Transport;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.RequestConfigBuilder;
import io.fabric8.kubernetes.client.http.AsyncBody;
import io.fabric8.kubernetes.client.http.HttpClient;
import io.fabric8.kubernetes.client.http.HttpRequest;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Flow;
import java.util.concurrent.TimeoutException;
import java.util.stream.LongStream;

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
    private final OpenRequests open = new OpenRequests();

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
    public Response send(Request request) throws IOException, InterruptedException {
        try {
            return open.exchange(
                    body -> http.consumeBytes(message(request), (chunk, source) -> body.onNext(chunk)),
                    (head, body) -> Response.of(head.code(), head.headers(), flowing(head.body(), body)),
                    ClusterTransport.PATIENCE);
        } catch (ExecutionException | TimeoutException e) {
            throw new IOException(
                    request.method() + " \"" + server() + request.target() + "\": "
                            + requireNonNullElse(e.getCause(), e),
                    e);
        }
    }

    private HttpRequest message(Request request) {
        Request.Body body = request.body();
        return http.newHttpRequestBuilder()
                .uri(server + request.target())
                .header("Accept", request.accept())
                .method(request.method(), body == null ? null : body.contentType(), body == null ? null : body.text())
                .build();
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The callback only adds to a queue without a bound.
    private static StreamedBody flowing(AsyncBody source, StreamedBody body) {
        source.done().whenComplete((whole, failure) -> body.end(failure));
        body.onSubscribe(new Flow.Subscription() {
            @Override
            public void request(long chunks) {
                LongStream.range(0, chunks).forEach(chunk -> source.consume());
            }

            @Override
            public void cancel() {
                source.cancel();
            }
        });
        return body;
    }

    @Override
    public String server() {
        return server.replaceFirst("(?<=://)[^/]*@", "");
    }

    @Override
    public void close() {
        open.abortAll();
    }
}
