package dev.pintle.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pintle.support.internal.json.Json;
import dev.pintle.testbed.hosting.Account;
import dev.pintle.testbed.hosting.OciRegistry;
import dev.pintle.testbed.hosting.StandInRegistry;
import dev.pintle.testbed.hosting.WebServer;
import dev.pintle.testbed.hosting.WebServer.Answer;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What signing and verifying with a key refuse, and what they put up with. */
class CosignKeysIT extends WithCosignKeys {
    @AutoClose
    private final StandInRegistry registry = new StandInRegistry();

    private final String path = registry.host() + "/charts";

    private String refusal(Object chart) {
        return work.refusal("verify oci://" + chart + TRUST);
    }

    private void hideTheReferrersApi() {
        registry.quirk = request -> Optional.of(Answer.of(404, ""))
                .filter(answer -> request.getRequestURI().getPath().contains("/referrers/"));
    }

    @Test
    void aMovedTagACopiedSignatureAndAWrongKeyAreRefused() {
        hideTheReferrersApi();
        Pushed good = push("good", path, SIGN);
        assertThat(work.refusal("verify oci://" + good + " --plain-http --cosign-key theirs.pub"))
                .contains("does not match the key");

        Pushed other = push("other", path, " --plain-http");
        assertThat(refusal(other.repository() + ":1.0.0")).contains("(" + other.digest() + ") has no cosign signature");
        registry.stored.put(other.tag(""), registry.stored.get(good.tag("")));
        assertThat(refusal(other)).contains("made for another digest: " + good.digest());

        work.pintle("sign oci://" + other + SIGN);
        assertThat(work.pintle("verify oci://" + other + TRUST).text()).contains(other.digest());
    }

    @Test
    void legacyTagsCannotBeCopiedOrSwapped() {
        Pushed good = push("good", path, " --plain-http");
        Pushed other = push("other", path, " --plain-http");
        cosign("sign --new-bundle-format=false" + COSIGN_SIGN + good);
        cosign("attest --new-bundle-format=false" + SBOM + COSIGN_SIGN + good);
        byte[] signature = registry.stored.get(good.tag(".sig"));
        byte[] attestation = registry.stored.get(good.tag(".att"));
        assertThat(work.refusal("verify oci://" + good + " --plain-http --cosign-key theirs.pub"))
                .contains("does not match the key");
        registry.stored.putAll(Map.of(
                other.tag(".sig"),
                signature,
                other.tag(".att"),
                attestation,
                good.tag(".sig"),
                attestation,
                good.tag(".att"),
                signature));

        assertThat(refusal(other)).contains("made for another digest");
        assertThat(refusal(other + " --type spdxjson")).contains("made for another digest");
        assertThat(refusal(good)).contains("is not a signature");
        assertThat(refusal(good + " --type spdxjson")).contains("holds no in-toto statement");
    }

    @Test
    void anAttestationIsNoSignature() {
        Pushed chart = push("good", path, " --plain-http");
        work.write("note", "plain \"text\"");
        work.pintle("attest oci://" + chart + " --type custom --predicate note" + SIGN);

        assertThat(work.pintle("verify oci://" + chart + " --type custom" + TRUST)
                        .text())
                .contains("{\"Data\":\"plain \\\"text\\\"\"}");
        assertThat(refusal(chart)).contains("not a signature");
        assertThat(work.refusal("attest oci://" + chart
                        + " --type https://sigstore.dev/cosign/sign/v1 --predicate sbom.json" + SIGN))
                .contains("the type of a signature");
        work.write("sbom.json", "{},\"subject\":[]");
        assertThat(work.refusal("attest oci://" + chart + SBOM + SIGN)).contains("one JSON object");
    }

    @Test
    void aChangedBlobIsRefusedAndDoesNotHideAGoodOne() {
        Pushed chart = push("good", path, SIGN);
        registry.stored.replaceAll((name, content) ->
                new String(content, UTF_8).contains("dsseEnvelope") ? "{}".getBytes(UTF_8) : content);
        assertThat(refusal(chart)).contains("no valid cosign signature", "mismatched digest");

        work.pintle("sign oci://" + chart + SIGN);
        assertThat(work.pintle("verify oci://" + chart + TRUST).text()).startsWith("Verified");
    }

