package dev.pintle.gotemplate.internal.sprig;

import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.Signature;
import java.security.spec.RSAPrivateCrtKeySpec;
import org.bouncycastle.asn1.ASN1ObjectIdentifier;
import org.bouncycastle.asn1.DERNull;
import org.bouncycastle.asn1.pkcs.PKCSObjectIdentifiers;
import org.bouncycastle.asn1.x509.AlgorithmIdentifier;
import org.bouncycastle.asn1.x9.X9ObjectIdentifiers;
import org.bouncycastle.crypto.CryptoException;
import org.bouncycastle.crypto.Digest;
import org.bouncycastle.crypto.Signer;
import org.bouncycastle.crypto.digests.SHA256Digest;
import org.bouncycastle.crypto.digests.SHA384Digest;
import org.bouncycastle.crypto.digests.SHA512Digest;
import org.bouncycastle.crypto.params.AsymmetricKeyParameter;
import org.bouncycastle.crypto.params.ECPrivateKeyParameters;
import org.bouncycastle.crypto.params.Ed25519PrivateKeyParameters;
import org.bouncycastle.crypto.params.RSAPrivateCrtKeyParameters;
import org.bouncycastle.crypto.signers.DSADigestSigner;
import org.bouncycastle.crypto.signers.ECDSASigner;
import org.bouncycastle.crypto.signers.Ed25519Signer;

/**
 * Signs by the algorithm that Go picks for a key. Bouncy Castle's builders for this are in a signed jar, which a JVM takes as
 * long to check as it takes to make an RSA key.
 */
record CertificateSigner(AlgorithmIdentifier algorithm, Signing signing) {
    /** RFC 8410. */
    private static final String ED25519 = "1.3.101.112";

    private interface Signing {
        byte[] of(byte[] content) throws CryptoException;
    }

    static CertificateSigner of(AsymmetricKeyParameter key) {
        if (key instanceof Ed25519PrivateKeyParameters) {
            return with(new ASN1ObjectIdentifier(ED25519), new Ed25519Signer(), key);
        } else if (key instanceof ECPrivateKeyParameters ec) {
            int curveBits = ec.getParameters().getCurve().getFieldSize();
            if (curveBits <= 256) {
                return ecdsa(X9ObjectIdentifiers.ecdsa_with_SHA256, new SHA256Digest(), key);
            }
            return curveBits <= 384
                    ? ecdsa(X9ObjectIdentifiers.ecdsa_with_SHA384, new SHA384Digest(), key)
                    : ecdsa(X9ObjectIdentifiers.ecdsa_with_SHA512, new SHA512Digest(), key);
        }
        return new CertificateSigner(
                new AlgorithmIdentifier(PKCSObjectIdentifiers.sha256WithRSAEncryption, DERNull.INSTANCE),
                content -> signWithRsa(key, content));
    }

    private static CertificateSigner ecdsa(ASN1ObjectIdentifier algorithm, Digest digest, AsymmetricKeyParameter key) {
        return with(algorithm, new DSADigestSigner(new ECDSASigner(), digest), key);
    }

    private static CertificateSigner with(ASN1ObjectIdentifier algorithm, Signer signer, AsymmetricKeyParameter key) {
        return new CertificateSigner(new AlgorithmIdentifier(algorithm), content -> {
            signer.init(true, key);
            signer.update(content, 0, content.length);
            return signer.generateSignature();
        });
    }

    /** By the JDK. Bouncy Castle's first signer or digest sets up logging, for which the JDK opens every jar. */
    private static byte[] signWithRsa(AsymmetricKeyParameter given, byte[] content) throws CryptoException {
        if (!(given instanceof RSAPrivateCrtKeyParameters key)) {
            throw new CryptoException("only RSA, ECDSA and Ed25519 keys can sign");
        }
        try {
            Signature signature = Signature.getInstance("SHA256withRSA");
            signature.initSign(KeyFactory.getInstance("RSA")
                    .generatePrivate(new RSAPrivateCrtKeySpec(
                            key.getModulus(),
                            key.getPublicExponent(),
                            key.getExponent(),
                            key.getP(),
                            key.getQ(),
                            key.getDP(),
                            key.getDQ(),
                            key.getQInv())));
            signature.update(content);
            return signature.sign();
        } catch (GeneralSecurityException e) {
            throw new CryptoException(e.getMessage(), e);
        }
    }

    byte[] sign(byte[] content) throws CryptoException {
        return signing.of(content);
    }
}
