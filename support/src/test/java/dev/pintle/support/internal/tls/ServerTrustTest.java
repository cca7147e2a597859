package dev.pintle.support.internal.tls;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintle.support.internal.process.Environment;
import dev.pintle.support.internal.report.OperationFailure;
import dev.pintle.testbed.Workspace;
import dev.pintle.testbed.loopback.Identity;
import dev.pintle.testbed.loopback.LoopbackServer;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

@Timeout(120)
class ServerTrustTest {
    @AutoClose
    private final Workspace workspace = new Workspace();

    @ParameterizedTest
    @MethodSource("dev.pintle.support.internal.tls.CertificateChain#all")
    void aChainGetsTheVerdictThatHelmGivesIt(CertificateChain chain) throws IOException {
        try (LoopbackServer server = chain.serve()) {
            assertThat(outcome(server, chain.host(), chain.authorities()))
                    .as("%s", chain)
                    .containsPattern(chain.verdict().equals("accepted") ? "^accepted$" : "x509: ");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            names=a.test,127.0.0.2       | certificate is valid for a.test, 127.0.0.2, not b.test
            ''                           | certificate relies on legacy Common Name field
            names=b.test expired         | certificate has expired or is not yet valid: CN=b.test is valid from
            names=b.test purpose=client  | certificate specifies an incompatible key usage
            names=b.test signature=SHA1withECDSA | certificate signed by unknown authority: CN=b.test is signed with the insecure
            """)
    void aRefusalSaysWhy(String traits, String reason) throws IOException {
        try (LoopbackServer server = LoopbackServer.secure(Identity.AUTHORITY.issue("CN=b.test", traits))) {
            assertThat(outcome(server, "b.test", Identity.AUTHORITY.certificatePem()))
                    .startsWith("tls: failed to verify certificate: x509: " + reason);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "certs/ours.pem, none, accepted",
        "other.pem, certs, accepted",
        "missing.pem, none:certs, accepted",
        "certs/README, certs, accepted",
        "other.pem, none, signed by unknown authority"
    })
    void theVariablesNameTheSystemsAuthorities(String file, String folders, String outcome) throws IOException {
        workspace.write("certs/ours.pem", Identity.AUTHORITY.certificatePem());
        workspace.write("certs/README", "No certificate");
        workspace.write("certs/folder/empty.pem", "");
        workspace.write("other.pem", Identity.selfSigned("CN=other", "ca").certificatePem());
        workspace.set("SSL_CERT_FILE", file);
        workspace.set("SSL_CERT_DIR", folders.replace(':', File.pathSeparatorChar));
        try (LoopbackServer server = LoopbackServer.secure(Identity.SERVER)) {
            assertThat(outcome(server, "api.example.test", null)).endsWith(outcome);
            assertThat(outcome(server, "api.example.test", workspace.read("other.pem")))
                    .as("authorities that are given replace the system's")
                    .endsWith("signed by unknown authority");
        }
    }

    /** The JDK's server refuses a handshake that asks for such a name, so the table cannot have one. */
    @ParameterizedTest
    @CsvSource({"my_api.example.test, true", "*.example.test, true", "my-api.example.test, false"})
    void aNameWithAnUnderscoreIsMatchedLikeAnyOther(String pattern, boolean matches) {
        assertThat(CertificateRules.covers(pattern, "my_api.example.test")).isEqualTo(matches);
    }

    private String outcome(LoopbackServer server, String host, @Nullable String authorities) {
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), server.port())) {
            ServerTrust trust =
                    ServerTrust.of(authorities, new Environment(workspace.environment(), workspace.path("")));
            new Tls(trust, "", null).handshake(socket, host, server.port(), true);
            return "accepted";
        } catch (IOException | OperationFailure e) {
            return String.valueOf(e.getMessage()).replaceFirst("^\\(\\w+\\) ", "");
        }
    }
}
