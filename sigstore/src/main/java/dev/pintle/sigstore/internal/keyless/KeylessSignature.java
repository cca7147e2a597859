package dev.pintle.sigstore.internal.keyless;

import dev.pintle.sigstore.internal.format.DsseEnvelope;
import dev.pintle.support.internal.json.Json;
import dev.pintle.support.internal.json.JsonValue;
import dev.sigstore.bundle.Bundle;
import dev.sigstore.encryption.certificates.Certificates;
import dev.sigstore.rekor.client.ImmutableRekorEntry;
import dev.sigstore.rekor.client.ImmutableVerification;
import dev.sigstore.rekor.client.RekorEntry;
import java.io.StringReader;
import java.security.cert.X509Certificate;
import java.util.List;
import java.util.Map;

/** What a keyless signature offers, in either format. None of it is believed yet. */
record KeylessSignature(
        Signed signed, X509Certificate certificate, RekorEntry entry, List<Bundle.Timestamp> timestamps) {
    private static final String SIGNATURE = "dev.cosignproject.cosign/signature";
    private static final String CERTIFICATE = "dev.sigstore.cosign/certificate";
    private static final String LOG_ENTRY = "dev.sigstore.cosign/bundle";
    private static final String NO_CERTIFICATE = "no certificate: it was signed with a key, not by an identity";
    private static final String NO_PROOF = "no log proof: nothing shows that the signature is in a transparency log";
    private static final String MALFORMED = "malformed signature";

    static KeylessSignature ofBundle(String json) {
        JsonValue tree = Json.read(json);
        JsonValue material = tree.at("verificationMaterial");
        Check.require(!material.at("publicKey").isPresent(), NO_CERTIFICATE);
        Check.require(
                material.items("tlogEntries").stream()
                        .anyMatch(entry -> entry.at("inclusionProof").isPresent()),
                NO_PROOF);
        Signed signed = Signed.in(new DsseEnvelope(tree.at("dsseEnvelope")));
        return Check.get(MALFORMED, () -> {
            Bundle bundle = Bundle.from(new StringReader(json));
            return new KeylessSignature(
                    signed,
                    Certificates.getLeaf(bundle.getCertPath()),
                    bundle.getEntries().get(0),
                    bundle.getTimestamps());
        });
    }

    static KeylessSignature ofLegacySignature(byte[] payload, Map<String, String> annotations) {
        return legacy(
                new Signed(false, payload, DsseEnvelope.decode(annotations.getOrDefault(SIGNATURE, ""))), annotations);
    }

    static KeylessSignature ofLegacyAttestation(byte[] envelope, Map<String, String> annotations) {
        return legacy(Signed.in(new DsseEnvelope(Json.read(envelope))), annotations);
    }

    /** The chain that comes with the certificate is not read: only the trusted root's chains count. */
    private static KeylessSignature legacy(Signed signed, Map<String, String> annotations) {
        String certificate = annotations.getOrDefault(CERTIFICATE, "");
        String entry = annotations.getOrDefault(LOG_ENTRY, "");
        Check.require(!certificate.isEmpty(), NO_CERTIFICATE);
        Check.require(!entry.isEmpty(), NO_PROOF);
        return Check.get(
                MALFORMED,
                () -> new KeylessSignature(
                        signed,
                        (X509Certificate) Certificates.fromPem(certificate),
                        promised(Json.read(entry)),
                        List.of()));
    }

    /** The older format has the log's signed promise of inclusion, and no Merkle proof. */
    private static RekorEntry promised(JsonValue json) {
        JsonValue entry = json.at("Payload");
        return ImmutableRekorEntry.builder()
                .body(entry.text("body"))
                .integratedTime(entry.at("integratedTime").numberOr(0))
                .logIndex(entry.at("logIndex").numberOr(0))
                .logID(entry.text("logID"))
                .verification(ImmutableVerification.builder()
                        .signedEntryTimestamp(json.text("SignedEntryTimestamp"))
                        .build())
                .build();
    }

    /** A payload and its signature. The payload of a DSSE envelope is an in-toto statement. */
    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    record Signed(boolean isEnvelope, byte[] payload, byte[] signature) {
        static Signed in(DsseEnvelope envelope) {
            List<byte[]> signatures = envelope.signatures();
            Check.require(signatures.size() == 1, "the envelope has " + signatures.size() + " signatures, not one");
            return new Signed(true, envelope.statement(), signatures.get(0));
        }

        /** What the signature is over. sigstore-java's encoding of an envelope counts chars where it should count bytes. */
        byte[] message() {
            return isEnvelope ? DsseEnvelope.toSign(payload) : payload;
        }

        JsonValue envelope() {
            return DsseEnvelope.of(payload, signature).json();
        }
    }
}
