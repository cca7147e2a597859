package dev.pintle.release.internal.connect;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pintle.release.internal.transport.Transport;
import dev.pintle.support.internal.http.Address;
import dev.pintle.support.internal.http.Proxies;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProxiesTest extends AtAWorkstation {
    private static final String FAR = "server: 'https://api.example.test', certificate-authority: ca.pem";

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            https://a.test      | HTTPS_PROXY=p:1 https_proxy=q:2 | http://p:1
            https://a.test      | https_proxy=http://q:2          | http://q:2
            https://a.test      | HTTP_PROXY=p:1 ALL_PROXY=p:1    |
            http://a.test       | http_proxy=p:1 HTTPS_PROXY=q:2  | http://p:1
            https://a.test      | HTTPS_PROXY=p:1 no_proxy=a.test |
            https://localhost   | HTTPS_PROXY=p:1                 |
            https://127.0.0.2   | HTTPS_PROXY=socks5://p:1        |
            https://[::1]       | HTTPS_PROXY=p:1                 |
            """)
    void theVariablesAreReadAsGoReadsThem(String server, String variables, String proxy) {
        for (String variable : variables.split(" ", -1)) {
            desk.environment.put(variable.replaceAll("=.*", ""), variable.replaceAll(".*=", ""));
        }

        assertThat(chosen(server)).isEqualTo(proxy);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a.test             | *                  | true
            a.test             | x, A.test ,        | true
            b.a.test           | a.test             | true
            ba.test            | a.test             | false
            a.test             | .a.test            | false
            b.a.test           | .a.test            | true
            b.a.test           | *.a.test           | true
            a.test             | a.test:443         | true
            a.test:6443        | a.test:443         | false
            a.test             | ,                  | false
            192.0.2.7          | 192.0.2.7          | true
            192.0.2.7          | 2.7                | false
            192.0.2.7          | 192.0.2.0/29       | true
            192.0.2.8          | 192.0.2.0/29       | false
            192.0.2.7          | 192.0.2.0/99,a/b   | false
            [2001:db8::1]      | 2001:db8:0::1      | true
            [2001:db8::1]:6443 | [2001:db8::1]:6443 | true
            [2001:db8::1]      | 2001:db8::/32      | true
            [2001:db8::1]      | 0.0.0.0/0          | false
            """)
    void noProxyExemptsNamesAddressesAndBlocks(String host, String exemptions, boolean direct) {
        desk.environment.putAll(Map.of("HTTPS_PROXY", "p:1", "NO_PROXY", exemptions));

        assertThat(chosen("https://" + host)).isEqualTo(direct ? null : "http://p:1");
    }

    @Test
    void aTunnelHidesTheCredentialsFromTheProxy() throws Exception {
        try (LoopbackServer proxy = LoopbackServer.plain()) {
            proxy.tunnelTo(desk.server);
            desk.environment.put("HTTPS_PROXY", proxy.address());

            assertThat(desk.call(desk.connect(FAR, "token: secret")).header("Authorization"))
                    .containsExactly("Bearer secret");
            assertThat(proxy.lastCall().line()).isEqualTo("CONNECT api.example.test:443");
            assertThat(proxy.lastCall().headers().toString()).doesNotContain("secret");
        }
    }

    @Test
    void theClustersOwnProxyIgnoresNoProxyAndKeepsTheTlsName() throws Exception {
        try (LoopbackServer proxy = LoopbackServer.plain()) {
            proxy.tunnelTo(desk.server);
            desk.environment.put("NO_PROXY", "*");
            String cluster = FAR + ", proxy-url: 'http://" + proxy.address() + "'";

            LoopbackServer.Call call =
                    desk.call(desk.connect(cluster, "", "server=https://gateway.test name=api.example.test"));

            assertThat(proxy.lastCall().line()).isEqualTo("CONNECT gateway.test:443");
            assertThat(call.askedFor()).isEqualTo("api.example.test");
        }
    }

    @ParameterizedTest
    @CsvSource({
        "403, '', refused the tunnel with status 403",
        "407, '', Proxy Authentication Required: put a user",
        "407, me:secret@, Proxy Authentication Required"
    })
    void aRefusalIsExplained(int status, String login, String message) throws Exception {
        try (LoopbackServer proxy = LoopbackServer.plain()) {
            proxy.answerWith(call -> call.reply(status, "no"));
            Transport transport = desk.connect(FAR + ", proxy-url: 'http://" + login + proxy.address() + "'", "");

            assertThatThrownBy(() -> Workstation.fetch(transport))
                    .isInstanceOf(IOException.class)
                    .hasMessageContaining(message)
                    .hasMessageNotContaining("secret");
        }
    }

    @Test
    void anUnknownKindOfProxyIsRefusedRatherThanPassedBy() {
        assertThatThrownBy(() -> desk.connect(FAR + ", proxy-url: 'ftp://me:secret@ADDRESS'", ""))
                .hasMessageContaining("unsupported scheme \"ftp\"")
                .hasMessageNotContaining("secret");
    }

    private String chosen(String server) {
        return Proxies.choose(
                        Address.parse(server, ""),
                        "",
                        desk.connector("").process().environment())
                .map(Address::toString)
                .orElse(null);
    }
}
