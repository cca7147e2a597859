package dev.pintle.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintle.testbed.Programs;
import dev.pintle.testbed.hosting.OciRegistry;
import dev.pintle.testbed.sigstore.PrivateSigstore;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Keyless signatures in a real registry, beside real cosign. Every command names the Sigstore on loopback. */
class KeylessIT {
    private static final String WHO = "dev@example.com";
    private static final String TYPE = " --type https://example.com/review";

    private final CliWorkspace work = new CliWorkspace();
    private final PrivateSigstore sigstore = new PrivateSigstore();
    private final String folder = OciRegistry.OPEN.host() + "/" + UUID.randomUUID();
    private final String image = folder + "/shop:0.1.0";
    private final String chart = " oci://" + image + " --plain-http";
    private final String push = "push shop-0.1.0.tgz oci://" + folder + " --plain-http";
    private final String root = " --trusted-root " + sigstore.trustedRoot();
    private final String services = " --fulcio-url " + sigstore.url() + " --rekor-url " + sigstore.url();
    private final String signing = services + root + " --identity-token token";
    private final String trust = root + identity(WHO, PrivateSigstore.ISSUER);

    @BeforeEach
    void pushAChart() {
        sigstore.cosignVariables().forEach(work::set);
        work.write("token", sigstore.token(WHO));
        work.write("review.json", "{\"by\":\"Zoë\"}");
        work.write("shop/Chart.yaml", "apiVersion: v2\nname: shop\nversion: 0.1.0\n");
        work.write("shop/templates/a.yaml", "kind: Proof\n");
        work.pintle("package shop");
        work.pintle(push);
    }

    @AfterEach
    void close() {
        sigstore.close();
        work.close();
    }

    @Test
    void cosignVerifiesWhatPintleSigns() {
        work.pintle("sign" + chart + signing);
        work.pintle("attest" + chart + signing + TYPE + " --predicate review.json");
        assertThat(cosign("verify" + trust)).contains("https://sigstore.dev/cosign/sign/v1");
        assertThat(cosign("verify-attestation" + trust + TYPE)).contains("payload");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void pintleVerifiesWhatCosignSigns(boolean asBundle) {
        cosign("sign" + cosignSigning(asBundle));
        cosign("attest" + cosignSigning(asBundle) + TYPE + " --predicate review.json");
        assertThat(work.pintle("verify" + chart + trust).text()).contains("Signed by: " + WHO);
        assertThat(work.pintle("verify" + chart + trust + TYPE).text()).contains("Zoë");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void refusesASignatureThatIsInNoLog(boolean asBundle) {
        cosign("sign" + cosignSigning(asBundle) + " --tlog-upload=false");
        assertThat(work.refusal("verify" + chart + trust)).contains("no log proof");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void verifiesATimestampAndEitherVersionOfRekor(int version) {
        work.write("services.json", sigstore.signingConfig(version));
        cosign("sign -y --signing-config services.json --identity-token token" + root);
        assertThat(sigstore.visits())
                .extracting(visit -> visit.uri().getPath())
                .contains("/api/v1/timestamp", "/api/v" + version + "/log/entries");
        assertThat(work.pintle("verify" + chart + trust).text()).contains("Signed by: " + WHO);
    }

    @Test
    void pushesWithTheTokenOfGitHubActions() {
        sigstore.gitHubVariables().forEach(work::set);
        work.pintle(push + " --keyless" + services + root);
        String patterns = root + " --certificate-oidc-issuer-regexp issuer --certificate-identity-regexp ";
        assertThat(work.pintle("template" + chart + patterns + "/shop/charts/").text())
                .contains("kind: Proof");
        assertThat(work.refusal("template" + chart + patterns + "^/shop/charts/"))
                .contains("wrong identity", PrivateSigstore.WORKFLOW);
        assertThat(sigstore.visits())
                .filteredOn(visit -> visit.header("Authorization").contains("."))
                .extracting(visit -> visit.uri().getPath())
                .containsExactly("/api/v2/signingCert");
    }

    @Test
    void refusesAnotherIdentityIssuerOrAuthority() {
        work.set("SIGSTORE_ID_TOKEN", sigstore.token(WHO));
        work.pintle("sign" + chart + services + root);
        assertThat(work.refusal("pull" + chart + root + identity("dev@example.co", PrivateSigstore.ISSUER)))
                .contains("wrong identity");
        assertThat(work.refusal("pull" + chart + root + identity(WHO, "https://other.invalid")))
                .contains("wrong issuer");
        try (PrivateSigstore other = new PrivateSigstore()) {
            String otherRoot = " --trusted-root " + other.trustedRoot();
            assertThat(work.refusal("pull" + chart + otherRoot + identity(WHO, PrivateSigstore.ISSUER)))
                    .contains("untrusted certificate");
            assertThat(work.refusal("sign" + chart + services + otherRoot)).contains("untrusted certificate");
        }
    }

    @Test
    void explainsWhyItCannotSignAndHidesTheToken() {
        String sign = "sign" + chart + services + root;
        String unknown = sigstore.token(WHO) + "x";
        assertThat(work.refusal(sign)).contains("no identity token");
        assertThat(work.refusal(sign + " --identity-token " + unknown))
                .contains("Fulcio", "401")
                .doesNotContain(unknown);
        assertThat(work.refusal(sign + " --identity-token hunter2"))
                .contains("neither")
                .doesNotContain("hunter2");
        assertThat(work.refusal("sign" + chart + services + " --trusted-root review.json"))
                .contains("invalid trusted root");
        sigstore.gitHubVariables().forEach(work::set);
        work.set("ACTIONS_ID_TOKEN_REQUEST_TOKEN", "stale");
        assertThat(work.refusal(sign)).contains("GitHub Actions gave no identity token (status 403)");
    }

    private static String identity(String who, String issuer) {
        return " --certificate-identity " + who + " --certificate-oidc-issuer " + issuer;
    }

    private String cosignSigning(boolean asBundle) {
        return " -y --use-signing-config=false --identity-token token" + services
                + (asBundle ? root : " --new-bundle-format=false");
    }

    private String cosign(String command) {
        return work.succeed(Programs.named("cosign"), command + " --allow-http-registry " + image)
                .text();
    }
}
