package dev.pintle.testbed.sigstore;

import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.Signature;
import java.util.Map;

/** The P-256 key of an authority or a log. */
record ServiceKey(KeyPair pair) {
    static ServiceKey generate() {
        try {
            KeyPairGenerator generator = KeyPairGenerator.getInstance("EC");
            generator.initialize(256);
            return new ServiceKey(generator.generateKeyPair());
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    byte[] der() {
        return pair.getPublic().getEncoded();
    }

    byte[] id() {
        return Bytes.sha256(der());
    }

    byte[] sign(byte[] message) {
        try {
            Signature signature = Signature.getInstance("SHA256withECDSA");
            signature.initSign(pair.getPrivate());
            signature.update(message);
            return signature.sign();
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Its entry in a trusted root. */
    Map<String, Object> asLog(String url) {
        return Map.of(
                "baseUrl",
                url,
                "hashAlgorithm",
                "SHA2_256",
                "logId",
                Map.of("keyId", Bytes.base64(id())),
                "publicKey",
                Map.of(
                        "rawBytes",
                        Bytes.base64(der()),
                        "keyDetails",
                        "PKIX_ECDSA_P256_SHA_256",
                        "validFor",
                        PrivateSigstore.ALWAYS));
    }
}
