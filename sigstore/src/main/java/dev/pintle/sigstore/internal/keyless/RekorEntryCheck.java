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
        Check.require(kind.startsWith("hashedrekord ") != evidence.signed().isEnvelope(), "it is of the kind " + kind);
        switch (kind) {
            case "hashedrekord 0.0.1" ->
                compare(
                        evidence,
                        HexFormat.of().parseHex(spec.text("data", "hash", "value")),
                        spec.text("signature", "content"),
                        spec.text("signature", "publicKey", "content"));
            case "dsse 0.0.1" -> {
                JsonValue signature = only(spec.items("signatures"));
                compare(
                        evidence,
                        HexFormat.of().parseHex(spec.text("payloadHash", "value")),
                        signature.text("signature"),
                        signature.text("verifier"));
            }
            case "dsse 0.0.2" -> {
                JsonValue signature = only(spec.items("dsseV002", "signatures"));
                compare(
                        evidence,
                        DsseEnvelope.decode(spec.text("dsseV002", "payloadHash", "digest")),
                        signature.text("content"),
                        signature.text("verifier", "x509Certificate", "rawBytes"));
            }
            default -> throw new OperationFailure("entries of the kind " + kind + " are not supported");
        }
    }

    private static JsonValue only(List<JsonValue> signatures) {
        Check.require(signatures.size() == 1, "it has " + signatures.size() + " signatures, not one");
        return signatures.get(0);
    }

    private static void compare(KeylessSignature evidence, byte[] digest, String signature, String certificate)
            throws GeneralSecurityException {
        Signed signed = evidence.signed();
        Check.require(
                Arrays.equals(digest, MessageDigest.getInstance("SHA-256").digest(signed.payload())),
                "it is for another payload");
        Check.require(Arrays.equals(DsseEnvelope.decode(signature), signed.signature()), "it is for another signature");
        // The JDK reads both PEM and DER here.
        Check.require(
                Certificates.fromDer(DsseEnvelope.decode(certificate)).equals(evidence.certificate()),
                "it is for another certificate");
    }
}
