package dev.pintle.repository.internal.pgp;

import dev.pintle.chart.internal.yaml.Yaml;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.support.internal.process.LocalFiles;
import dev.pintle.support.internal.report.OperationFailure;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.bouncycastle.bcpg.ArmoredInputStream;
import org.bouncycastle.gpg.keybox.KeyBlob;
import org.bouncycastle.gpg.keybox.PublicKeyRingBlob;
import org.bouncycastle.gpg.keybox.bc.BcKeyBox;
import org.bouncycastle.openpgp.PGPException;
import org.bouncycastle.openpgp.PGPKeyRing;
import org.bouncycastle.openpgp.PGPPublicKey;
import org.bouncycastle.openpgp.PGPPublicKeyRing;
import org.bouncycastle.openpgp.PGPSecretKeyRing;
import org.bouncycastle.openpgp.PGPSignature;
import org.bouncycastle.openpgp.PGPSignatureList;
import org.bouncycastle.openpgp.bc.BcPGPObjectFactory;

/** The keys in a keyring: binary, armored, or one of GnuPG's keyboxes. */
public final class KeyringFile {
    private static final String EXPORT =
            "Make one with: gpg --export > keyring.gpg, or to sign: gpg --export-secret-keys > keyring.gpg";
    private static final String ARMOR = "-----BEGIN PGP ";

    private final List<PGPKeyRing> rings = new ArrayList<>();

    /** A revocation certificate is a signature that stands alone. */
    private final List<PGPSignature> looseSignatures = new ArrayList<>();

    private String content = "";

    private KeyringFile() {}

    public static KeyringFile read(Path file) {
        KeyringFile keys = new KeyringFile();
        try {
            keys.content = LocalFiles.read(file);
            keys.add(Yaml.fromUtf16(keys.content));
        } catch (OperationFailure e) {
            throw new OperationFailure("failed to load keyring: " + e.getMessage() + "\n" + EXPORT, e);
        } catch (IOException | RuntimeException e) {
            // Bouncy Castle meets damaged packets with exceptions of many kinds.
            throw new OperationFailure(
                    "failed to load keyring: " + file + " is damaged, or is no OpenPGP keyring\n" + EXPORT, e);
        }
        if (keys.rings.isEmpty()) {
            throw new OperationFailure("failed to load keyring: " + file + " holds no keys\n" + EXPORT);
        }
        return keys;
    }

    /** Whether a chart's file is a copy of this keyring. Loading a chart drops a byte order mark. */
    public boolean hasContent(String other) {
        return other.equals(GoString.trimPrefix(content, GoString.ofRune(0xFEFF)));
    }

    private void add(String content) throws IOException {
        if (content.startsWith("KBXf", 8)) {
            for (KeyBlob blob : new BcKeyBox(GoString.bytes(content)).getKeyBlobs()) {
                rings.addAll(blob instanceof PublicKeyRingBlob key ? List.of(key.getPGPPublicKeyRing()) : List.of());
            }
        } else if (!content.contains(ARMOR)) {
            addPackets(new ByteArrayInputStream(GoString.bytes(content)));
        }
        // A project's KEYS file has many blocks, with text between them.
        for (int at = content.indexOf(ARMOR), next; at >= 0; at = next) {
            next = content.indexOf(ARMOR, at + 1);
            byte[] block = GoString.bytes(content.substring(at, next < 0 ? content.length() : next));
            addPackets(new ArmoredInputStream(new ByteArrayInputStream(block)));
        }
    }

    private void addPackets(InputStream packets) throws IOException {
        BcPGPObjectFactory objects = new BcPGPObjectFactory(packets);
        for (Object object = objects.nextObject(); object != null; object = objects.nextObject()) {
            if (object instanceof PGPKeyRing ring) {
                rings.add(ring);
            } else if (object instanceof PGPSignatureList signatures) {
                signatures.forEach(looseSignatures::add);
            }
        }
    }

    List<PGPKeyRing> rings() {
        return rings;
    }

    /** All copies of a key as one, since a later copy may bring its revocation or a new date. */
    PgpCertificate certificateOf(PGPKeyRing ring) {
        PGPPublicKeyRing joined = publicPart(ring);
        try {
            for (PGPKeyRing other : rings) {
                if (other != ring
                        && Arrays.equals(
                                other.getPublicKey().getFingerprint(),
                                ring.getPublicKey().getFingerprint())) {
                    joined = PGPPublicKeyRing.join(joined, publicPart(other));
                }
            }
        } catch (PGPException e) {
            throw new OperationFailure("the keyring has two copies of a key that do not agree", e);
        }
        return new PgpCertificate(PGPPublicKeyRing.insertPublicKey(joined, withRevocations(joined.getPublicKey())));
    }

    private PGPPublicKey withRevocations(PGPPublicKey primary) {
        PGPPublicKey key = primary;
        for (PGPSignature signature : looseSignatures) {
            if (signature.getSignatureType() == PGPSignature.KEY_REVOCATION
                    && signature.hasKeyIdentifier(key.getKeyIdentifier())) {
                key = PGPPublicKey.addCertification(key, signature);
            }
        }
        return key;
    }

    private static PGPPublicKeyRing publicPart(PGPKeyRing ring) {
        return ring instanceof PGPSecretKeyRing secret ? secret.toCertificate() : (PGPPublicKeyRing) ring;
    }
}
