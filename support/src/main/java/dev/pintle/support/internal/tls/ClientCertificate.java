package dev.pintle.support.internal.tls;

import dev.pintle.support.internal.report.OperationFailure;
import java.security.GeneralSecurityException;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.Signature;
import java.security.cert.X509Certificate;
import java.security.interfaces.RSAKey;
import java.util.List;

/** A certificate chain and the key of its first certificate. */
public record ClientCertificate(List<X509Certificate> chain, PrivateKey key) {
    public static ClientCertificate of(String certificatePem, String keyPem) {
        try {
            List<X509Certificate> chain = Pem.certificates(certificatePem);
            PublicKey publicKey = chain.get(0).getPublicKey();
            PrivateKey key = Pem.privateKey(keyPem, publicKey);
            if (!arePair(key, publicKey)) {
                throw new OperationFailure("tls: private key does not match public key");
            }
            return new ClientCertificate(chain, key);
        } catch (OperationFailure e) {
            throw e.during("unable to load the client certificate");
        }
    }

    /** Otherwise the only sign of a mix-up would be a server that hangs up. */
    private static boolean arePair(PrivateKey key, PublicKey publicKey) {
        if (key instanceof RSAKey own && publicKey instanceof RSAKey certified) {
            return own.getModulus().equals(certified.getModulus());
        }
        try {
            Signature signature =
                    Signature.getInstance(key.getAlgorithm().equals("EC") ? "SHA256withECDSA" : key.getAlgorithm());
            signature.initSign(key);
            signature.update((byte) 0);
            byte[] signed = signature.sign();
            signature.initVerify(publicKey);
            signature.update((byte) 0);
            return signature.verify(signed);
        } catch (GeneralSecurityException e) {
            return false;
        }
    }

    @Override
    public String toString() {
        return chain.get(0).getSubjectX500Principal().getName();
    }
}
