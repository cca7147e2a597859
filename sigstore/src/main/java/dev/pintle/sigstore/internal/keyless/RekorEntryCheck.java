package dev.pintle.sigstore.internal.keyless;

import dev.pintle.sigstore.internal.format.DsseEnvelope;
import dev.pintle.sigstore.internal.keyless.KeylessSignature.Signed;
import dev.pintle.support.internal.json.Json;
import dev.pintle.support.internal.json.JsonValue;
import dev.pintle.support.internal.report.OperationFailure;
import dev.sigstore.encryption.certificates.Certificates;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;

/** What the body of a log entry is about. A proof for another signature proves nothing about this one. */
final class RekorEntryCheck {
    private RekorEntryCheck() {}

    static void requireSame(KeylessSignature evidence) throws GeneralSecurityException {
        JsonValue body = Json.read(DsseEnvelope.decode(evidence.entry().getBody()));
        String kind = body.text("kind") + " " + body.text("apiVersion");
        JsonValue spec = body.at("spec");
        Signed signed = evidence.signed();
        // Rekor 2 logs an envelope as a hashedrekord, by the digest of the bytes that were signed.
        Check.require(
                kind.equals("hashedrekord 0.0.2") || kind.startsWith("hashedrekord ") != signed.isEnvelope(),
                "it is of the kind " + kind);
        switch (kind) {
            case "hashedrekord 0.0.1" -> {
                requireDigest(signed.payload(), "SHA-256", HexFormat.of().parseHex(spec.text("data", "hash", "value")));
                requireSigner(
                        evidence, spec.text("signature", "content"), spec.text("signature", "publicKey", "content"));
            }
            case "dsse 0.0.1" -> {
                JsonValue signature = only(spec.items("signatures"));
                requireDigest(signed.payload(), "SHA-256", HexFormat.of().parseHex(spec.text("payloadHash", "value")));
                requireSigner(evidence, signature.text("signature"), signature.text("verifier"));
            }
            case "hashedrekord 0.0.2" ->
                requireVersion2(
                        evidence,
                        signed.message(),
                        spec.at("hashedRekordV002", "data"),
                        spec.at("hashedRekordV002", "signature"));
            case "dsse 0.0.2" ->
                requireVersion2(
                        evidence,
                        signed.payload(),
                        spec.at("dsseV002", "payloadHash"),
                        only(spec.items("dsseV002", "signatures")));
            default -> throw new OperationFailure("entries of the kind " + kind + " are not supported");
        }
    }

    private static JsonValue only(List<JsonValue> signatures) {
        Check.require(signatures.size() == 1, "it has " + signatures.size() + " signatures, not one");
        return signatures.get(0);
    }

    private static void requireVersion2(KeylessSignature evidence, byte[] hashed, JsonValue hash, JsonValue signature)
            throws GeneralSecurityException {
        String algorithm = hash.text("algorithm");
        Check.require(algorithm.matches("SHA2_(256|384|512)"), "its digest is of the unknown kind " + algorithm);
        requireDigest(hashed, algorithm.replace("SHA2_", "SHA-"), DsseEnvelope.decode(hash.text("digest")));
        requireSigner(evidence, signature.text("content"), signature.text("verifier", "x509Certificate", "rawBytes"));
    }

    private static void requireDigest(byte[] content, String algorithm, byte[] logged) throws GeneralSecurityException {
        Check.require(
                Arrays.equals(logged, MessageDigest.getInstance(algorithm).digest(content)),
                "it is for another payload");
    }

    private static void requireSigner(KeylessSignature evidence, String signature, String certificate)
            throws GeneralSecurityException {
        Check.require(
                Arrays.equals(DsseEnvelope.decode(signature), evidence.signed().signature()),
                "it is for another signature");
        // The JDK reads both PEM and DER here.
        Check.require(
                Certificates.fromDer(DsseEnvelope.decode(certificate)).equals(evidence.certificate()),
                "it is for another certificate");
    }
}
