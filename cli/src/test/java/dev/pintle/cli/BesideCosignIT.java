package dev.pintle.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintle.testbed.hosting.OciRegistry;
import dev.pintle.testbed.hosting.StandInRegistry;
import java.security.GeneralSecurityException;
import java.security.KeyPairGenerator;
import java.util.Base64;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Real cosign and Pintle verify each other's work. */
class BesideCosignIT extends WithCosignKeys {
    @Test
    void cosignVerifiesWhatPintleSignsAndAttests() {
        Pushed chart = push("good", freshPath(OciRegistry.OPEN), SIGN);
        work.pintle("attest oci://" + chart.repository() + " --version ^1" + SBOM + SIGN);
        work.pintle("sign oci://" + chart.repository() + ":1.0.0 --plain-http --cosign-key theirs.key");

        assertThat(cosign("verify" + COSIGN_TRUST + chart).text()).contains(chart.digest(), "cosign/sign/v1");
        assertThat(cosign("verify-attestation --type spdxjson" + COSIGN_TRUST + chart)
                        .text())
                .contains("payload");
        assertThat(work.pintle("verify oci://" + chart + " --plain-http --cosign-key theirs.pub")
                        .text())
                .startsWith("Verified: " + chart + "\nDigest: " + chart.digest() + "\nSigned by: key SHA256:");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void pintleVerifiesWhatCosignSignsAndAttests(boolean bundles) {
        Pushed chart = pushUnsigned();
        String signing = " --new-bundle-format=" + bundles + COSIGN_SIGN + chart;
        cosign("attest" + SBOM + signing);
        assertThat(work.refusal("verify oci://" + chart + TRUST)).containsPattern("has no (valid )?cosign signature");
        cosign("sign" + signing);
        work.pintle("sign oci://" + chart + " --plain-http --cosign-key theirs.key");

        assertThat(work.pintle("verify oci://" + chart + TRUST).text()).contains("Signed by: key");
        assertThat(work.pintle("verify oci://" + chart + " --type spdxjson" + TRUST)
                        .text())
                .contains("SPDX-2.3")
                .hasLineCount(1);
        assertThat(work.refusal("verify oci://" + chart + " --type cyclonedx" + TRUST))
                .contains("it is an attestation of type https://spdx.dev/Document");
        assertThat(work.refusal("verify oci://" + chart + " --type spdxjson --plain-http --cosign-key theirs.pub"))
                .contains("does not match the key", "a signature, not an attestation");
    }

    @ParameterizedTest
    @CsvSource({"RSA, 2048", "EC, 384", "Ed25519, 255"})
    void importedKeysWorkBothWays(String algorithm, int bits) throws GeneralSecurityException {
        KeyPairGenerator generator = KeyPairGenerator.getInstance(algorithm);
        generator.initialize(bits);
        work.write(
                "plain.pem",
                "-----BEGIN PRIVATE KEY-----\n"
                        + Base64.getMimeEncoder()
                                .encodeToString(
                                        generator.generateKeyPair().getPrivate().getEncoded())
                        + "\n-----END PRIVATE KEY-----\n");
        cosign("import-key-pair -y --key plain.pem --output-key-prefix ours");

        cosign("verify" + COSIGN_TRUST + push("good", freshPath(OciRegistry.OPEN), SIGN));
        Pushed chart = pushUnsigned();
        cosign("sign" + COSIGN_SIGN + chart);
        assertThat(work.pintle("verify oci://" + chart + TRUST).text()).startsWith("Verified");
    }

    @Test
    void theReferrersApiIsUsedWhereThereIsOne() {
        try (StandInRegistry registry = new StandInRegistry()) {
            Pushed chart = push("good", registry.host() + "/charts", SIGN);
            cosign("verify" + COSIGN_TRUST + chart);
            cosign("sign" + COSIGN_SIGN.replace("ours", "theirs") + chart);

            assertThat(work.pintle("verify oci://" + chart + " --plain-http --cosign-key theirs.pub")
                            .text())
                    .as("on the second page")
                    .startsWith("Verified");
            assertThat(registry.stored).doesNotContainKey(chart.tag(""));
        }
    }
}
