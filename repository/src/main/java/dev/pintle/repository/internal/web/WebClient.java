package dev.pintle.repository.internal.web;

import dev.pintle.support.internal.concurrent.Interruption;
import dev.pintle.support.internal.http.Address;
import dev.pintle.support.internal.http.Header;
import dev.pintle.support.internal.http.HttpClient;
import dev.pintle.support.internal.http.HttpRequest;
import dev.pintle.support.internal.http.HttpResponse;
import dev.pintle.support.internal.http.NetworkFailure;
import dev.pintle.support.internal.http.Proxies;
import dev.pintle.support.internal.http.UserAgent;
import dev.pintle.support.internal.process.Environment;
import dev.pintle.support.internal.report.FailureKind;
import dev.pintle.support.internal.report.OperationFailure;
import dev.pintle.support.internal.tls.Tls;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Sends {@link WebRequest}s. Thread-safe; it keeps connections open until it is closed. */
public final class WebClient implements AutoCloseable {
    private static final int MOST_REDIRECTS = 10;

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

    private final Environment environment;
    private final Progress progress;
    private final HttpClient http = new HttpClient();
    private final Map<TlsFiles, Tls> tlsByFiles = new ConcurrentHashMap<>();
    private volatile boolean closed;

    public WebClient(Environment environment, Progress progress) {
        this.environment = environment;
        this.progress = progress;
    }

    /** Returns the last answer, whatever its status, and fails if there was none. */
    public WebResponse send(WebRequest call) {
        if (closed) {
            throw new IllegalStateException("this Repositories is closed");
        }
        URI url = call.url;
        boolean isAuthorized = true;
        for (int redirects = 0; redirects <= MOST_REDIRECTS; redirects++) {
            WebResponse reply = sendWithRetries(call, url, isAuthorized);
            Optional<String> location = reply.redirect(call.method);
            if (location.isEmpty()) {
                return reply;
            }
            url = Urls.follow(url, location.get());

            isAuthorized &=
                    Urls.isSameOrigin(call.url, url) || (call.authorizesOtherPorts && Urls.isSameHost(call.url, url));
            if (!isAuthorized && call.method.equals("POST") && call.body.length > 0) {
                throw failure(
                        call,
                        "refusing to follow a redirect that would take credentials to "
                                + Urls.address(url).host(),
                        null);
            }
        }
        throw failure(call, "stopped after " + MOST_REDIRECTS + " redirects", null);
    }

    private WebResponse sendWithRetries(WebRequest call, URI url, boolean isAuthorized) {
        HttpRequest request = request(call, url, isAuthorized);
        for (int retries = 0; ; retries++) {
            Optional<Duration> pause = Optional.of(backoff(retries));
            try (HttpResponse response = http.send(request)) {
                WebResponse reply =
                        new WebResponse(call.url, url, response, LimitedBody.read(call, response, progress));
                pause = pauseAfter(reply, retries);
                if (pause.isEmpty() || retries == MOST_RETRIES) {
                    return reply;
                }
            } catch (IOException e) {
                Interruption.check();
                if (closed) {
                    throw failure(call, "the client was closed before the answer came", e);
                } else if (NetworkFailure.kindOf(e) != NetworkFailure.Kind.BROKEN || retries == MOST_RETRIES) {
                    throw failure(call, String.valueOf(e.getMessage()), e);
                }
            } catch (OperationFailure e) {
                throw failure(call, e.getMessage(), e);
            }
            Interruption.sleep(pause.orElseThrow());
        }
    }

    private HttpRequest request(WebRequest call, URI url, boolean isAuthorized) {
        List<Header> headers = new ArrayList<>(call.headers);
        headers.add(UserAgent.header());
        // A redirect may bring a login of its own.
        Optional.ofNullable(call.authorization)
                .filter(header -> isAuthorized)
                .or(() -> Urls.address(url).loginAs("Authorization"))
                .ifPresent(headers::add);
        Address server = Urls.address(url).withoutLogin();
        Optional<Address> proxy = Proxies.choose(server, "", environment);
        // As in Helm, the TLS files need not exist if no TLS is spoken.
        TlsFiles files = server.isSecure() || proxy.filter(Address::isSecure).isPresent() ? call.tls : TlsFiles.NONE;
        Tls tls = tlsByFiles.computeIfAbsent(files, chosen -> chosen.load(environment));
        return new HttpRequest(
                call.method,
                new HttpRequest.Route(server, proxy, tls),
                HttpRequest.targetOf(url),
                headers,
                call.body,
                call.silence,
                call.timeout);
    }

    /** Go's shape, as in {@code Get "https://host/index.yaml": reason}. */
    private static OperationFailure failure(WebRequest call, String reason, @Nullable Throwable cause) {
        return new RequestFailure(
                FailureKind.OTHER,
                call.url,
                call.method.charAt(0) + call.method.substring(1).toLowerCase(Locale.ROOT) + " \"" + Urls.shown(call.url)
                        + "\": " + reason,
                cause);
    }

    @Override
    public void close() {
        closed = true;
        http.close();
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
