package dev.pintle.sigstore;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pintle.repository.OciChart;
import dev.pintle.testbed.hosting.Account;
import dev.pintle.testbed.hosting.OciRegistry;
import dev.pintle.testbed.hosting.StandInRegistry;
import dev.pintle.testbed.hosting.WebServer;
import dev.pintle.testbed.sigstore.Cosign;
import java.util.Base64;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.json.JsonMapper;

/** What signing and verifying with a key refuse, and what they put up with. */
class CosignKeysIT extends WithCharts {
    private final Cosign cosign = new Cosign(work);

    @AutoClose
    private final StandInRegistry registry = new StandInRegistry();

    @Test
    void aMovedTagACopiedSignatureAndAWrongKeyAreRefused() {
        hideTheReferrersApi();
        OciChart good = pushSigned("ours");
        assertThat(refusal(() -> trust("theirs").verify(good))).contains("does not match the key");

        OciChart other = push("other");
        assertThat(whyUnsigned(other)).contains("(" + other.digest() + ") has no cosign signature");
        registry.stored.put(tag(other, ""), registry.stored.get(tag(good, "")));
        assertThat(whyUnsigned(other)).contains("made for another digest: " + good.digest());

        signer("ours").sign(other);
        assertThat(trust("ours").signatures(other)).hasSize(1);
    }

    @Test
    void legacyTagsCannotBeCopiedOrSwapped() {
        OciChart good = push("good");
        OciChart other = push("other");
        cosign.run("sign --new-bundle-format=false" + Cosign.SIGN + image(good));
        cosign.run("attest --new-bundle-format=false" + SBOM_FLAGS + Cosign.SIGN + image(good));
        byte[] signature = registry.stored.get(tag(good, ".sig"));
        byte[] attestation = registry.stored.get(tag(good, ".att"));
        assertThat(refusal(() -> trust("theirs").verify(good))).contains("does not match the key");

        registry.stored.put(tag(other, ".sig"), signature);
        registry.stored.put(tag(other, ".att"), attestation);
        registry.stored.put(tag(good, ".sig"), attestation);
        registry.stored.put(tag(good, ".att"), signature);
        assertThat(whyUnsigned(other)).contains("made for another digest");
        assertThat(refusal(() -> trust("ours").attestations(other, "spdxjson"))).contains("made for another digest");
        assertThat(whyUnsigned(good)).contains("is not a signature");
        assertThat(refusal(() -> trust("ours").attestations(good, "spdxjson"))).contains("holds no in-toto statement");
    }

    @Test
    void anAttestationIsNoSignature() {
        OciChart chart = push("good");
        Signer signer = signer("ours");
        signer.attest(chart, "custom", "plain \"text\"".getBytes(UTF_8));

        assertThat(trust("ours").attestations(chart, "custom").get(0).statement())
                .contains("{\"Data\":\"plain \\\"text\\\"\"}");
        assertThat(whyUnsigned(chart)).contains("not a signature");
        assertThat(refusal(() -> signer.attest(chart, "https://sigstore.dev/cosign/sign/v1", SBOM.getBytes(UTF_8))))
                .contains("the type of a signature");
        assertThat(refusal(() -> signer.attest(chart, "spdxjson", "{},\"subject\":[]".getBytes(UTF_8))))
                .contains("one JSON object");
    }

    @Test
    void aChangedBlobIsRefusedAndDoesNotHideAGoodOne() {
        OciChart chart = pushSigned("ours");
        registry.stored.replaceAll((name, content) ->
                new String(content, UTF_8).contains("dsseEnvelope") ? "{}".getBytes(UTF_8) : content);
        assertThat(whyUnsigned(chart)).contains("no valid cosign signature", "mismatched digest");

        signer("ours").sign(chart);
        assertThat(trust("ours").signatures(chart)).hasSize(1);
    }

    @Test
    void aFailureToListRefusesOnlyAChartWhoseSignatureItHides() {
        OciChart chart = pushSigned("ours");
        answerWith(403, "/referrers/");
        assertThat(refusal(() -> trust("ours").signatures(chart))).contains("/referrers/", "403");
        answerWith(403, ".sig");
        assertThat(trust("ours").signatures(chart)).hasSize(1);
    }

    @Test
    void aSignerWhoseEntryIsOverwrittenPutsItBack() {
        hideTheReferrersApi();
        OciChart chart = pushSigned("theirs");
        WebServer.Rule earlier = registry.quirk;
        AtomicBoolean lost = new AtomicBoolean();
        registry.quirk = request -> request.getRequestMethod().equals("PUT")
                        && request.getRequestURI().getPath().endsWith(tag(chart, ""))
                        && !lost.getAndSet(true)
                ? Optional.of(WebServer.Answer.of(201, ""))
                : earlier.answer(request);

        signer("ours").sign(chart);
        assertThat(lost).isTrue();
        assertThat(JsonMapper.shared()
                        .readTree(registry.stored.get(tag(chart, "")))
                        .path("manifests"))
                .hasSize(2);
    }

    @Test
    void signingGetsATokenToPushAndKeysMayBeSavedOnWindows() {
        work.write("ours.key", "\uFEFF" + work.read("ours.key").replace("\n", "\r\n"));
        work.write("ours.pub", work.read("ours.pub").getBytes(UTF_16));
        OciChart chart = push("good", freshPath(OciRegistry.TOKEN), PLAIN.login(Account.USER, Account.PASSWORD));

        signer("ours").sign(chart);
        assertThat(trust("ours").signatures(chart)).hasSize(1);
    }

    @ParameterizedTest
    @CsvSource({
        "ours.key, the password is wrong",
        "costly.key, scrypt parameters",
        "ours.pub, its type is PUBLIC KEY",
        "sbom.json, not in PEM format",
        "absent, no such file"
    })
    void aKeyThatCannotSignIsRefused(String file, String reason) {
        String sealed =
                new String(Base64.getMimeDecoder().decode(work.read("ours.key").replaceAll("-----.*", "")), UTF_8);
        work.write(
                "costly.key",
                "-----BEGIN ENCRYPTED SIGSTORE PRIVATE KEY-----\n"
                        + Base64.getEncoder()
                                .encodeToString(
                                        sealed.replace("65536", "1073741824").getBytes(UTF_8))
                        + "\n-----END ENCRYPTED SIGSTORE PRIVATE KEY-----\n");

        assertThat(refusal(() -> Signer.ofKey(work.path(file), () -> new char[0])))
                .contains(reason);
    }

    @Test
    void aPrivateKeyCannotBeTrusted() {
        assertThat(refusal(() -> Trust.ofKey(work.path("ours.key")))).contains("needs a PUBLIC KEY");
    }

    private OciChart push(String description) {
        return push(description, registry.host() + "/charts", PLAIN);
    }

    private OciChart pushSigned(String owner) {
        OciChart chart = push("good");
        signer(owner).sign(chart);
        return chart;
    }

    private String whyUnsigned(OciChart chart) {
        return refusal(() -> trust("ours").verify(chart));
    }

    private void hideTheReferrersApi() {
        answerWith(404, "/referrers/");
    }

    private void answerWith(int status, String partOfPath) {
        registry.quirk = request -> Optional.of(WebServer.Answer.of(status, ""))
                .filter(answer -> request.getRequestURI().getPath().contains(partOfPath));
    }
}
