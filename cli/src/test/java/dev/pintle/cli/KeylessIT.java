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

    private final Desk desk = new Desk();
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
        sigstore.cosignVariables().forEach(desk::set);
        desk.write("token", sigstore.token(WHO));
        desk.write("review.json", "{\"by\":\"Zoë\"}");
        desk.write("shop/Chart.yaml", "apiVersion: v2\nname: shop\nversion: 0.1.0\n");
        desk.write("shop/templates/a.yaml", "kind: Proof\n");
        desk.pintle("package shop");
        desk.pintle(push);
    }

    @AfterEach
    void close() {
        sigstore.close();
        desk.close();
    }

    @Test
    void cosignVerifiesWhatPintleSigns() {
        desk.pintle("sign" + chart + signing);
        desk.pintle("attest" + chart + signing + TYPE + " --predicate review.json");
        assertThat(cosign("verify" + trust)).contains("https://sigstore.dev/cosign/sign/v1");
        assertThat(cosign("verify-attestation" + trust + TYPE)).contains("payload");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void pintleVerifiesWhatCosignSigns(boolean asBundle) {
        cosign("sign" + cosignSigning(asBundle));
        cosign("attest" + cosignSigning(asBundle) + TYPE + " --predicate review.json");
        assertThat(desk.pintle("verify" + chart + trust).text()).contains("Signed by: " + WHO);
        assertThat(desk.pintle("verify" + chart + trust + TYPE).text()).contains("Zoë");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void refusesASignatureThatIsInNoLog(boolean asBundle) {
        cosign("sign" + cosignSigning(asBundle) + " --tlog-upload=false");
        assertThat(desk.refusal("verify" + chart + trust)).contains("no log proof");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void verifiesATimestampAndEitherVersionOfRekor(int version) {
        desk.write("services.json", sigstore.signingConfig(version));
        cosign("sign -y --signing-config services.json --identity-token token" + root);
        assertThat(sigstore.visits())
                .extracting(visit -> visit.uri().getPath())
                .contains("/api/v1/timestamp", "/api/v" + version + "/log/entries");
        assertThat(desk.pintle("verify" + chart + trust).text()).contains("Signed by: " + WHO);
    }

    @Test
    void pushesWithTheTokenOfGitHubActions() {
        sigstore.gitHubVariables().forEach(desk::set);
        desk.pintle(push + " --keyless" + services + root);
        String patterns = root + " --certificate-oidc-issuer-regexp issuer --certificate-identity-regexp ";
        assertThat(desk.pintle("template" + chart + patterns + "/shop/charts/").text())
                .contains("kind: Proof");
        assertThat(desk.refusal("template" + chart + patterns + "^/shop/charts/"))
                .contains("wrong identity", PrivateSigstore.WORKFLOW);
        assertThat(sigstore.visits())
                .filteredOn(visit -> visit.header("Authorization").contains("."))
                .extracting(visit -> visit.uri().getPath())
                .containsExactly("/api/v2/signingCert");
    }

    @Test
    void refusesAnotherIdentityIssuerOrAuthority() {
        desk.set("SIGSTORE_ID_TOKEN", sigstore.token(WHO));
        desk.pintle("sign" + chart + services + root);
        assertThat(desk.refusal("pull" + chart + root + identity("dev@example.co", PrivateSigstore.ISSUER)))
                .contains("wrong identity");
        assertThat(desk.refusal("pull" + chart + root + identity(WHO, "https://other.invalid")))
                .contains("wrong issuer");
        try (PrivateSigstore other = new PrivateSigstore()) {
            String otherRoot = " --trusted-root " + other.trustedRoot();
            assertThat(desk.refusal("pull" + chart + otherRoot + identity(WHO, PrivateSigstore.ISSUER)))
                    .contains("untrusted certificate");
            assertThat(desk.refusal("sign" + chart + services + otherRoot)).contains("untrusted certificate");
        }
    }

    @Test
    void explainsWhyItCannotSignAndHidesTheToken() {
        String sign = "sign" + chart + services + root;
        String unknown = sigstore.token(WHO) + "x";
        assertThat(desk.refusal(sign)).contains("no identity token");
        assertThat(desk.refusal(sign + " --identity-token " + unknown))
                .contains("Fulcio", "401")
                .doesNotContain(unknown);
        assertThat(desk.refusal(sign + " --identity-token hunter2"))
                .contains("neither")
                .doesNotContain("hunter2");
        assertThat(desk.refusal("sign" + chart + services + " --trusted-root review.json"))
                .contains("invalid trusted root");
        sigstore.gitHubVariables().forEach(desk::set);
        desk.set("ACTIONS_ID_TOKEN_REQUEST_TOKEN", "stale");
        assertThat(desk.refusal(sign)).contains("GitHub Actions gave no identity token (status 403)");
    }

    private static String identity(String who, String issuer) {
        return " --certificate-identity " + who + " --certificate-oidc-issuer " + issuer;
    }

    private String cosignSigning(boolean asBundle) {
        return " -y --use-signing-config=false --identity-token token" + services
                + (asBundle ? root : " --new-bundle-format=false");
    }

    private String cosign(String command) {
        return desk.succeed(Programs.named("cosign"), command + " --allow-http-registry " + image)
                .text();
    }
}
