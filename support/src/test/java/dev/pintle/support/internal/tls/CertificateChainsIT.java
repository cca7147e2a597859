package dev.pintle.support.internal.tls;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintle.testbed.Program;
import dev.pintle.testbed.Programs;
import dev.pintle.testbed.Workspace;
import dev.pintle.testbed.loopback.LoopbackServer;
import java.io.IOException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Checks the recorded verdicts with Helm. */
class CertificateChainsIT {
    @ParameterizedTest
    @MethodSource("dev.pintle.support.internal.tls.CertificateChain#all")
    void theVerdictIsHelms(CertificateChain chain) throws IOException {
        Program helm = Programs.helm();
        try (LoopbackServer server = chain.serve();
                Workspace workspace = new Workspace()) {
            server.answerWith(call -> call.reply(403, "no"));
            workspace.write("ca.pem", chain.authorities());
            String error = workspace
                    .run(
                            helm,
                            "list --kube-ca-file ca.pem --kube-apiserver https://" + server.address()
                                    + " --kube-tls-server-name " + chain.host(),
                            "")
                    .err();
            assertThat(server.calls.isEmpty() ? "refused" : "accepted")
                    .as("%s: %s", chain, error)
                    .isEqualTo(chain.verdict().replace("helm-only", "accepted"));
            assertThat(error)
                    .as("%s", chain)
                    .containsPattern(
                            server.calls.isEmpty() ? "x509: |unable to load root certificates" : "unreachable: no");
        }
    }
}
