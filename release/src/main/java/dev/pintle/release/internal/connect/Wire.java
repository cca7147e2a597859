package dev.pintle.release.internal.connect;

import dev.pintle.net.internal.http.Address;
import dev.pintle.net.internal.http.ClientThreads;
import dev.pintle.net.internal.http.Header;
import dev.pintle.net.internal.http.Proxies;
import dev.pintle.release.internal.transport.Request;
import dev.pintle.release.internal.transport.Response;
import io.fabric8.kubernetes.client.http.AsyncBody;
import io.fabric8.kubernetes.client.http.HttpResponse;
import io.fabric8.kubernetes.client.http.StandardHttpRequest;
import io.fabric8.kubernetes.client.jdkhttp.JdkHttpClientFactory;
import io.fabric8.kubernetes.client.jdkhttp.JdkHttpClientImpl;
import java.net.URI;
import java.net.http.HttpClient;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import javax.net.ssl.SSLContext;

/**
 * fabric8's HTTP client, for one TLS identity. It speaks HTTP/1.1, with a connection for each open request, because
 * the JDK fails a request that finds its HTTP/2 connection out of streams. It follows no redirects.
 */
final class Wire implements AutoCloseable {
    private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(30);

    private final ClientThreads threads = new ClientThreads();
    private final JdkHttpClientImpl client;
    private final Map<StreamedBody, Future<?>> open = new ConcurrentHashMap<>();
    private volatile boolean closed;

    Wire(SSLContext tls, Optional<Address> proxy) {
        JdkHttpClientFactory factory = new JdkHttpClientFactory() {
            @Override
            protected HttpClient.Builder createNewHttpClientBuilder() {
                return HttpClient.newBuilder().sslContext(tls).executor(threads);
            }

            /** This also keeps the JVM's proxy properties out of it. */
            @Override
            protected void additionalConfig(HttpClient.Builder builder) {
                builder.version(HttpClient.Version.HTTP_1_1)
                        .connectTimeout(CONNECT_TIMEOUT)
                        .proxy(Proxies.selector(proxy));
            }
        };
        client = (JdkHttpClientImpl) ((io.fabric8.kubernetes.client.http.HttpClient.Factory) factory)
                .newBuilder()
                .build();
    }

    /** Waits for the headers. The direct call passes by fabric8's retries and its logging of bodies. */
    Response exchange(URI uri, Request request, List<Header> headers, Duration patience)
            throws ExecutionException, TimeoutException, InterruptedException {
        StreamedBody body = new StreamedBody(open::remove);
        Future<HttpResponse<AsyncBody>> answer =
                client.consumeBytesDirect(message(uri, request, headers), (chunk, source) -> body.accept(chunk));
        open.put(body, answer);
        boolean answered = false;
        try {
            if (closed) {
                abort(body, answer);
            }
            HttpResponse<AsyncBody> head = answer.get(patience.toMillis(), TimeUnit.MILLISECONDS);
            Response response = response(head, body);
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

    private static StandardHttpRequest message(URI uri, Request request, List<Header> headers) {
        StandardHttpRequest.Builder message = new StandardHttpRequest.Builder();
        message.uri(uri);
        headers.forEach(header -> message.header(header.name(), header.value()));
        Request.Body body = request.body();
        message.method(request.method(), body == null ? null : body.contentType(), body == null ? null : body.text());
        return message.build();
    }

    private static Response response(HttpResponse<AsyncBody> head, StreamedBody body) {
        Map<String, List<String>> headers = new HashMap<>();
        head.headers().forEach((name, values) -> headers.put(name.toLowerCase(Locale.ROOT), values));
        // The JDK reads no body when a proxy refuses a tunnel.
        if (head.body() == null) {
            body.close();
        } else {
            body.start(head.body());
        }
        return new Response(head.code(), Map.copyOf(headers), body);
    }

    private static void abort(StreamedBody body, Future<?> answer) {
        answer.cancel(true);
        body.close();
    }

    @Override
    public void close() {
        closed = true;
        open.forEach(Wire::abort);
        threads.stop();
    }
}
