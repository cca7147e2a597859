package dev.pintle.gotemplate.internal.sprig;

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
import org.bouncycastle.crypto.signers.DSADigestSigner;
import org.bouncycastle.crypto.signers.ECDSASigner;
import org.bouncycastle.crypto.signers.Ed25519Signer;
import org.bouncycastle.crypto.signers.RSADigestSigner;

/**
 * Signs by the algorithm that Go picks for a key. Bouncy Castle's builders for this are in a signed jar, which a JVM takes as
 * long to check as it takes to make an RSA key.
 */
record CertificateSigner(AlgorithmIdentifier algorithm, Signer signer, AsymmetricKeyParameter key) {
    /** RFC 8410. */
    private static final String ED25519 = "1.3.101.112";

    static CertificateSigner of(AsymmetricKeyParameter key) {
        if (key instanceof Ed25519PrivateKeyParameters) {
            return new CertificateSigner(
                    new AlgorithmIdentifier(new ASN1ObjectIdentifier(ED25519)), new Ed25519Signer(), key);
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
                new RSADigestSigner(new SHA256Digest()),
                key);
    }

    private static CertificateSigner ecdsa(ASN1ObjectIdentifier algorithm, Digest digest, AsymmetricKeyParameter key) {
        return new CertificateSigner(
                new AlgorithmIdentifier(algorithm), new DSADigestSigner(new ECDSASigner(), digest), key);
    }

    byte[] sign(byte[] content) throws CryptoException {
        signer.init(true, key);
        signer.update(content, 0, content.length);
        return signer.generateSignature();
    }
}
