package dev.pintle.sigstore.internal.keyless;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pintle.sigstore.internal.keyless.KeylessVerifier.Expected;
import dev.pintle.support.internal.json.Json;
import dev.pintle.support.internal.json.JsonValue;
import dev.pintle.support.internal.process.Environment;
import dev.pintle.support.internal.report.OperationFailure;
import dev.pintle.testbed.Scratch;
import dev.pintle.testbed.sigstore.PrivateSigstore;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;

class KeylessVerifierTest {
    private static final String WHO = "dev@example.com";
    private static final Environment NOTHING = new Environment(Map.of(), Path.of(""));
    private static final PrivateSigstore SIGSTORE = new PrivateSigstore();
    private static final KeylessVerifier JUDGE = judge(SIGSTORE.trustedRoot());
    private static final JsonValue BUNDLE = sign(SIGSTORE, "{\"word\":\"café\"}");
    private static final JsonValue OTHER = sign(SIGSTORE, "{}");

    @AfterAll
    static void stop() {
        SIGSTORE.close();
    }

    @Test
    void namesWhoSigned() {
        assertThat(JUDGE.bundle(Json.write(BUNDLE))).isEqualTo("dev@example.com (issuer https://issuer.invalid)");
    }

    @Test
    void refusesAnotherPayload() {
        JsonValue envelope = BUNDLE.at("dsseEnvelope").with("payload", OTHER.text("dsseEnvelope", "payload"));
        assertRefused(JUDGE, BUNDLE.with("dsseEnvelope", envelope), "invalid signature");
    }

    @Test
    void refusesAMissingProof() {
        assertRefused(JUDGE, withEntry(entry(BUNDLE).without("inclusionProof")), "no log proof");
    }

    @Test
    void refusesAForgedProof() {
        JsonValue entry = entry(BUNDLE);
        JsonValue proof = entry.at("inclusionProof");
        String note = proof.text("checkpoint", "envelope");
        for (JsonValue forged : List.of(
                proof.with("hashes", List.of(proof.text("rootHash"))),
                proof.with("checkpoint", Map.of("envelope", note.replace(" - 1\n", " - 2\n"))),
                proof.without("checkpoint"),
                entry(OTHER).at("inclusionProof"))) {
            assertRefused(JUDGE, withEntry(entry.with("inclusionProof", forged)), "invalid log proof");
        }
        assertRefused(JUDGE, withEntry(entry.with("integratedTime", "1")), "invalid log proof");
    }

    @Test
    void refusesTheEntryOfAnotherSignature() {
        assertRefused(JUDGE, withEntry(entry(OTHER)), "wrong log entry");
    }

    @Test
    void refusesATimeThatNobodyVouchesFor() {
        JsonValue bare = withEntry(entry(BUNDLE).without("inclusionPromise"));
        assertRefused(JUDGE, bare, "No timestamp");
        Object junk = Map.of("rfc3161Timestamps", List.of(Map.of("signedTimestamp", "AAAA")));
        assertRefused(
                JUDGE,
                bare.with(
                        "verificationMaterial",
                        bare.at("verificationMaterial").with("timestampVerificationData", junk)),
                "invalid signing time");
    }

    @Test
    void refusesAnEntryMadeAfterTheCertificateExpired() {
        try (PrivateSigstore late = new PrivateSigstore(Duration.ofHours(1))) {
            assertThatThrownBy(() -> sign(late, "{}"))
                    .hasMessageContainingAll("invalid signing time", "outside the certificate's life");
        }
    }

    @Test
    void needsEachPartOfTheTrustedRoot() throws IOException {
        try (PrivateSigstore stranger = new PrivateSigstore();
                Scratch folder = new Scratch()) {
            JsonValue own = Json.read(Files.readAllBytes(SIGSTORE.trustedRoot()));
            JsonValue foreign = Json.read(Files.readAllBytes(stranger.trustedRoot()));
            Map.of(
                            "certificateAuthorities",
                            "untrusted certificate: Certificate was not verifiable",
                            "ctlogs",
                            "untrusted certificate: No valid SCTs",
                            "tlogs",
                            "its log is not in the trusted root")
                    .forEach((part, reason) -> assertRefused(
                            judge(folder.write(
                                    part,
                                    Json.write(own.with(part, foreign.at(part))).getBytes(StandardCharsets.UTF_16))),
                            BUNDLE,
                            reason));
        }
    }

    @Test
    void checksThePromiseInTheOlderFormat() {
        long time = Long.parseLong(entry(BUNDLE).text("integratedTime"));
        String promise = entry(BUNDLE).text("inclusionPromise", "signedEntryTimestamp");
        assertThat(legacy(time, promise)).startsWith(WHO);
        assertThatThrownBy(() -> legacy(time + 1, promise)).hasMessageStartingWith("invalid log proof");
        assertThatThrownBy(() -> legacy(time, "")).hasMessageStartingWith("invalid log proof");
    }

    private static String legacy(long time, String promise) {
        JsonValue entry = entry(BUNDLE);
        Object payload = Map.of(
                "body",
                entry.text("canonicalizedBody"),
                "integratedTime",
                time,
                "logIndex",
                Long.parseLong(entry.text("logIndex")),
                "logID",
                HexFormat.of().formatHex(Base64.getDecoder().decode(entry.text("logId", "keyId"))));
        return JUDGE.legacyAttestation(
                Json.write(BUNDLE.at("dsseEnvelope")).getBytes(UTF_8),
                Map.of(
                        "dev.sigstore.cosign/certificate",
                        "-----BEGIN CERTIFICATE-----\n" + BUNDLE.text("verificationMaterial", "certificate", "rawBytes")
                                + "\n-----END CERTIFICATE-----\n",
                        "dev.sigstore.cosign/bundle",
                        Json.write(Map.of("SignedEntryTimestamp", promise, "Payload", payload))));
    }

    private static KeylessVerifier judge(Path root) {
        return new KeylessVerifier(
                Expected.exactly(WHO), Expected.exactly(PrivateSigstore.ISSUER), new TrustedRoot(root, NOTHING));
    }

    private static JsonValue sign(PrivateSigstore sigstore, String statement) {
        TrustedRoot root = new TrustedRoot(sigstore.trustedRoot(), NOTHING);
        return Json.read(new KeylessSigner(sigstore.token(WHO), sigstore.url(), sigstore.url(), root, NOTHING)
                .bundle(statement.getBytes(UTF_8)));
    }

    private static JsonValue entry(JsonValue bundle) {
        return bundle.items("verificationMaterial", "tlogEntries").get(0);
    }

    private static JsonValue withEntry(JsonValue entry) {
        return BUNDLE.with(
                "verificationMaterial", BUNDLE.at("verificationMaterial").with("tlogEntries", List.of(entry)));
    }

    private static void assertRefused(KeylessVerifier judge, JsonValue bundle, String reason) {
        assertThatThrownBy(() -> judge.bundle(Json.write(bundle)))
                .isInstanceOf(OperationFailure.class)
                .hasMessageContaining(reason);
    }
}
