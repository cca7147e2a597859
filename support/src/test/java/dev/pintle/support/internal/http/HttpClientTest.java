package dev.pintle.support.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.pintle.testbed.loopback.Background;
import dev.pintle.testbed.loopback.LoopbackServer;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.NetworkInterface;
import java.util.Arrays;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HttpClientTest extends WithAClient {
    private static final Header GZIP = new Header("Accept-Encoding", "gzip");

    @ParameterizedTest
    @CsvSource({"GET, 0, ''", "DELETE, 0, ''", "POST, 0, 0", "PUT, 5, 5", "PUT, 300000, 300000"})
    void onlyARequestThatMayHaveABodyHasALength(String method, int size, String length) throws IOException {
        assertThat(fetch(request(method, route("https"), size))).isEqualTo("200 ok");
        assertThat(String.join(",", secure.lastCall().header("Content-Length"))).isEqualTo(length);
        assertThat(secure.lastCall().body()).hasSize(size);
    }

    /** In an answer, a semicolon stands for a line's end. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            GET  | HTTP/1.1 200 OK;Content-Length: 2;;ok                              | 200 ok | 1
            GET  | HTTP/1.1 200 OK;Transfer-Encoding: chunked;;2;ok;0;Trailer: x;;    | 200 ok | 1
            GET  | HTTP/1.1 103 Early Hints;;HTTP/1.1 200 OK;Content-Length: 2;;ok    | 200 ok | 1
            GET  | HTTP/1.1 204 No Content;;                                          | '204 ' | 1
            HEAD | HTTP/1.1 200 OK;Content-Length: 2;;                                | '200 ' | 1
            GET  | HTTP/1.1 200 OK;Connection: close;Content-Length: 2;;ok            | 200 ok | 2
            GET  | HTTP/1.1 200 OK;Content-Length: 2;Content-Length: 2;;ok            | 200 ok | 1
            GET  | HTTP/1.1 200 OK;Content-Length: 2;;okHTTP/1.1 500 Stray;;          | 200 ok | 2
            GET  | HTTP/1.0 200 OK;Content-Length: 2;;ok                              | 200 ok | 2
            """)
    void aConnectionServesAgainIfTheAnswerAllowsIt(String method, String answer, String read, int connections)
            throws IOException {
        plain.answerWith(call -> call.write(answer.replace(";", "\r\n")));
        assertThat(fetch(request(method, route("http"), 0))).isEqualTo(read);
        assertThat(fetch(request(method, route("http"), 0))).isEqualTo(read);
        assertThat(plain.connectionCount()).isEqualTo(connections);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ''                                                | BROKEN EOF
            HTTP/1.1 200 OK;Content-Ty                        | BROKEN EOF
            HTTP/1.1 200 OK;Content-Length: 3;;ok             | BROKEN EOF
            HTTP/1.1 200 OK;Transfer-Encoding: chunked;;3;ok  | BROKEN EOF
            HTTP/1.1 200 OK;Transfer-Encoding: chunked;;2;ok; | BROKEN EOF
            HTTP/1.1 200 OK;Content-Length: x;;               | FINAL malformed HTTP response
            SSH-2.0-OpenSSH;                                  | FINAL malformed HTTP response
            """)
    void anAnswerThatIsNotWholeFails(String answer, String failure) {
        plain.answerWith(call -> {
            call.write(answer.replace(";", "\r\n"));
            call.socket().close();
        });
        assertThat(failureOf(request("GET", route("http"), 0))).startsWith(failure);
        assertThat(plain.calls).hasSize(1);
    }

    @Test
    void headersAreUtf8() throws IOException {
        plain.answerWith(call -> call.write("HTTP/1.1 204 OK\r\nWarning: café €\r\n\r\n"));
        try (HttpResponse response =
                client.send(request("GET", route("http"), 0, new Header("Impersonate-User", "É")))) {
            assertThat(response.header("Warning")).containsExactly("café €");
        }
        assertThat(plain.lastCall().header("Impersonate-User")).containsExactly("\u00C3\u0089");
    }

    @Test
    void tlsMayEndOnlyBetweenRecords() {
        byte[] records = {23, 3, 3, 0, 2, 9, 9, 23, 3, 3, 0, 0, 21, 3, 3, 0, 1, 9};
        assertThat(IntStream.rangeClosed(0, records.length)
                        .filter(end -> catchThrowable(new WatchedSocket.TlsRecords(
                                        new ByteArrayInputStream(records, 0, end))::readAllBytes)
                                == null))
                .containsExactly(0, 7, 12, 18);
    }

    @Test
    void aBodyWithNoLengthEndsAtCloseNotify() throws IOException {
        secure.answerWith(call -> {
            call.write("HTTP/1.0 200 OK\r\n\r\nall");
            call.socket().shutdownOutput();
            new CountDownLatch(1).await();
        });
        assertThat(get(route("https"))).isEqualTo("200 all");
    }

    @Test
    void aPlainServerIsNamedAsSuch() {
        plain.serveWith(socket -> {
            socket.getOutputStream().write("HTTP/1.1 400 Bad Request\r\n\r\n".getBytes(UTF_8));
            socket.getInputStream().readAllBytes();
        });
        assertThat(failureOf(request("GET", route("https://" + plain.address(), ""), 0)))
                .isEqualTo("FINAL http: server gave HTTP response to HTTPS client");
    }

    @ParameterizedTest
    @CsvSource({"http, false", "http, true", "https, false", "https, true"})
    void anAnswerThatComesBeforeTheEndOfAnUploadIsSeen(String scheme, boolean hangsUp) throws IOException {
        server(scheme).serveWith(socket -> {
            LoopbackServer.readHead(socket.getInputStream());
            // By then the client has filled the buffers, and its write waits.
            Thread.sleep(400);
            socket.getOutputStream().write("HTTP/1.1 413 X\r\nContent-Length: 5\r\n\r\nlarge".getBytes(UTF_8));
            // After a failed write the JDK's TLS reads no more, so with TLS the server lingers, as Go's does.
            Thread.sleep(!hangsUp ? LONG.toMillis() : scheme.equals("https") ? 500 : 0);
        });
        assertThat(fetch(request("PUT", route(scheme), 24 << 20))).isEqualTo("413 large");
        server(scheme).serveWith(socket -> {
            LoopbackServer.readHead(socket.getInputStream());
            socket.getOutputStream().write("HTTP/1.1 204 X\r\n\r\n".getBytes(UTF_8));
        });
        assertThat(get(route(scheme)))
                .as("the next request, which needs a new connection")
                .isEqualTo("204 ");
    }

    @ParameterizedTest
    @CsvSource({"http, GET", "http, POST", "https, GET", "https, POST"})
    void aConnectionThatTheServerHasClosedIsNotUsed(String scheme, String method) throws IOException {
        get(route(scheme));
        server(scheme).lastCall().socket().close();
        assertThat(fetch(request(method, route(scheme), 0))).isEqualTo("200 ok");
    }

    @ParameterizedTest
    @CsvSource({"GET, 3", "HEAD, 3", "POST, 2"})
    void onlyAReadIsSentAgainWhenAKeptConnectionClosesUnderIt(String method, int calls) throws IOException {
        get(route("http"));
        plain.answerWith(call -> call.socket().close());
        assertThat(failureOf(request(method, route("http"), 0))).startsWith("BROKEN EOF");
        assertThat(plain.calls).hasSize(calls);
    }

    @Test
    void aGzippedAnswerIsUnpackedWholeAndItsConnectionServesAgain() throws IOException {
        answerGzipped(gzip("one "), gzip("two"));
        assertThat(get(route("http"), GZIP)).isEqualTo("200 one two");
        try (HttpResponse unasked = client.send(request("GET", route("http"), 0))) {
            assertThat(unasked.header("Content-Encoding")).containsExactly("gzip");
            assertThat(unasked.body().readAllBytes()).startsWith(gzip("one "));
        }
        assertThat(plain.connectionCount()).isOne();
    }

    @ParameterizedTest
    @CsvSource({"0, 99, does not unpack", "-6, 99, does not unpack", "99, 14, EOF"})
    void aDamagedGzipFails(int changed, int kept, String failure) throws IOException {
        byte[] packed = gzip("some text");
        if (changed < packed.length) {
            packed[Math.floorMod(changed, packed.length)] ^= 1;
        }
        answerGzipped(Arrays.copyOf(packed, Math.min(kept, packed.length)));
        assertThat(failureOf(request("GET", route("http"), 0, GZIP))).contains(failure);
    }

    @Test
    void anIpv6AddressIsReached() throws IOException {
        InetAddress loopback = InetAddress.getAllByName("::1")[0];
        Assumptions.assumeTrue(NetworkInterface.getByInetAddress(loopback) != null, "this machine has no IPv6");
        try (LoopbackServer server = LoopbackServer.plain(loopback)) {
            assertThat(get(route("http://[::1]:" + server.port(), ""))).isEqualTo("200 ok");
            assertThat(server.lastCall().header("Host")).containsExactly("[::1]:" + server.port());
        }
    }

    /** Sends each part as a chunk, after a pause. */
    private void answerGzipped(byte[]... parts) {
        plain.answerWith(call -> {
            call.write("HTTP/1.1 200 OK\r\nContent-Encoding: gzip\r\nTransfer-Encoding: chunked\r\n\r\n");
            for (byte[] part : parts) {
                Background.pause();
                call.write(Integer.toHexString(part.length) + "\r\n");
                call.socket().getOutputStream().write(part);
                call.write("\r\n");
            }
            call.chunk("");
        });
    }

    private static byte[] gzip(String text) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(packed)) {
            out.write(text.getBytes(UTF_8));
        }
        return packed.toByteArray();
    }
}
