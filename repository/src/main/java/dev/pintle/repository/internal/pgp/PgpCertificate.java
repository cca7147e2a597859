package dev.pintle.repository.internal.pgp;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Date;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import org.bouncycastle.bcpg.HashAlgorithmTags;
import org.bouncycastle.openpgp.PGPPublicKey;
import org.bouncycastle.openpgp.PGPPublicKeyRing;
import org.bouncycastle.openpgp.api.OpenPGPCertificate;
import org.bouncycastle.openpgp.api.OpenPGPCertificate.OpenPGPComponentKey;
import org.bouncycastle.openpgp.api.OpenPGPDefaultPolicy;
import org.bouncycastle.openpgp.api.OpenPGPPolicy;
import org.bouncycastle.openpgp.api.bc.BcOpenPGPImplementation;

/** One owner's public keys and names. */
@SuppressWarnings("JavaUtilDate") // Bouncy Castle's API takes it.
final class PgpCertificate {
    private final PGPPublicKeyRing ring;
    private final OpenPGPCertificate checked;

    PgpCertificate(PGPPublicKeyRing ring) {
        this.ring = ring;
        this.checked = new OpenPGPCertificate(ring, new BcOpenPGPImplementation(), policy());
    }

    /** Older keys bind their own names with SHA-1, and Helm takes those. */
    static OpenPGPPolicy policy() {
        return new OpenPGPDefaultPolicy().acceptCertificationSignatureHashAlgorithm(HashAlgorithmTags.SHA1);
    }

    static List<String> namesOf(PGPPublicKey primary) {
        List<String> names = new ArrayList<>();
        primary.getRawUserIDs().forEachRemaining(name -> names.add(new String(name, UTF_8)));
        return names;
    }

    static String fingerprintOf(PGPPublicKey key) {
        return HexFormat.of().withUpperCase().formatHex(key.getFingerprint());
    }

    List<String> names() {
        return namesOf(ring.getPublicKey());
    }

    String fingerprint() {
        return fingerprintOf(ring.getPublicKey());
    }

    /** The primary key comes first. */
    List<OpenPGPComponentKey> keys() {
        return checked.getKeys();
    }

    /** Why this key may not vouch for anything now, whenever it signed. */
    Optional<String> objectionTo(OpenPGPComponentKey key, Instant now) {
        String which = "the key " + fingerprintOf(key.getPGPPublicKey());
        for (OpenPGPComponentKey part : List.of(checked.getPrimaryKey(), key)) {
            if (part.getPGPPublicKey().hasRevocation()) {
                return Optional.of("openpgp: signature made by revoked key: " + which + " has been revoked");
            }
            long seconds = part.getPGPPublicKey().getValidSeconds();
            Instant end = part.getCreationTime().toInstant().plusSeconds(seconds);
            if (seconds > 0 && !end.isAfter(now)) {
                return Optional.of("openpgp: key expired: " + which + " expired at " + end);
            }
        }
        Date date = Date.from(now);
        if (!checked.getPrimaryKey().isBoundAt(date) || !key.isBoundAt(date)) {
            return Optional.of(which + " has no valid signature of its owner, or is too weak or not yet valid");
        }
        return key.isSigningKey(date) ? Optional.empty() : Optional.of(which + " is not meant for signing");
    }
}