    @Test
    void aFailureToListIsAFailure() {
        Pushed chart = push("good", path, SIGN);
        for (String part : List.of("/referrers/", ".sig")) {
            registry.quirk = request -> Optional.of(Answer.of(403, ""))
                    .filter(answer -> request.getRequestURI().getPath().contains(part));
            assertThat(refusal(chart)).contains(part, "403");
        }
    }

    @Test
    void aSignerWhoseEntryIsOverwrittenPutsItBack() {
        hideTheReferrersApi();
        Pushed chart = push("good", path, " --plain-http --cosign-key theirs.key");
        WebServer.Rule earlier = registry.quirk;
        AtomicBoolean lost = new AtomicBoolean();
        registry.quirk = request -> request.getRequestMethod().equals("PUT")
                        && request.getRequestURI().getPath().endsWith(chart.tag(""))
                        && !lost.getAndSet(true)
                ? Optional.of(Answer.of(201, ""))
                : earlier.answer(request);

        work.pintle("sign oci://" + chart + SIGN);

        assertThat(lost).isTrue();
        assertThat(Json.read(registry.stored.get(chart.tag(""))).items("manifests"))
                .hasSize(2);
    }

    @Test
    void signingGetsATokenToPushAndKeysMayBeSavedOnWindows() throws IOException {
        work.write(
                "ours.key", "\uFEFF" + Files.readString(work.path("ours.key")).replace("\n", "\r\n"));
        Files.writeString(work.path("ours.pub"), Files.readString(work.path("ours.pub")), StandardCharsets.UTF_16);
        String login = " --username " + Account.USER + " --password " + Account.PASSWORD;

        Pushed chart = push("good", freshPath(OciRegistry.TOKEN), SIGN + login);

        assertThat(work.pintle("verify oci://" + chart + TRUST + login).text()).startsWith("Verified");
    }

    @Test
    void aKeyThatCannotBeUsedStopsThePush() throws IOException {
        String push = "push good.out/a-1.0.0.tgz oci://" + path + " --plain-http --cosign-key=";
        String sealed = new String(
                Base64.getMimeDecoder()
                        .decode(Files.readString(work.path("ours.key")).replaceAll("-----.*", "")),
                UTF_8);
        work.write(
                "costly.key",
                "-----BEGIN ENCRYPTED SIGSTORE PRIVATE KEY-----\n"
                        + Base64.getEncoder()
                                .encodeToString(
                                        sealed.replace("65536", "1073741824").getBytes(UTF_8))
                        + "\n-----END ENCRYPTED SIGSTORE PRIVATE KEY-----\n");
        work.set("COSIGN_PASSWORD", "");

        assertThat(work.refusal(push + "ours.key")).contains("the password is wrong");
        assertThat(work.refusal(push + "costly.key")).contains("scrypt parameters");
        assertThat(work.refusal(push + "ours.pub")).contains("its type is PUBLIC KEY");
        assertThat(work.refusal(push + "sbom.json")).contains("not in PEM format");
        assertThat(work.refusal(push + "absent")).contains("no such file");
        assertThat(work.refusal(push)).contains("--cosign-key is empty");
        assertThat(registry.stored).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "--cosign-key=, is empty",
        "--cosign-key=ours.key, needs a PUBLIC KEY",
        "--cosign-key=ours.pub --cosign-key=theirs.pub, takes one value",
        "--cosign-key=ours.pub --certificate-identity=me, cannot go with",
        "--certificate-identity=me, say whose signature",
        "--certificate-oidc-issuer=them, say whose signature",
        "--trusted-root=root.json, say whose signature",
        "--certificate-identity=me --certificate-identity-regexp=me --certificate-oidc-issuer=them, none of the others",
    })
    void trustThatIsIncompleteIsAnError(String flags, String message) {
        assertThat(work.refusal("pull oci://" + path + "/a --plain-http " + flags))
                .contains(message);
    }
}
