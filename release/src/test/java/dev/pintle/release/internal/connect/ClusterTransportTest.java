package dev.pintle.release.internal.connect;

import static dev.pintle.release.internal.connect.Workstation.TRUSTED;
import static dev.pintle.release.internal.connect.Workstation.fetch;
import static dev.pintle.release.internal.connect.Workstation.get;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pintle.release.internal.transport.Request;
import dev.pintle.release.internal.transport.Transport;
import dev.pintle.support.internal.http.HttpResponse;
import dev.pintle.testbed.loopback.Background;
import dev.pintle.testbed.loopback.Identity;
import dev.pintle.testbed.loopback.LoopbackServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ClusterTransportTest extends AtAWorkstation {
    private Transport transport;

    @BeforeEach
    void connect() throws IOException {
        transport = desk.connect(TRUSTED, "token: t", "server=https://ADDRESS/prefix/");
    }

    @ParameterizedTest
    @ValueSource(strings = {"POST", "PUT", "PATCH", "DELETE"})
    void aRequestArrivesAsItWasWritten(String method) throws Exception {
        Request.Body body = new Request.Body("application/apply-patch+yaml", "é: 😀");

        try (HttpResponse response =
                transport.send(new Request(method, "/a%2Fb?c=d%20e", "a/b;v=1", body, Duration.ofMinutes(1)))) {
            assertThat(response.header("content-length")).containsExactly("2");
        }

        LoopbackServer.Call call = desk.server.lastCall();
        assertThat(call.line()).isEqualTo(method + " /prefix/a%2Fb?c=d%20e");
        assertThat(call.body()).isEqualTo(body.text());
        assertThat(call.header("Content-Type")).containsExactly(body.contentType());
        assertThat(call.header("Accept")).containsExactly("a/b;v=1");
        assertThat(call.header("User-Agent")).singleElement().asString().startsWith("Helm/4.2.0 Pintle/");
    }

    @ParameterizedTest
    @ValueSource(ints = {401, 429, 500, 503})
    void noAnswerIsRetried(int status) throws Exception {
        desk.server.answerWith(call -> call.write(
                "HTTP/1.1 " + status + " X\r\nRetry-After: 0\r\nLocation: /other\r\nContent-Length: 0\r\n\r\n"));

        assertThat(fetch(transport)).isEqualTo(status + " ");
        assertThat(desk.server.calls).hasSize(1);
    }

    @ParameterizedTest
    @CsvSource({"false, gzip", "true, ''"})
    void gzipIsAskedForUnlessTheKubeconfigDisablesIt(boolean isDisabled, String asked) throws Exception {
        LoopbackServer.Call call = desk.call(desk.connect(TRUSTED + ", disable-compression: " + isDisabled, ""));
        assertThat(String.join(",", call.header("Accept-Encoding"))).isEqualTo(asked);
    }

    @Test
    void aWriteThatLosesItsConnectionIsNotSentAgain() {
        desk.server.answerWith(call -> call.socket().close());

        assertThatThrownBy(() -> transport.send(
                        new Request("POST", "/a", "*/*", new Request.Body("a/b", "{}"), Duration.ofMinutes(1))))
                .hasMessageEndingWith("/prefix/a\": EOF: the server closed the connection without a whole answer");
        assertThat(desk.server.calls).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {".other.test/", "/a b"})
    void aMalformedTargetIsNotSent(String target) {
        assertThatThrownBy(() -> transport.send(get(target)))
                .isInstanceOf(IOException.class)
                .hasMessageContaining("invalid request path");
    }

    @Test
    void largeBodiesArriveWholeOverReusedConnections() throws Exception {
        String large = "0123456789".repeat(50_000);
        desk.server.answerWith(call -> call.reply(200, large));

        for (int i = 0; i < 20; i++) {
            assertThat(fetch(transport)).isEqualTo("200 " + large);
        }
        assertThat(desk.server.connectionCount()).isLessThan(10);
    }

    @Test
    void aBodyArrivesAsItIsSent() throws Exception {
        try (HttpResponse watch = watch()) {
            desk.server.lastCall().chunk("second");
            assertThat(watch.body().readNBytes(6)).asString(UTF_8).isEqualTo("second");
            desk.server.lastCall().chunk("");
            assertThat(watch.body().read()).isEqualTo(-1);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void closingEndsAWaitingReadAndItsConnection(boolean wholeTransport) throws Exception {
        HttpResponse watch = watch();
        Background.Task<Integer> read =
                Background.<Integer>start(watch.body()::read).waiting();

        AutoCloseable closed = wholeTransport ? transport : watch;
        closed.close();

        assertThatThrownBy(read::result)
                .cause()
                .isInstanceOf(IOException.class)
                .hasMessage("the connection was closed on this side");
        desk.server.awaitHangUps();
    }

    @Test
    void closingEndsIdleConnectionsAndRefusesMoreRequests() throws Exception {
        fetch(transport);

        transport.close();

        desk.server.awaitHangUps();
        assertThatThrownBy(() -> fetch(transport))
                .isInstanceOf(IOException.class)
                .hasMessageContaining("closed on this side");
    }

    @Test
    void aRequestToASilentServerHeedsAnInterrupt() throws Exception {
        Background.Task<String> request = unanswered();

        request.thread().interrupt();

        assertThatThrownBy(request::result).hasCauseInstanceOf(InterruptedException.class);
        desk.server.awaitHangUps();
    }

    @Test
    void aRequestToASilentServerTimesOut() {
        desk.server.answerWith(call -> {});
        Request hasty = Workstation.get("/version").withSilence(Duration.ofSeconds(1));

        assertThatThrownBy(() -> transport.send(hasty)).hasMessageContaining("timeout");
    }

    @Test
    void aRedirectIsFollowedOnlyOnTheServerItself() throws Exception {
        String redirect = "HTTP/1.1 307 Moved\r\nContent-Length: 0\r\nLocation: ";
        desk.server.answerWith(call ->
                call.write(call.line().equals("GET /moved") ? "HTTP/1.1 204 OK\r\n\r\n" : redirect + "/moved\r\n\r\n"));
        assertThat(fetch(transport)).isEqualTo("204 ");
        assertThat(desk.server.lastCall().header("Authorization")).containsExactly("Bearer t");

        try (LoopbackServer other = LoopbackServer.secure(Identity.SERVER)) {
            desk.server.answerWith(call -> call.write(redirect + "https://" + other.address() + "/\r\n\r\n"));
            assertThatThrownBy(() -> fetch(transport)).hasMessageContaining("redirects to https://" + other.address());
            assertThat(other.connectionCount()).isZero();
        }
    }

    @Test
    void dozensOfWatchesLeaveRoomForOtherRequests() throws Exception {
        List<HttpResponse> watches = new ArrayList<>();
        for (int i = 0; i < 40; i++) {
            watches.add(watch());
        }
        desk.server.answerWith(call -> call.reply(200, "ok"));

        List<Background.Task<String>> requests = Stream.generate(() -> Background.start(this::abandonThenFetch))
                .limit(32)
                .toList();

        for (Background.Task<String> request : requests) {
            assertThat(request.result()).isEqualTo("200 ok");
        }
        desk.server.calls.get(0).chunk("x");
        assertThat(watches.get(0).body().read()).isEqualTo('x');
    }

    @Test
    void aRefusedConnectionIsNamed() throws Exception {
        // A socket that is bound but does not listen keeps the port ours.
        try (Socket reserved = new Socket()) {
            reserved.bind(new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), 0));
            String address = "127.0.0.1:" + reserved.getLocalPort();
            Transport refused = desk.connect("server=https://" + address);

            assertThatThrownBy(() -> fetch(refused))
                    .hasMessage(
                            "Get \"https://%s/version\": dial tcp %s: connect: connection refused", address, address);
        }
    }

    /** A response that is closed unread must not harm the request that gets its connection next. */
    private String abandonThenFetch() throws IOException, InterruptedException {
        Request post = new Request("POST", "/a", "*/*", new Request.Body("a/b", "{}"), Duration.ofMinutes(1));
        for (int i = 0; i < 5; i++) {
            transport.send(post).close();
        }
        return fetch(transport);
    }

    private HttpResponse watch() throws IOException, InterruptedException {
        desk.server.answerWith(call -> call.startStream("first"));
        HttpResponse watch = transport.send(get("/pods?watch=true"));
        assertThat(watch.body().readNBytes(5)).asString(UTF_8).isEqualTo("first");
        return watch;
    }

    private Background.Task<String> unanswered() throws InterruptedException {
        CountDownLatch arrived = new CountDownLatch(1);
        desk.server.answerWith(call -> arrived.countDown());
        Background.Task<String> request = Background.start(() -> fetch(transport));
        arrived.await();
        return request;
    }
}
