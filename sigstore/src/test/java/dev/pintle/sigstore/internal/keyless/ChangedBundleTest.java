package dev.pintle.sigstore.internal.keyless;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.pintle.sigstore.internal.format.DsseEnvelope;
import dev.pintle.sigstore.internal.keyless.KeylessVerifier.Expected;
import dev.pintle.support.internal.json.Json;
import dev.pintle.support.internal.json.JsonValue;
import dev.pintle.support.internal.process.Environment;
import dev.pintle.support.internal.report.OperationFailure;
import dev.pintle.testbed.sigstore.PrivateSigstore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Bundles from both versions of Rekor verify, and no part of them can be changed. */
class ChangedBundleTest {
    private static final Environment NOTHING = new Environment(Map.of(), Path.of(""));
    private static final String MATERIAL = "verificationMaterial";
    private static final String ENTRY = MATERIAL + "/tlogEntries/0/";
    private static final String TIMESTAMP = MATERIAL + "/timestampVerificationData/rfc3161Timestamps/0/signedTimestamp";
    private static final List<String> PARTS = List.of(
            "dsseEnvelope/payload",
            "dsseEnvelope/signatures/0/sig",
            MATERIAL + "/certificate/rawBytes",
            ENTRY + "canonicalizedBody",
            ENTRY + "logId/keyId",
            ENTRY + "inclusionProof/hashes/0",
            ENTRY + "inclusionPromise/signedEntryTimestamp",
            TIMESTAMP);
    private static final byte[] STATEMENT = "{\"word\":\"café\"}".getBytes(UTF_8);

    @AutoClose
    final PrivateSigstore sigstore = new PrivateSigstore();

    @Test
    void rekor2LogsAnEnvelopeByTheDigestOfWhatWasSigned() throws IOException {
        KeylessVerifier verifier = verifier(sigstore.trustedRoot());
        String bundle = sigstore.loggedByRekor2(sign(), DsseEnvelope.toSign(STATEMENT));
        assertOnlyTheOriginalVerifies(verifier, bundle);

        String ofPayload = sigstore.loggedByRekor2(sign(), STATEMENT);
        assertThatThrownBy(() -> verifier.bundle(ofPayload)).hasMessage("wrong log entry: it is for another payload");

        JsonValue other = Json.read(sigstore.loggedByRekor2(sign(), DsseEnvelope.toSign(STATEMENT)));
        Map.of("tlogEntries", "it is for another signature", "timestampVerificationData", "invalid signing time")
                .forEach((part, reason) -> assertThatThrownBy(() -> verifier.bundle(
                                Json.write(Json.read(bundle).withAt(other.at(MATERIAL, part), MATERIAL, part))))
                        .hasMessageContaining(reason));
        assertThatThrownBy(() ->
                        verifier.bundle(Json.write(Json.read(bundle).withoutAt(MATERIAL, "timestampVerificationData"))))
                .isInstanceOf(OperationFailure.class);
    }

    /** Bundles of Sigstore's conformance suite, if they lie beside the checkout. */
    @ParameterizedTest
    @ValueSource(strings = {"happy-path-intoto-in-dsse-v3", "rekor2-dsse-happy-path"})
    void realBundles(String name) throws IOException {
        Path folder = Path.of(System.getProperty("pintle.bundles", "../../shared/sigstore"), name);
        assumeTrue(Files.isDirectory(folder), "there is no " + folder);
        assertOnlyTheOriginalVerifies(
                verifier(folder.resolve("trusted_root.json")),
                Files.readString(folder.resolve("bundle.sigstore.json")));
    }

    private static void assertOnlyTheOriginalVerifies(KeylessVerifier verifier, String original) {
        assertThat(verifier.bundle(original)).contains("(issuer https://");
        JsonValue tree = Json.read(original);
        String bundle = Json.write(tree);
        for (String part : PARTS) {
            String text = textAt(tree, part);
            if (!text.isEmpty()) {
                byte[] bytes = Base64.getDecoder().decode(text);
                bytes[bytes.length - 2] ^= 1;
                assertRefused(
                        verifier, part, bundle.replace(text, Base64.getEncoder().encodeToString(bytes)));
            }
        }
        String note = textAt(tree, ENTRY + "inclusionProof/checkpoint/envelope");
        assertRefused(verifier, "checkpoint", bundle.replace(Json.write(note), Json.write("x" + note)));
    }

    private static void assertRefused(KeylessVerifier verifier, String part, String bundle) {
        assertThatThrownBy(() -> verifier.bundle(bundle), "a changed %s", part).isInstanceOf(OperationFailure.class);
    }

    private static String textAt(JsonValue tree, String path) {
        JsonValue found = tree;
        for (String step : path.split("/", -1)) {
            found = step.equals("0") ? found.items().stream().findFirst().orElse(JsonValue.MISSING) : found.at(step);
        }
        return found.text();
    }

    private String sign() {
        TrustedRoot root = new TrustedRoot(sigstore.trustedRoot(), NOTHING);
        return new KeylessSigner(sigstore.token("dev@example.com"), sigstore.url(), sigstore.url(), root, NOTHING)
                .bundle(STATEMENT);
    }

    private static KeylessVerifier verifier(Path root) {
        return new KeylessVerifier(Expected.matching("."), Expected.matching("."), new TrustedRoot(root, NOTHING));
    }
}
