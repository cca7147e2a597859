package dev.pintle.support.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.pintle.support.internal.process.Environment;
import dev.pintle.support.internal.tls.ServerTrust;
import dev.pintle.support.internal.tls.Tls;
import dev.pintle.testbed.loopback.Identity;
import dev.pintle.testbed.loopback.LoopbackServer;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Timeout;

/** Gives each test a client, a plain server and one with TLS. */
@Timeout(120)
abstract class WithAClient {
    static final Duration LONG = Duration.ofMinutes(5);

    @AutoClose
    final HttpClient client = new HttpClient();

    @AutoClose
    final LoopbackServer plain = LoopbackServer.plain();

    @AutoClose
    final LoopbackServer secure = LoopbackServer.secure(
            Identity.AUTHORITY.issue("CN=server", "names=127.0.0.1,0::1,api,api.example.test,xn--bcher-kva.test"));

    private final Tls tls = new Tls(
            ServerTrust.of(Identity.AUTHORITY.certificatePem(), new Environment(Map.of(), Path.of(""))), "", null);

    LoopbackServer server(String scheme) {
        return scheme.equals("https") ? secure : plain;
    }

    HttpRequest.Route route(String scheme) {
        return route(scheme + "://" + server(scheme).address(), "");
    }

    /** The proxy's URL may be empty. */
    HttpRequest.Route route(String url, String proxy) {
        return new HttpRequest.Route(
                Address.parse(url, "server"),
                proxy.isEmpty() ? Optional.empty() : Optional.of(Address.parseProxy(proxy, "proxy")),
                tls);
    }

    static HttpRequest request(String method, HttpRequest.Route route, int bodySize, Header... headers) {
        return new HttpRequest(method, route, "/a?b", List.of(headers), new byte[bodySize], LONG, Duration.ZERO);
    }

    String get(HttpRequest.Route route, Header... headers) throws IOException {
        return fetch(request("GET", route, 0, headers));
    }

    /** The status and the body. */
    String fetch(HttpRequest request) throws IOException {
        try (HttpResponse response = client.send(request)) {
            return response.status() + " " + new String(response.body().readAllBytes(), UTF_8);
        }
    }

    /** The kind and the message. */
    String failureOf(HttpRequest request) {
        Throwable failure = catchThrowable(() -> fetch(request));
        assertThat(failure).isInstanceOf(NetworkFailure.class);
        return NetworkFailure.kindOf(failure) + " " + failure.getMessage();
    }
}
