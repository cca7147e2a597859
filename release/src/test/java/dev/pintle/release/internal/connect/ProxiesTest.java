package dev.pintle.release.internal.connect;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pintle.testbed.loopback.LoopbackServer;
import org.junit.jupiter.api.Test;

class ProxiesTest extends AtAWorkstation {
    private static final String FAR = "server: 'https://api.example.test', certificate-authority: ca.pem";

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

    @Test
    void anUnknownKindOfProxyIsRefusedRatherThanPassedBy() {
        assertThatThrownBy(() -> desk.connect(FAR + ", proxy-url: 'ftp://me:secret@ADDRESS'", ""))
                .hasMessageContaining("unsupported scheme \"ftp\"")
                .hasMessageNotContaining("secret");
    }
}
