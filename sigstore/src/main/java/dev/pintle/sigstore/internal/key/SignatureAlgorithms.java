package dev.pintle.sigstore.internal.key;

import dev.pintle.support.internal.report.OperationFailure;
import java.io.IOException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.List;
import org.bouncycastle.crypto.Digest;
import org.bouncycastle.crypto.Signer;
import org.bouncycastle.crypto.digests.SHA256Digest;
import org.bouncycastle.crypto.digests.SHA384Digest;
import org.bouncycastle.crypto.digests.SHA512Digest;
import org.bouncycastle.crypto.params.AsymmetricKeyParameter;
import org.bouncycastle.crypto.params.ECKeyParameters;
import org.bouncycastle.crypto.params.ECPrivateKeyParameters;
import org.bouncycastle.crypto.params.ECPublicKeyParameters;
import org.bouncycastle.crypto.params.Ed25519PrivateKeyParameters;
import org.bouncycastle.crypto.params.Ed25519PublicKeyParameters;
import org.bouncycastle.crypto.params.RSAKeyParameters;
import org.bouncycastle.crypto.params.RSAPrivateCrtKeyParameters;
import org.bouncycastle.crypto.signers.DSADigestSigner;
import org.bouncycastle.crypto.signers.ECDSASigner;
import org.bouncycastle.crypto.signers.Ed25519Signer;
import org.bouncycastle.crypto.signers.Ed25519phSigner;
import org.bouncycastle.crypto.signers.RSADigestSigner;
import org.bouncycastle.crypto.util.SubjectPublicKeyInfoFactory;
import org.bouncycastle.math.ec.FixedPointCombMultiplier;

/** How cosign signs with each kind of key. */
final class SignatureAlgorithms {
    private SignatureAlgorithms() {}

    static AsymmetricKeyParameter requireKnown(AsymmetricKeyParameter key) {
        if (of(key).isEmpty()) {
            throw new OperationFailure("it must be ECDSA of 256 bits or more, RSA of 2048 bits or more, or Ed25519");
        }
        return key;
    }

    /** The first is for signing, since cosign verifies with it by default. The others are what some of cosign's versions and formats write. */
    static List<Signer> of(AsymmetricKeyParameter key) {
        if (key instanceof ECKeyParameters curved) {
            int bits = curved.getParameters().getCurve().getFieldSize();
            return bits < 256
                    ? List.of()
                    : bits == 256
                            ? List.of(ecdsa(new SHA256Digest()))
                            : List.of(
                                    ecdsa(new SHA256Digest()),
                                    ecdsa(bits <= 384 ? new SHA384Digest() : new SHA512Digest()));
        } else if (key instanceof RSAKeyParameters rsa && rsa.getModulus().bitLength() >= 2048) {
            return List.of(new RSADigestSigner(new SHA256Digest()));
        }
        return key instanceof Ed25519PrivateKeyParameters || key instanceof Ed25519PublicKeyParameters
                ? List.of(new Ed25519Signer(), new Ed25519phSigner(new byte[0]))
                : List.of();
    }

    private static Signer ecdsa(Digest digest) {
        return new DSADigestSigner(new ECDSASigner(), digest);
    }

    /** The SHA-256 of the public key's DER, in base64. A bundle names its key so. */
    static String fingerprint(AsymmetricKeyParameter key) {
        try {
            byte[] der = SubjectPublicKeyInfoFactory.createSubjectPublicKeyInfo(publicHalf(key))
                    .getEncoded();
            return Base64.getEncoder()
                    .encodeToString(MessageDigest.getInstance("SHA-256").digest(der));
        } catch (IOException | NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    private static AsymmetricKeyParameter publicHalf(AsymmetricKeyParameter key) {
        if (key instanceof ECPrivateKeyParameters curved) {
            return new ECPublicKeyParameters(
                    new FixedPointCombMultiplier()
                            .multiply(curved.getParameters().getG(), curved.getD()),
                    curved.getParameters());
        } else if (key instanceof RSAPrivateCrtKeyParameters rsa) {
            return new RSAKeyParameters(false, rsa.getModulus(), rsa.getPublicExponent());
        }
        return key instanceof Ed25519PrivateKeyParameters edwards ? edwards.generatePublicKey() : key;
    }
}
