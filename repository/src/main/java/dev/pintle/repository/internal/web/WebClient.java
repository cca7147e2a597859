package dev.pintle.repository.internal.web;

import dev.pintle.support.internal.concurrent.Deadline;
import dev.pintle.support.internal.concurrent.Interruption;
import dev.pintle.support.internal.http.Address;
import dev.pintle.support.internal.http.ClientThreads;
import dev.pintle.support.internal.http.Header;
import dev.pintle.support.internal.http.NetworkFaults;
import dev.pintle.support.internal.http.Proxies;
import dev.pintle.support.internal.http.UserAgent;
import dev.pintle.support.internal.process.Environment;
import dev.pintle.support.internal.report.OperationFailure;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** Sends {@link WebRequest}s. Thread-safe; it keeps connections open until it is closed. */
public final class WebClient implements AutoCloseable {
    private static final int MOST_REDIRECTS = 10;
    private static final Set<Integer> REDIRECTS = Set.of(301, 302, 303, 307, 308);
    private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(30);

    private static final int MOST_RETRIES = 4;

    /** The statuses that are retried. Every request that is sent here is safe to repeat. */
    private static final Set<Integer> TRANSIENT = Set.of(408, 429, 500, 502, 503, 504);

    private static final Duration FIRST_PAUSE = Duration.ofMillis(100);
    private static final long LONGEST_PAUSE_SECONDS = 30;

    /** Hears how a download is going. The total is -1 while it is not known. */
    @FunctionalInterface
    public interface Progress {
        void received(String label, long bytes, long total);
    }

    private record Route(TlsFiles tls, Optional<Address> proxy) {}

    private record Client(HttpClient http, ClientThreads threads) {}

    private final Environment environment;
    private final Progress progress;
    private final Map<Route, Client> clients = new HashMap<>();
    private final Queue<Future<?>> underWay = new ConcurrentLinkedQueue<>();
    private volatile boolean closed;

    public WebClient(Environment environment, Progress progress) {
        this.environment = environment;
        this.progress = progress;
    }

    /** Returns the last answer, whatever its status, and fails if there was none. */
    public WebResponse send(WebRequest call) {
        URI url = call.url;
        boolean isAuthorized = true;
        for (int redirects = 0; redirects <= MOST_REDIRECTS; redirects++) {
            WebResponse reply = sendWithRetries(call, url, isAuthorized);
            // The other redirects would turn a write into a read, which would then pass for its success.
            boolean keepsMethod = call.method.equals("GET") || call.method.equals("HEAD") || reply.status() >= 307;
            if (!REDIRECTS.contains(reply.status()) || reply.header("Location").isEmpty() || !keepsMethod) {
                return reply;
            }
            url = Urls.follow(url, reply.header("Location"));
            isAuthorized &= Urls.isSameOrigin(call.url, url)
                    || (call.authorizesOtherPorts && call.url.getHost().equalsIgnoreCase(url.getHost()));
            if (!isAuthorized && call.method.equals("POST") && call.body.length > 0) {
                throw failure(
                        call, "refusing to follow a redirect that would take credentials to " + url.getHost(), null);
            }
        }
        throw failure(call, "stopped after " + MOST_REDIRECTS + " redirects", null);
    }

    private WebResponse sendWithRetries(WebRequest call, URI url, boolean isAuthorized) {
        Address server = Urls.address(url);
        Optional<Address> proxy = Proxies.choose(server, "", environment);
        HttpClient client = client(new Route(server.isSecure() ? call.tls : TlsFiles.UNUSED, proxy));
        HttpRequest request = request(call, url, isAuthorized, proxy);
        for (int retries = 0; ; retries++) {
            Optional<Duration> pause = Optional.of(backoff(retries));
            try {
                WebResponse reply = exchange(client, request, call);
                if (reply.status() == 407 && proxy.isPresent()) {
                    throw failure(call, Proxies.loginRefusal(proxy.get(), server), null);
                }
                pause = pauseAfter(reply, retries);
                if (pause.isEmpty() || retries == MOST_RETRIES) {
                    return reply;
                }
            } catch (ExecutionException e) {
                if (closed) {
                    throw failure(call, "the client was closed before the answer came", e);
                } else if (!NetworkFaults.isBrokenConnection(e) || retries == MOST_RETRIES) {
                    throw failure(call, NetworkFaults.describe(e, proxy.orElse(server), proxy.isPresent()), e);
                }
            }
            Interruption.sleep(pause.orElseThrow());
        }
    }

