package dev.pintle.repository.internal.pgp;

import dev.pintle.chart.internal.yaml.Yaml;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.support.internal.report.OperationFailure;
import java.time.Clock;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import org.bouncycastle.openpgp.PGPException;
import org.bouncycastle.openpgp.PGPKeyRing;
import org.bouncycastle.openpgp.PGPSignature;
import org.bouncycastle.openpgp.api.OpenPGPCertificate.OpenPGPComponentKey;
import org.bouncycastle.openpgp.api.OpenPGPSignature.OpenPGPDocumentSignature;
import org.bouncycastle.openpgp.operator.bc.BcPGPContentVerifierBuilderProvider;

/**
 * Checks archives against their provenance files.
 *
 * @param clock says which keys and signatures have expired
 */
public record ProvenanceVerifier(KeyringFile keys, Clock clock) {
    /**
     * Who has signed an archive.
     *
     * @param fingerprint of the primary key, even if a subkey signed
     * @param digest of the archive
     */
    public record Signature(List<String> signers, String fingerprint, String digest) {}

    /** Fails unless one of the keys has signed the archive's digest under that file name. */
    public Signature verify(String fileName, byte[] archive, byte[] provenanceFile) {
        ClearSignedMessage message = ClearSignedMessage.parse(Yaml.fromUtf16(GoString.of(provenanceFile)));
        PgpCertificate signer = signerOf(message);
        String digest = ProvenanceText.requireDigest(String.join("\n", message.lines()), fileName, archive);
        return new Signature(List.copyOf(signer.names()), signer.fingerprint(), digest);
    }

    /** The first signature by a known key decides. */
    private PgpCertificate signerOf(ClearSignedMessage message) {
        for (PGPSignature signature : message.signatures()) {
            for (PGPKeyRing ring : keys.rings()) {
                if (signature.getKeyIdentifiers().stream().anyMatch(id -> ring.getPublicKey(id) != null)) {
                    PgpCertificate owner = keys.certificateOf(ring);
                    requireValid(signature, message, owner, clock.instant());
                    return owner;
                }
            }
        }
        throw new OperationFailure(
                message.signatures().isEmpty()
                        ? "signature block not found"
                        : "openpgp: signature made by unknown entity: the keyring lacks the key "
                                + HexFormat.of()
                                        .withUpperCase()
                                        .toHexDigits(message.signatures().get(0).getKeyID()));
    }

    private static void requireValid(
            PGPSignature signature, ClearSignedMessage message, PgpCertificate owner, Instant now) {
        OpenPGPComponentKey key = owner.keys().stream()
                .filter(each -> signature.hasKeyIdentifier(each.getKeyIdentifier()))
                .findFirst()
                .orElseThrow(() -> new OperationFailure("openpgp: signature made by unknown entity"));
        owner.objectionTo(key, now).ifPresent(objection -> {
            throw new OperationFailure(objection);
        });
        OpenPGPDocumentSignature checked = new OpenPGPDocumentSignature(signature, key);
        try {
            signature.init(new BcPGPContentVerifierBuilderProvider(), key.getPGPPublicKey());
            signature.update(message.signedBytes());
            if (signature.getSignatureType() > PGPSignature.CANONICAL_TEXT_DOCUMENT || !checked.verify()) {
                throw new OperationFailure(
                        "openpgp: invalid signature: the provenance file was changed after it was signed");
            } else if (!checked.isValid(PgpCertificate.policy())) {
                throw new OperationFailure("openpgp: invalid signature: its key was not valid when it was made");
            }
        } catch (PGPException e) {
            throw new OperationFailure("openpgp: invalid signature: " + e.getMessage(), e);
        }
        long life = signature.hasSubpackets() ? signature.getHashedSubPackets().getSignatureExpirationTime() : 0;
        if (life > 0
                && signature.getCreationTime().toInstant().plusSeconds(life).isBefore(now)) {
            throw new OperationFailure("openpgp: signature expired");
        }
    }
}
