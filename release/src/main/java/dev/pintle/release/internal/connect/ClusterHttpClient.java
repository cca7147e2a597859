package dev.pintle.release.internal.connect;

import dev.pintle.release.internal.transport.Request;
import dev.pintle.release.internal.transport.Response;
import dev.pintle.support.internal.http.Address;
import dev.pintle.support.internal.http.ClientThreads;
import dev.pintle.support.internal.http.Header;
import dev.pintle.support.internal.http.Proxies;
import dev.pintle.support.internal.tls.Tls;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpHeaders;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;
import javax.net.ssl.SSLContext;

/**
 * The JDK's HTTP client, for one TLS identity. It speaks HTTP/1.1, with a connection for each open request, because
 * the JDK fails a request that finds its HTTP/2 connection out of streams. It follows no redirects.
 */
final class ClusterHttpClient implements AutoCloseable {
    private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(30);

    private record Head(int statusCode, HttpHeaders headers) {}

    private final ClientThreads threads = new ClientThreads();
    private final HttpClient client;
    private final OpenRequests open = new OpenRequests();

    ClusterHttpClient(SSLContext tls, Optional<Address> proxy) {
        // A selector of our own also keeps the JVM's proxy properties out of it.
        client = HttpClient.newBuilder()
                .sslContext(tls)
                .sslParameters(Tls.parameters(tls))
                .executor(threads)
                .version(HttpClient.Version.HTTP_1_1)
                .connectTimeout(CONNECT_TIMEOUT)
                .proxy(Proxies.selector(proxy))
                .build();
    }

    /** Waits for the headers. */
    Response exchange(URI uri, Request request, List<Header> headers, Duration patience)
            throws ExecutionException, TimeoutException, InterruptedException {
        return open.exchange(
                body -> send(message(uri, request, headers), body),
                (head, body) -> Response.of(head.statusCode(), head.headers().map(), body),
                patience);
    }

    /** Only cancelling the whole exchange closes a connection on which the server is silent. */
    @SuppressWarnings("FutureReturnValueIgnored") // The callbacks pass on failures.
    private Future<Head> send(HttpRequest message, StreamedBody body) {
        CompletableFuture<Head> head = new CompletableFuture<>();
        CompletableFuture<HttpResponse<Void>> exchange = client.sendAsync(message, info -> {
            head.complete(new Head(info.statusCode(), info.headers()));
            return HttpResponse.BodySubscribers.fromSubscriber(body);
        });
        body.onAbort(() -> exchange.cancel(true));
        exchange.whenComplete((whole, failure) -> {
            // The JDK reads no body when a proxy refuses a tunnel.
            body.end(failure);
            if (failure == null) {
                head.complete(new Head(whole.statusCode(), whole.headers()));
            } else {
                head.completeExceptionally(failure);
            }
        });
        return head;
    }

    private static HttpRequest message(URI uri, Request request, List<Header> headers) {
        HttpRequest.Builder message = HttpRequest.newBuilder(uri);
        headers.forEach(header -> message.header(header.name(), header.value()));
        Request.Body body = request.body();
        if (body != null) {
            message.header("Content-Type", body.contentType())
                    .method(request.method(), HttpRequest.BodyPublishers.ofString(body.text()));
        } else if (!request.method().equals("GET")) {
            message.method(request.method(), HttpRequest.BodyPublishers.noBody());
        }
        return message.build();
    }

    @Override
    public void close() {
        open.abortAll();
        threads.stop();
    }
}