    private WebResponse exchange(HttpClient client, HttpRequest request, WebRequest call) throws ExecutionException {
        Future<HttpResponse<byte[]>> answer = start(client, request, call);
        try {
            return new WebResponse(
                    call.url,
                    call.timeout.isZero()
                            ? answer.get()
                            : answer.get(Deadline.after(call.timeout).nanosLeft(), TimeUnit.NANOSECONDS));
        } catch (TimeoutException e) {
            throw failure(
                    call,
                    "context deadline exceeded: no whole answer within " + call.timeout.toMillis() / 1000.0 + " s",
                    e);
        } catch (InterruptedException e) {
            throw Interruption.raise();
        } catch (CancellationException e) {
            throw new ExecutionException(e);
        } finally {
            answer.cancel(true);
            underWay.removeIf(Future::isDone);
        }
    }

    private synchronized Future<HttpResponse<byte[]>> start(HttpClient client, HttpRequest request, WebRequest call) {
        requireOpen();
        Future<HttpResponse<byte[]>> answer = client.sendAsync(request, head -> new LimitedBody(call, head, progress));
        underWay.add(answer);
        return answer;
    }

    private void requireOpen() {
        if (closed) {
            throw new IllegalStateException("this Repositories is closed");
        }
    }

    private static HttpRequest request(WebRequest call, URI url, boolean isAuthorized, Optional<Address> proxy) {
        List<Header> headers = new ArrayList<>(call.headers);
        headers.add(UserAgent.header());
        if (isAuthorized && call.authorization != null) {
            headers.add(call.authorization);
        }
        // The JDK moves this header to the request that opens a tunnel, so the server never sees it.
        proxy.flatMap(address -> address.loginAs("Proxy-Authorization")).ifPresent(headers::add);
        // A proxy would be sent the whole URL, login and all.
        HttpRequest.Builder request =
                HttpRequest.newBuilder(URI.create(url.toString().replaceFirst("(?<=^https?://)[^/?#]*@", "")));
        headers.forEach(header -> request.header(header.name(), header.value()));
        return (call.method.equals("GET")
                        ? request
                        : request.method(call.method, HttpRequest.BodyPublishers.ofByteArray(call.body)))
                .build();
    }

    private synchronized HttpClient client(Route route) {
        requireOpen();
        return clients.computeIfAbsent(route, key -> {
                    ClientThreads threads = new ClientThreads();
                    return new Client(
                            HttpClient.newBuilder()
                                    .version(HttpClient.Version.HTTP_1_1)
                                    .sslContext(route.tls().context(environment))
                                    .proxy(Proxies.selector(route.proxy()))
                                    .connectTimeout(CONNECT_TIMEOUT)
                                    .executor(threads)
                                    .build(),
                            threads);
                })
                .http();
    }

    /** Go's shape, as in {@code Get "https://host/index.yaml": reason}. */
    private static OperationFailure failure(WebRequest call, String reason, @Nullable Throwable cause) {
        return new OperationFailure(
                call.method.charAt(0) + call.method.substring(1).toLowerCase(Locale.ROOT) + " \"" + Urls.shown(call.url)
                        + "\": " + reason,
                cause);
    }

    @Override
    public synchronized void close() {
        closed = true;
        // A client whose threads have stopped never answers those who wait for it.
        underWay.forEach(answer -> answer.cancel(true));
        clients.values().forEach(client -> client.threads().stop());
    }

    private static Duration backoff(int earlierRetries) {
        return FIRST_PAUSE.multipliedBy(1L << earlierRetries);
    }

    /** The pause before a retry. Empty if the answer is final, or if the server asks for too long a pause. */
    private static Optional<Duration> pauseAfter(WebResponse reply, int earlierRetries) {
        String asked = reply.header("Retry-After");
        Duration pause =
                asked.matches("\\d{1,9}") ? Duration.ofSeconds(Long.parseLong(asked)) : backoff(earlierRetries);
        return Optional.of(pause)
                .filter(time -> TRANSIENT.contains(reply.status()) && time.toSeconds() <= LONGEST_PAUSE_SECONDS);
    }
}
