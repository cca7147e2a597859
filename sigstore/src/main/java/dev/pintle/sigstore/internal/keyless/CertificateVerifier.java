package dev.pintle.sigstore.internal.keyless;

import static java.util.Objects.requireNonNullElse;

import dev.pintle.sigstore.internal.format.DsseEnvelope;
import dev.pintle.sigstore.internal.keyless.KeylessSignature.Signed;
import dev.pintle.support.internal.report.OperationFailure;
import dev.sigstore.bundle.Bundle;
import dev.sigstore.encryption.certificates.Certificates;
import dev.sigstore.encryption.signers.Verifiers;
import dev.sigstore.fulcio.client.FulcioVerifier;
import dev.sigstore.rekor.client.RekorEntry;
import dev.sigstore.rekor.client.RekorVerifier;
import dev.sigstore.timestamp.client.ImmutableTimestampResponse;
import dev.sigstore.timestamp.client.TimestampVerifier;
import dev.sigstore.trustroot.SigstoreTrustedRoot;
import dev.sigstore.trustroot.TransparencyLog;
import java.security.GeneralSecurityException;
import java.security.PublicKey;
import java.security.cert.X509Certificate;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;

/**
 * Establishes who made a signature. It calls the parts of sigstore-java's {@code KeylessVerifier}, because the whole
 * cannot read cosign's statements or older format, and does not hold the log's time against the certificate.
 */
record CertificateVerifier(SigstoreTrustedRoot root) {
    private static final String CODE_SIGNING = "1.3.6.1.5.5.7.3.3";

    CertificateIdentity verify(KeylessSignature evidence) {
        X509Certificate certificate = evidence.certificate();
        Signed signed = evidence.signed();
        requireTrusted(certificate);
        Check.that(
                "invalid signature",
                () -> Check.require(
                        verifies(certificate.getPublicKey(), signed.message(), signed.signature()),
                        "the certificate's key did not sign this payload"));
        TransparencyLog log = Check.get("invalid log proof", () -> logThatHolds(evidence.entry()));
        Check.that("wrong log entry", () -> RekorEntryCheck.requireSame(evidence));
        Check.that("invalid signing time", () -> requireTimely(evidence, log));
        return Check.get("invalid certificate", () -> CertificateIdentity.of(certificate));
    }

    /** Its chain, and its signed certificate timestamp. */
    void requireTrusted(X509Certificate certificate) {
        Check.that("untrusted certificate", () -> {
            FulcioVerifier.newFulcioVerifier(root).verifySigningCertificate(Certificates.toCertPath(certificate));
            List<String> uses = certificate.getExtendedKeyUsage();
            Check.require(uses != null && uses.contains(CODE_SIGNING), "it is not for signing code");
        });
    }

    private TransparencyLog logThatHolds(RekorEntry entry) throws Exception {
        TransparencyLog log = TransparencyLog.find(
                        root.getTLogs(), HexFormat.of().parseHex(entry.getLogID()))
                .orElseThrow(() -> new OperationFailure("its log is not in the trusted root"));
        if (entry.getVerification().getInclusionProof() != null) {
            RekorVerifier.newRekorVerifier(root).verifyEntry(entry);
        } else {
            Check.require(
                    verifies(
                            log.getPublicKey().toJavaPublicKey(),
                            entry.getSignableContent(),
                            DsseEnvelope.decode(promise(entry))),
                    "the log did not sign this entry");
        }
        return log;
    }

    /** An entry's own time counts only under the log's signed promise. */
    private void requireTimely(KeylessSignature evidence, TransparencyLog log) throws Exception {
        List<Instant> times = new ArrayList<>();
        if (!promise(evidence.entry()).isEmpty()) {
            times.add(evidence.entry().getIntegratedTimeInstant());
        }
        for (Bundle.Timestamp timestamp : evidence.timestamps()) {
            var response = ImmutableTimestampResponse.builder()
                    .encoded(timestamp.getRfc3161Timestamp())
                    .build();
            TimestampVerifier.newTimestampVerifier(root)
                    .verify(response, evidence.signed().signature());
            times.add(response.getGenTime().toInstant());
        }
        Check.require(!times.isEmpty(), "neither a log nor a timestamp authority vouches for one");
        Instant from = evidence.certificate().getNotBefore().toInstant();
        Instant until = evidence.certificate().getNotAfter().toInstant();
        for (Instant time : times) {
            Check.require(
                    !time.isBefore(from) && !time.isAfter(until),
                    time + " is outside the certificate's life, " + from + " to " + until);
            Check.require(log.getPublicKey().getValidFor().contains(time), "the log's key was not in use at " + time);
        }
    }

    private static String promise(RekorEntry entry) {
        return requireNonNullElse(entry.getVerification().getSignedEntryTimestamp(), "");
    }

    private static boolean verifies(PublicKey key, byte[] message, byte[] signature) throws GeneralSecurityException {
        return Verifiers.newVerifier(key).verify(message, signature);
    }
}
