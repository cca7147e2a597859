package dev.pintle.support.internal.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pintle.testbed.loopback.Identity;
import dev.pintle.testbed.loopback.LoopbackServer;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Requests through each kind of proxy. The proxies lead every name to this test's servers, so none is resolved. */
class ProxiedRequestsTest extends WithAClient {
    @AutoClose
    private final LoopbackServer plainProxy = LoopbackServer.plain();

    @AutoClose
    private final LoopbackServer secureProxy = LoopbackServer.secure(Identity.SERVER);

    /** The login and the destination of each request to a proxy. */
    private final List<String> seen = new CopyOnWriteArrayList<>();

    static Stream<Arguments> kindsAndLogins() {
        Map<String, String> logins = Map.of(
                "", "",
                "me@", "me:",
                "me@corp:p@s:s/w#o?r d%@", "me@corp:p@s:s/w#o?r d%",
                "zoë:пароль+$1@", "zoë:пароль+$1",
                "corp%5Cme:%40%3a%25%C3%A9%zz@", "corp\\me:@:%é%zz");
        return Stream.of("http", "https", "socks5")
                .flatMap(kind -> Stream.of("http", "https")
                        .flatMap(scheme -> logins.entrySet().stream()
                                .map(login -> Arguments.of(kind, scheme, login.getKey(), login.getValue()))));
    }

