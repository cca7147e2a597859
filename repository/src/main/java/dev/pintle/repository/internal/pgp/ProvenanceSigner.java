package dev.pintle.repository.internal.pgp;

import dev.pintle.support.internal.report.OperationFailure;
import java.io.IOException;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Date;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import org.bouncycastle.bcpg.HashAlgorithmTags;
import org.bouncycastle.bcpg.SymmetricKeyAlgorithmTags;
import org.bouncycastle.openpgp.PGPException;
import org.bouncycastle.openpgp.PGPKeyRing;
import org.bouncycastle.openpgp.PGPPrivateKey;
import org.bouncycastle.openpgp.PGPPublicKey;
import org.bouncycastle.openpgp.PGPSecretKey;
import org.bouncycastle.openpgp.PGPSecretKeyRing;
import org.bouncycastle.openpgp.PGPSignature;
import org.bouncycastle.openpgp.PGPSignatureGenerator;
import org.bouncycastle.openpgp.PGPSignatureSubpacketGenerator;
import org.bouncycastle.openpgp.api.OpenPGPCertificate.OpenPGPComponentKey;
import org.bouncycastle.openpgp.operator.bc.BcPBESecretKeyDecryptorBuilder;
import org.bouncycastle.openpgp.operator.bc.BcPGPContentSignerBuilder;
import org.bouncycastle.openpgp.operator.bc.BcPGPDigestCalculatorProvider;

/** Makes provenance files with a secret key that has been unlocked. Thread-safe. */
public final class ProvenanceSigner {
    private final PGPPublicKey publicKey;
    private final PGPPrivateKey privateKey;
    private final Clock clock;

    private ProvenanceSigner(PGPPublicKey publicKey, PGPPrivateKey privateKey, Clock clock) {
        this.publicKey = publicKey;
        this.privateKey = privateKey;
        this.clock = clock;
    }

    /** Asks for a passphrase only if the key has one, with the name of its owner. */
    public static ProvenanceSigner unlock(
            KeyringFile keys, String wanted, Function<String, char[]> passphrases, Clock clock) {
        if (!(ringFor(keys, wanted) instanceof PGPSecretKeyRing ring)) {
            throw new OperationFailure("provided key is not a private key. Try providing a keyring with secret keys\n"
                    + "GnuPG keeps them apart. Make one with: gpg --export-secret-keys > keyring.gpg");
        }
        PgpCertificate owner = keys.certificateOf(ring);
        List<String> objections = new ArrayList<>();
        for (OpenPGPComponentKey key : owner.keys()) {
            PGPSecretKey secret = ring.getSecretKey(key.getKeyIdentifier());
            Optional<String> objection = owner.objectionTo(key, clock.instant());
            if (objection.isEmpty() && secret != null && !secret.isPrivateKeyEmpty()) {
                return unlock(secret, owner.names().stream().findFirst().orElse(wanted), passphrases, clock);
            }
            objections.add(objection.orElse("the keyring lacks the secret part of a key, as for one on a smart card"));
        }
        throw new OperationFailure("cannot sign with \"" + wanted + "\": " + objections.get(0));
    }

    private static ProvenanceSigner unlock(
            PGPSecretKey secret, String owner, Function<String, char[]> passphrases, Clock clock) {
        char[] passphrase = secret.getKeyEncryptionAlgorithm() == SymmetricKeyAlgorithmTags.NULL
                ? new char[0]
                : passphrases.apply(owner);
        try {
            return new ProvenanceSigner(
                    secret.getPublicKey(),
                    secret.extractPrivateKey(
                            new BcPBESecretKeyDecryptorBuilder(new BcPGPDigestCalculatorProvider()).build(passphrase)),
                    clock);
        } catch (PGPException e) {
            throw new OperationFailure(
                    "openpgp: invalid data: private key checksum failure: the passphrase for \"" + owner
                            + "\" is wrong",
                    e);
        }
    }

    /** As in Helm, a whole name wins over a part of one. The end of a fingerprint will do too. */
    private static PGPKeyRing ringFor(KeyringFile keys, String wanted) {
        String digits = wanted.replace(" ", "").replaceFirst("^0x", "").toUpperCase(Locale.ROOT);
        for (Predicate<PGPPublicKey> matches : List.<Predicate<PGPPublicKey>>of(
                key -> PgpCertificate.namesOf(key).contains(wanted),
                key -> PgpCertificate.namesOf(key).stream().anyMatch(name -> name.contains(wanted)),
                key -> digits.length() >= 16
                        && PgpCertificate.fingerprintOf(key).endsWith(digits))) {
            List<PGPKeyRing> found = keys.rings().stream()
                    .filter(ring -> matches.test(ring.getPublicKey()))
                    .toList();
            if (found.stream()
                            .map(ring -> ring.getPublicKey().getKeyID())
                            .distinct()
                            .count()
                    > 1) {
                throw new OperationFailure("more than one key contain the id \"" + wanted + "\"");
            } else if (!found.isEmpty()) {
                return found.stream()
                        .filter(PGPSecretKeyRing.class::isInstance)
                        .findFirst()
                        .orElse(found.get(0));
            }
        }
        throw new OperationFailure("private key not found: no name in the keyring holds \"" + wanted + "\"");
    }

    /** Returns the provenance file for an archive, which also holds the metadata. */
    @SuppressWarnings("JavaUtilDate") // Bouncy Castle's API takes it.
    public byte[] sign(Map<String, ?> metadata, String fileName, byte[] archive) {
        PGPSignatureGenerator signer = new PGPSignatureGenerator(
                new BcPGPContentSignerBuilder(publicKey.getAlgorithm(), HashAlgorithmTags.SHA512), publicKey);
        PGPSignatureSubpacketGenerator facts = new PGPSignatureSubpacketGenerator();
        facts.setSignatureCreationTime(true, Date.from(clock.instant()));
        facts.setIssuerFingerprint(false, publicKey);
        try {
            signer.init(PGPSignature.CANONICAL_TEXT_DOCUMENT, privateKey);
            signer.setHashedSubpackets(facts.generate());
            return ClearSignedMessage.sign(ProvenanceText.of(metadata, fileName, archive), signer);
        } catch (IOException | PGPException e) {
            throw new OperationFailure("failed to sign: " + e.getMessage(), e);
        }
    }
}
