package dev.pintle.cli.options;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintle.testbed.hosting.Account;
import dev.pintle.testbed.hosting.OciRegistry;
import dev.pintle.testbed.hosting.WebServer;
import dev.pintle.testbed.sigstore.Cosign;
import dev.pintle.testbed.sigstore.PrivateSigstore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.attribute.FileTime;
import java.util.Optional;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The flags that say how to sign and whom to trust, and what the signing commands print. */
class CosignFlagsIT extends WithCosignKeys {
    @Test
    void verifyNamesTheSignerAndPrintsEachAttestationOnOneLine() {
        String folder = OciRegistry.OPEN.host() + "/" + UUID.randomUUID();
        String digest = push("good", folder, SIGN);
        String image = folder + "/a@" + digest;
        work.write("sbom.json", "{\r\n  \"spdxVersion\": \"SPDX-2.3\"\r\n}\r\n");
        work.pintle("attest oci://" + folder + "/a --version ^1 --type spdxjson --predicate sbom.json" + SIGN);
        work.pintle("sign oci://" + folder + "/a:1.0.0 --plain-http --cosign-key theirs.key");

        assertThat(cosign.run("verify" + Cosign.TRUST + image)).contains(digest);
        assertThat(work.pintle("verify oci://" + image + " --plain-http --cosign-key theirs.pub")
                        .text())
                .startsWith("Verified: " + image + "\nDigest: " + digest + "\nSigned by: key SHA256:");
        assertThat(work.pintle("verify oci://" + image + " --type spdxjson" + TRUST)
                        .text())
                .contains("SPDX-2.3")
                .hasLineCount(1);
    }

    @Test
    void theLoginFlagsServeSigningAndVerifyingToo() {
        String remote = "oci://" + OciRegistry.TOKEN.host() + "/" + UUID.randomUUID();
        String login = " --username " + Account.USER + " --password " + Account.PASSWORD;
        work.pintle("push good.out/a-1.0.0.tgz " + remote + SIGN + login);

        assertThat(work.pintle("verify " + remote + "/a:1.0.0" + TRUST + login).text())
                .startsWith("Verified");
    }

    @Test
    void keylessSigningTakesTheJobsTokenAndTrustTakesPatterns() {
        try (PrivateSigstore sigstore = new PrivateSigstore()) {
            String root = " --plain-http --trusted-root " + sigstore.trustedRoot();
            sigstore.gitHubVariables().forEach(work::set);
            push("good", path, root + " --keyless --fulcio-url " + sigstore.url() + " --rekor-url " + sigstore.url());

            String verify = "verify oci://" + path + "/a:1.0.0" + root
                    + " --certificate-oidc-issuer-regexp issuer --certificate-identity-regexp ";
            assertThat(work.pintle(verify + "/shop/charts/").text()).contains("Signed by: " + PrivateSigstore.WORKFLOW);
            assertThat(work.refusal(verify + "^/shop/charts/")).contains("wrong identity");
        }
    }

    @ParameterizedTest
    @CsvSource({"referrers", "referrers tag", "sig tag"})
    void aSignedVersionIsReplacedOnlyOnRequest(String place) throws IOException {
        String folder = place.equals("referrers") ? path : OciRegistry.OPEN.host() + "/" + UUID.randomUUID();
        push("other", folder, " --plain-http");
        String signed = push("good", folder, place.equals("sig tag") ? " --plain-http" : SIGN);
        if (place.equals("sig tag")) {
            cosign.run("sign" + Cosign.SIGN + "--new-bundle-format=false " + folder + "/a@" + signed);
        }
        String verify = "verify oci://" + folder + "/a:1.0.0" + TRUST;

        assertThat(work.refusal("push other.out/a-1.0.0.tgz oci://" + folder + SIGN))
                .contains(folder + "/a:1.0.0 already exists with other content", "cosign", "--replace-signed");
        Files.setLastModifiedTime(work.path("good.out/a-1.0.0.tgz"), FileTime.fromMillis(1_000_000_000_000L));
        assertThat(push("good", folder, " --plain-http")).isEqualTo(signed);
        assertThat(work.pintle(verify).text()).contains(signed);

        assertThat(push("other", folder, " --plain-http --replace-signed")).isNotEqualTo(signed);
        assertThat(work.refusal(verify)).doesNotContain(signed);
    }

    @Test
    void aVersionWhoseSignaturesCannotBeListedIsNotReplaced() {
        push("good", path, SIGN);
        registry.quirk = request -> Optional.of(WebServer.Answer.of(503, "", "Retry-After", "0"))
                .filter(answer -> request.getRequestURI().getPath().matches(".*/(referrers/|manifests/sha256).*"));
        assertThat(work.refusal("push other.out/a-1.0.0.tgz oci://" + path + " --plain-http"))
                .contains("whether it is signed cannot be told", "--replace-signed");
    }

    @Test
    void aCosignKeyIsNotPackaged() {
        work.write("good/signing.pem", work.read("ours.key"));
        work.write("good/signing.pub", work.read("ours.pub"));
        assertThat(work.refusal("package good")).contains("signing.pem: it holds a cosign private key");
        work.write("good/.helmignore", "signing.pem");
        work.pintle("package good");
    }

    @Test
    void aKeyThatCannotBeUsedStopsThePush() {
        String push = "push good.out/a-1.0.0.tgz oci://" + path + " --plain-http --cosign-key=";
        work.set("COSIGN_PASSWORD", "");

        assertThat(work.refusal(push + "ours.key")).contains("the password is wrong");
        assertThat(work.refusal(push + "absent")).contains("no such file");
        assertThat(work.refusal(push)).contains("--cosign-key is empty");
        assertThat(registry.stored).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "--cosign-key=, is empty",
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
