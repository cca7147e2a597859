package dev.pintle.sigstore;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pintle.repository.OciChart;
import dev.pintle.testbed.hosting.StandInRegistry;
import dev.pintle.testbed.sigstore.Cosign;
import java.security.GeneralSecurityException;
import java.security.KeyPairGenerator;
import java.util.Base64;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Real cosign and Pintle verify each other's signatures with a key. */
class BesideCosignIT extends WithCharts {
    private final Cosign cosign = new Cosign(work);

    @Test
    void cosignVerifiesWhatPintleSignsAndAttests() {
        OciChart chart = push();
        signer("ours").sign(chart);
        signer("ours").attest(chart, "spdxjson", SBOM.getBytes(UTF_8));
        signer("theirs").sign(chart);

        assertThat(cosign.run("verify" + Cosign.TRUST + image(chart))).contains(chart.digest(), "cosign/sign/v1");
        assertThat(cosign.run("verify-attestation --type spdxjson" + Cosign.TRUST + image(chart)))
                .contains("payload");
        assertThat(trust("theirs").signatures(chart))
                .singleElement()
                .satisfies(signature -> assertThat(signature.signer()).startsWith("key SHA256:"));
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void pintleVerifiesWhatCosignSignsAndAttests(boolean bundles) {
        OciChart chart = push();
        String signing = " --new-bundle-format=" + bundles + Cosign.SIGN + image(chart);
        cosign.run("attest" + SBOM_FLAGS + signing);
        assertThat(refusal(() -> trust("ours").verify(chart))).containsPattern("has no (valid )?cosign signature");

        cosign.run("sign" + signing);
        signer("theirs").sign(chart);
        assertThat(trust("ours").signatures(chart))
                .singleElement()
                .satisfies(signature -> assertThat(signature.signer()).startsWith("key"));
        assertThat(trust("ours").attestations(chart, "spdxjson"))
                .singleElement()
                .satisfies(attestation -> assertThat(attestation.statement()).contains("SPDX-2.3"));
        assertThat(refusal(() -> trust("ours").attestations(chart, "cyclonedx")))
                .contains("it is an attestation of type https://spdx.dev/Document");
        assertThat(refusal(() -> trust("theirs").attestations(chart, "spdxjson")))
                .contains("does not match the key", "a signature, not an attestation");
    }

    @ParameterizedTest
    @CsvSource({"RSA, 2048", "EC, 384", "Ed25519, 255"})
    void importedKeysWorkBothWays(String algorithm, int bits) throws GeneralSecurityException {
        KeyPairGenerator generator = KeyPairGenerator.getInstance(algorithm);
        generator.initialize(bits);
        byte[] key = generator.generateKeyPair().getPrivate().getEncoded();
        work.write(
                "plain.pem",
                "-----BEGIN PRIVATE KEY-----\n" + Base64.getMimeEncoder().encodeToString(key)
                        + "\n-----END PRIVATE KEY-----\n");
        cosign.run("import-key-pair -y --key plain.pem --output-key-prefix ours");

        OciChart signedByPintle = push();
        signer("ours").sign(signedByPintle);
        assertThat(cosign.run("verify" + Cosign.TRUST + image(signedByPintle))).contains(signedByPintle.digest());
        OciChart signedByCosign = push();
        cosign.run("sign" + Cosign.SIGN + image(signedByCosign));
        assertThat(trust("ours").signatures(signedByCosign)).hasSize(1);
    }

    @Test
    void theReferrersApiIsUsedWhereThereIsOne() {
        try (StandInRegistry registry = new StandInRegistry()) {
            OciChart chart = push("good", registry.host() + "/charts", PLAIN);
            signer("ours").sign(chart);
            cosign.run("verify" + Cosign.TRUST + image(chart));
            cosign.run("sign" + Cosign.SIGN.replace("ours", "theirs") + image(chart));

            assertThat(trust("theirs").signatures(chart))
                    .as("on the second page")
                    .hasSize(1);
            assertThat(registry.stored).doesNotContainKey(tag(chart, ""));
        }
    }
}
