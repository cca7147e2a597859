package dev.pintle.sigstore;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pintle.repository.OciChart;
import dev.pintle.testbed.sigstore.Cosign;
import dev.pintle.testbed.sigstore.PrivateSigstore;
import java.util.function.Function;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Keyless signatures in a real registry, beside real cosign. Both tools are given only the Sigstore on loopback. */
class KeylessIT extends WithCharts {
    private final Cosign cosign = new Cosign(work);

    private static final String WHO = "dev@example.com";
    private static final String TYPE = "https://example.com/review";
    private static final String REVIEW = "{\"by\":\"Zoë\"}";

    @AutoClose
    private final PrivateSigstore sigstore = new PrivateSigstore();

    private final OciChart chart = push();
    private final String rootFlag = " --trusted-root " + sigstore.trustedRoot();

    @BeforeEach
    void writeToken() {
        sigstore.cosignVariables().forEach(work::set);
        work.write("token", sigstore.token(WHO));
        work.write("review.json", REVIEW);
    }

    @Test
    void cosignVerifiesWhatPintleSigns() {
        Signer signer = Signer.keyless(services().identityToken("token"));
        signer.sign(chart);
        signer.attest(chart, TYPE, REVIEW.getBytes(UTF_8));

        String trust =
                rootFlag + " --certificate-identity " + WHO + " --certificate-oidc-issuer " + PrivateSigstore.ISSUER;
        assertThat(runCosign("verify" + trust)).contains("https://sigstore.dev/cosign/sign/v1");
        assertThat(runCosign("verify-attestation" + trust + " --type " + TYPE)).contains("payload");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void pintleVerifiesWhatCosignSigns(boolean asBundle) {
        runCosign("sign" + cosignSigning(asBundle));
        runCosign("attest" + cosignSigning(asBundle) + " --type " + TYPE + " --predicate review.json");

        assertThat(trust().signatures(chart).get(0).signer()).startsWith(WHO);
        assertThat(trust().attestations(chart, TYPE).get(0).statement()).contains("Zoë");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void refusesASignatureThatIsInNoLog(boolean asBundle) {
        runCosign("sign" + cosignSigning(asBundle) + " --tlog-upload=false");

        assertThat(refusal(() -> trust().verify(chart))).contains("no log proof");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void verifiesATimestampAndEitherVersionOfRekor(int version) {
        work.write("services.json", sigstore.signingConfig(version));
        runCosign("sign -y --signing-config services.json --identity-token token" + rootFlag);

        assertThat(sigstore.visits())
                .extracting(visit -> visit.uri().getPath())
                .contains("/api/v1/timestamp", "/api/v" + version + "/log/entries");
        assertThat(trust().signatures(chart).get(0).signer()).startsWith(WHO);
    }

    @Test
    void signsWithTheTokenOfGitHubActions() {
        sigstore.gitHubVariables().forEach(work::set);
        Signer.keyless(services()).sign(chart);

        Function<String, Trust> matching = pattern ->
                Trust.ofIdentity(Match.regularExpression(pattern), Match.regularExpression("issuer"), services());
        assertThat(matching.apply("/shop/charts/").signatures(chart)).hasSize(1);
        assertThat(refusal(() -> matching.apply("^/shop/charts/").verify(chart)))
                .contains("wrong identity", PrivateSigstore.WORKFLOW);
        assertThat(sigstore.visits())
                .filteredOn(visit -> visit.header("Authorization").contains("."))
                .extracting(visit -> visit.uri().getPath())
                .containsExactly("/api/v2/signingCert");
    }

    @Test
    void refusesAnotherIdentityIssuerOrAuthority() {
        work.set("SIGSTORE_ID_TOKEN", sigstore.token(WHO));
        Signer.keyless(services()).sign(chart);

        assertThat(refusal(() -> trust("dev@example.co", PrivateSigstore.ISSUER, services())
                        .verify(chart)))
                .contains("wrong identity");
        assertThat(refusal(() -> trust(WHO, "https://other.invalid", services()).verify(chart)))
                .contains("wrong issuer");
        try (PrivateSigstore other = new PrivateSigstore()) {
            Keyless otherRoot = services().trustedRoot(other.trustedRoot());
            assertThat(refusal(
                            () -> trust(WHO, PrivateSigstore.ISSUER, otherRoot).verify(chart)))
                    .contains("untrusted certificate");
            assertThat(whyNotSigned(otherRoot)).contains("untrusted certificate");
        }
    }

    @Test
    void explainsWhyItCannotSignAndHidesTheToken() {
        String unknown = sigstore.token(WHO) + "x";

        assertThat(whyNotSigned(services())).contains("no identity token");
        assertThat(whyNotSigned(services().identityToken(unknown)))
                .contains("Fulcio", "401")
                .doesNotContain(unknown);
        assertThat(whyNotSigned(services().identityToken("hunter2")))
                .contains("neither")
                .doesNotContain("hunter2");
        assertThat(whyNotSigned(services().trustedRoot(work.path("review.json"))))
                .contains("invalid trusted root");
        sigstore.gitHubVariables().forEach(work::set);
        work.set("ACTIONS_ID_TOKEN_REQUEST_TOKEN", "stale");
        assertThat(whyNotSigned(services())).contains("GitHub Actions gave no identity token (status 403)");
    }

    private Keyless services() {
        return Keyless.in(work.environment(), work.path(""))
                .trustedRoot(sigstore.trustedRoot())
                .fulcioUrl(sigstore.url())
                .rekorUrl(sigstore.url());
    }

    private Trust trust() {
        return trust(WHO, PrivateSigstore.ISSUER, services());
    }

    private static Trust trust(String who, String issuer, Keyless services) {
        return Trust.ofIdentity(Match.exactly(who), Match.exactly(issuer), services);
    }

    private String whyNotSigned(Keyless services) {
        return refusal(() -> Signer.keyless(services).sign(chart));
    }

    private String cosignSigning(boolean asBundle) {
        return " -y --use-signing-config=false --identity-token token --fulcio-url " + sigstore.url() + " --rekor-url "
                + sigstore.url() + (asBundle ? rootFlag : " --new-bundle-format=false");
    }

    private String runCosign(String command) {
        return cosign.run(command + " --allow-http-registry " + chart.reference());
    }
}
