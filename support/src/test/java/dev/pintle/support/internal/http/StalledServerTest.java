package dev.pintle.support.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pintle.testbed.loopback.Background;
import dev.pintle.testbed.loopback.LoopbackServer;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Each step of a request ends in each of four ways, and leaves no socket and no thread. */
class StalledServerTest extends WithAClient {
    private static final Duration SHORT = Duration.ofMillis(500);

    /** Where the server falls silent, and what that is called. */
    enum Step {
        HANDSHAKE("NOT_CONNECTED net/http: TLS handshake timeout"),
        TUNNEL("NOT_CONNECTED proxyconnect tcp: i/o timeout"),
        SOCKS("NOT_CONNECTED socks connect tcp: i/o timeout"),
        UPLOAD("SILENT timeout sending the request"),
        REPLY_TO_UPLOAD("SILENT timeout awaiting response headers"),
        REPLY("SILENT timeout awaiting response headers: the server was silent for 0.5 s"),
        BODY("SILENT timeout reading the response body: the server was silent for 0.5 s");

        private final String failure;

        Step(String failure) {
            this.failure = failure;
        }
    }

    private final CountDownLatch stalled = new CountDownLatch(1);
    private final CountDownLatch ended = new CountDownLatch(1);

    @AfterEach
    void noSocketIsLeft() {
        ended.countDown();
        plain.awaitHangUps();
    }

    @AfterAll
    static void noThreadIsLeft() {
        Background.await(
                "the client's threads to end",
                () -> Thread.getAllStackTraces().keySet().stream()
                        .noneMatch(thread -> thread.getName().matches("pintle-(timeout|upload|lookup)")));
    }

    @ParameterizedTest
    @EnumSource
    void silenceEndsIt(Step step) {
        assertThat(failureOf(stallAt(step, SHORT, Duration.ZERO))).startsWith(step.failure);
    }

    @ParameterizedTest
    @EnumSource
    void theWholeTimeoutEndsIt(Step step) {
        assertThat(failureOf(stallAt(step, LONG, SHORT)))
                .isEqualTo("FINAL context deadline exceeded: no whole answer within 0.5 s");
    }

    @ParameterizedTest
    @EnumSource
    void anInterruptEndsIt(Step step) throws Exception {
        Background.Task<Boolean> request = Background.start(() -> {
            assertThatThrownBy(() -> fetch(stallAt(step, LONG, LONG))).isInstanceOf(InterruptedIOException.class);
            return Thread.currentThread().isInterrupted();
        });
        stalled.await();
        request.waiting().thread().interrupt();
        assertThat(request.result()).as("still interrupted").isTrue();
    }

    @ParameterizedTest
    @EnumSource
    void closingTheClientEndsIt(Step step) throws Exception {
        Background.Task<String> request = Background.start(() -> failureOf(stallAt(step, LONG, LONG)));
        stalled.await();
        request.waiting();
        client.close();
        assertThat(request.result()).isEqualTo("FINAL the connection was closed on this side");
    }

    @Test
    void aBodyThatTricklesOutlastsTheSilenceButNotTheWholeTimeout() {
        plain.answerWith(call -> {
            call.startStream("x");
            while (true) {
                Background.pause();
                call.chunk("x");
            }
        });
        assertThat(failureOf(new HttpRequest(
                        "GET", route("http"), "/", List.of(), new byte[0], SHORT, SHORT.multipliedBy(2))))
                .startsWith("FINAL context deadline exceeded");
    }

    @Test
    void aSlowUploadOutlastsTheSilence() throws IOException {
        plain.serveWith(socket -> {
            LoopbackServer.readHead(socket.getInputStream());
            for (int i = 0; i < 24; i++) {
                Thread.sleep(100);
                socket.getInputStream().skipNBytes(1 << 20);
            }
            socket.getOutputStream().write("HTTP/1.1 204 X\r\n\r\n".getBytes(UTF_8));
        });
        assertThat(fetch(new HttpRequest("PUT", route("http"), "/", List.of(), new byte[24 << 20], SHORT, LONG)))
                .isEqualTo("204 ");
    }

    private HttpRequest stallAt(Step step, Duration silence, Duration timeout) {
        plain.serveWith(socket -> {
            socket.getInputStream().readNBytes(1);
            if (step == Step.BODY) {
                socket.getOutputStream().write("HTTP/1.1 200 OK\r\nContent-Length: 2\r\n\r\nx".getBytes(UTF_8));
            }
            stalled.countDown();
            if (step == Step.UPLOAD) {
                ended.await();
            }
            socket.getInputStream().transferTo(OutputStream.nullOutputStream());
        });
        HttpRequest.Route route =
                switch (step) {
                    case HANDSHAKE -> route("https://" + plain.address(), "");
                    case TUNNEL -> route("https://api.example.test", plain.address());
                    case SOCKS -> route("https://api.example.test", "socks5://" + plain.address());
                    default -> route("http");
                };
        int size = step == Step.UPLOAD ? 24 << 20 : step == Step.REPLY_TO_UPLOAD ? 20_000 : 0;
        return new HttpRequest("PUT", route, "/", List.of(), new byte[size], silence, timeout);
    }
}
