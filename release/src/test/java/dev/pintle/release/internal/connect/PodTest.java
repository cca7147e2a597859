package dev.pintle.release.internal.connect;

import static dev.pintle.release.internal.connect.Workstation.TRUSTED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pintle.testbed.loopback.Identity;
import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PodTest extends AtAWorkstation {
    @BeforeEach
    void mountTheAccount() throws Exception {
        desk.write("account/token", "pod");
        desk.write("account/namespace", "mounted\n");
        desk.write("account/ca.crt", Identity.AUTHORITY.certificatePem());
        desk.environment.put("KUBERNETES_SERVICE_HOST", "127.0.0.1");
        desk.environment.put("KUBERNETES_SERVICE_PORT", String.valueOf(desk.server.port()));
    }

    @ParameterizedTest
    @CsvSource({
        "'', Bearer pod",
        "as=bob, Bearer pod",
        "token=flag, Bearer flag",
        "server=https://ADDRESS ca=ca.pem, ''"
    })
    void theAccountServesUnlessAFlagReplacesIt(String flags, String sent) throws Exception {
        assertThat(String.join(",", desk.call(desk.connect(flags)).header("Authorization")))
                .isEqualTo(sent);
    }

    @Test
    void aKubeconfigComesFirst() throws Exception {
        assertThat(desk.call(desk.connect(TRUSTED, "")).header("Authorization")).isEmpty();
    }

    @Test
    void anIpv6HostGetsBrackets() {
        desk.environment.put("KUBERNETES_SERVICE_HOST", "::1");

        assertThat(desk.connect("").server()).isEqualTo("https://[::1]:" + desk.server.port());
    }

    @Test
    void theNamespaceIsTheContextsThenTheVariablesThenTheAccounts() throws IOException {
        assertThat(desk.connector("").namespace()).isEqualTo("mounted");
        desk.environment.put("POD_NAMESPACE", "variable");
        assertThat(desk.connector("").namespace()).isEqualTo("variable");
        desk.write("config", "contexts: [{name: x, context: {namespace: own}}]");
        assertThat(desk.connector("context=x").namespace()).isEqualTo("own");
    }

    @Test
    void variablesAloneDoNotMakeAPod() throws IOException {
        Files.delete(desk.folder.resolve("account/token"));

        assertThatThrownBy(() -> desk.connect("")).hasMessageStartingWith("no configuration has been provided");
        assertThat(desk.connector("").namespace()).isEqualTo("default");
    }
}