    @ParameterizedTest
    @MethodSource("kindsAndLogins")
    void theProxyGetsItsLoginAndTheServerDoesNot(String kind, String scheme, String written, String received)
            throws IOException {
        HttpRequest.Route route = route(
                scheme + "://api.example.test:81",
                kind + "://" + written + proxy(kind, scheme).address() + "/");
        assertThat(get(route)).isEqualTo("200 ok");
        assertThat(fetch(request("PUT", route, 100_000))).isEqualTo("200 ok");
        assertThat(seen).containsOnly(received + " to api.example.test:81");
        assertThat(plainProxy.connectionCount() + secureProxy.connectionCount()).isOne();
        if (route.forwardingProxy().isEmpty()) {
            assertThat(server(scheme).calls.get(0).line()).isEqualTo("GET /a?b");
            assertThat(server(scheme).calls.get(0).headers()).containsExactly("Host: api.example.test:81");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            api:8443            | api:8443                | api:8443            | api
            api.example.test.   | api.example.test.:443   | api.example.test.   | api.example.test
            Bücher.test         | xn--bcher-kva.test:443  | xn--bcher-kva.test  | xn--bcher-kva.test
            127.0.0.1:81        | 127.0.0.1:81            | 127.0.0.1:81        | ''
            [::1]:81            | [::1]:81                | [::1]:81            | ''
            """)
    void aHostIsNamedToTheProxyInTheHeaderAndInTheHandshake(
            String written, String destination, String host, String serverName) throws IOException {
        for (String kind : List.of("http", "socks5h")) {
            assertThat(get(route(
                            "https://" + written,
                            kind + "://" + proxy(kind, "https").address())))
                    .isEqualTo("200 ok");
            assertThat(secure.lastCall().header("Host")).containsExactly(host);
            assertThat(secure.lastCall().askedFor()).isEqualTo(serverName);
        }
        assertThat(seen).containsExactly(" to " + destination, " to " + destination);
    }

    /** The JDK's server refuses a handshake that asks for such a name, so the greeting is read as it is. */
    @Test
    void aNameWithAnUnderscoreIsSentAsItIs() throws IOException {
        String socks = "socks5://" + proxy("socks5", "http").address();
        assertThat(get(route("http://my_api.test", socks))).isEqualTo("200 ok");
        assertThat(plain.lastCall().header("Host")).containsExactly("my_api.test");
        plain.serveWith(socket -> {
            DataInputStream in = new DataInputStream(socket.getInputStream());
            in.skipNBytes(3);
            seen.add(new String(in.readNBytes(in.readUnsignedShort()), ISO_8859_1));
        });
        failureOf(request("GET", route("https://my_api.test", socks), 0));
        assertThat(seen)
                .hasSize(3)
                .startsWith(" to my_api.test:80", " to my_api.test:443")
                .last()
                .asString()
                .contains("my_api.test");
    }

    /** A SOCKS proxy's answers are in hex. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            https | http://             | 407          | FINAL proxyconnect tcp: Proxy Authentication Required: put a user
            https | http://me:secret@   | 407          | FINAL proxyconnect tcp: Proxy Authentication Required: PROXY refused the user
            http  | http://me:secret@   | 407          | FINAL Proxy Authentication Required: PROXY refused the user
            https | http://me:secret@   | 403          | FINAL proxyconnect tcp: the proxy PROXY refused the tunnel with status 403
            https | http://me:secret@   | 502          | NOT_CONNECTED proxyconnect tcp: the proxy PROXY refused the tunnel with status 502
            https | https://me:secret@  | 400          | FINAL proxyconnect tcp: http: server gave HTTP response to HTTPS client
            http  | socks5://           | 05ff         | FINAL socks connect tcp: Proxy Authentication Required: put a user
            http  | socks5://me:secret@ | 05020101     | FINAL socks connect tcp: Proxy Authentication Required: PROXY refused the user
            http  | socks5://me:secret@ | 050201000502 | FINAL socks connect tcp: the proxy PROXY cannot reach a.test:80: connection not allowed
            http  | socks5://           | 05000505     | NOT_CONNECTED socks connect tcp: the proxy PROXY cannot reach a.test:80: connection refused
            http  | socks5://           | 05000509     | NOT_CONNECTED socks connect tcp: the proxy PROXY cannot reach a.test:80: reply 9
            http  | socks5://me:secret@ | 400          | FINAL socks connect tcp: PROXY does not speak SOCKS 5
            http  | socks5://me:secret@ | 05           | BROKEN socks connect tcp: EOF
            """)
    void aRefusalIsExplainedWithoutThePassword(String scheme, String proxy, String answer, String failure) {
        plainProxy.serveWith(socket -> {
            socket.getOutputStream()
                    .write(
                            answer.length() == 3
                                    ? ("HTTP/1.1 " + answer + " secret\r\n\r\n").getBytes(UTF_8)
                                    : HexFormat.of().parseHex(answer));
            socket.shutdownOutput();
            socket.getInputStream().readAllBytes();
        });
        HttpRequest request = request("GET", route(scheme + "://a.test", proxy + plainProxy.address()), 0);
        assertThat(failureOf(request))
                .startsWith(failure.replace("PROXY", plainProxy.address()))
                .doesNotContain("secret");
        assertThat(request + " " + request.route()).doesNotContain("secret");
        plainProxy.awaitHangUps();
    }

    @Test
    void anUntrustedProxyIsNotShownThePassword() throws IOException {
        try (LoopbackServer proxy = LoopbackServer.secure(Identity.selfSigned("CN=proxy", "names=127.0.0.1"))) {
            assertThat(failureOf(request("GET", route("http://a.test", "https://me:secret@" + proxy.address()), 0)))
                    .isEqualTo(
                            "FINAL proxyconnect tcp: tls: failed to verify certificate: x509: certificate signed by unknown authority");
            assertThat(proxy.calls).isEmpty();
        }
    }

    private LoopbackServer proxy(String kind, String scheme) {
        LoopbackServer proxy = kind.equals("https") ? secureProxy : plainProxy;
        if (kind.startsWith("socks")) {
            proxy.serveWith(socket -> serveSocks(socket, server(scheme)));
            return proxy;
        }
        proxy.answerWith(call -> {
            String login = String.join("", call.header("Proxy-Authorization")).replace("Basic ", "");
            seen.add(new String(Base64.getDecoder().decode(login), UTF_8) + " to "
                    + call.line()
                            .replaceFirst(scheme.equals("https") ? "CONNECT (.*)" : "\\w+ http://(.*)/a\\?b", "$1"));
            if (scheme.equals("https")) {
                call.write("HTTP/1.1 200 OK\r\n\r\n");
                LoopbackServer.relay(call.socket(), secure.port(), () -> true);
            } else {
                call.reply(200, "ok");
            }
        });
        return proxy;
    }

    private void serveSocks(Socket socket, LoopbackServer server) throws IOException {
        DataInputStream in = new DataInputStream(socket.getInputStream());
        OutputStream out = socket.getOutputStream();
        in.skipNBytes(1);
        boolean hasLogin = counted(in).contains("\2");
        out.write(new byte[] {5, (byte) (hasLogin ? 2 : 0)});
        String login = "";
        if (hasLogin) {
            in.skipNBytes(1);
            login = counted(in) + ":" + counted(in);
            out.write(new byte[] {1, 0});
        }
        int type = in.readInt() & 0xFF;
        String host = type == 3
                ? counted(in)
                : InetAddress.getByAddress(in.readNBytes(type == 1 ? 4 : 16)).getHostAddress();
        seen.add(login + " to " + host.replace("0:0:0:0:0:0:0:1", "[::1]") + ":" + in.readUnsignedShort());
        // The bound address is of the type that was asked for, so that each type is read.
        out.write(new byte[] {5, 0, 0, (byte) type});
        out.write(new byte[(type == 3 ? 1 : type == 1 ? 4 : 16) + 2]);
        LoopbackServer.relay(socket, server.port(), () -> true);
    }

    private static String counted(DataInputStream in) throws IOException {
        return new String(in.readNBytes(in.readUnsignedByte()), UTF_8);
    }
}
