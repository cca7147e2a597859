package dev.pintle.testbed.loopback;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyStore;
import java.security.cert.X509Certificate;
import java.util.Base64;
import java.util.List;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.bouncycastle.asn1.pkcs.PrivateKeyInfo;
import org.bouncycastle.asn1.sec.ECPrivateKey;
import org.bouncycastle.asn1.x509.SubjectPublicKeyInfo;
import org.jspecify.annotations.Nullable;

/** A certificate and its keys, made for the tests. */
public record Identity(X509Certificate certificate, KeyPair keys) {
    public static final Identity AUTHORITY = selfSigned("CN=authority", "ca");
    public static final Identity SERVER = AUTHORITY.issue("CN=server", "names=127.0.0.1,api.example.test");

    /** {@link CertificateTraits} lists the traits. */
    public static Identity selfSigned(String subject, String traits) {
        return signedBy(null, subject, traits);
    }

    private static Identity signedBy(@Nullable Identity issuer, String subject, String traits) {
        CertificateTraits parsed = new CertificateTraits(traits);
        KeyPair keys = parsed.newKeys();
        return new Identity(parsed.sign(issuer, subject, keys), keys);
    }

    public Identity issue(String subject, String traits) {
        return signedBy(this, subject, traits);
    }

    /** Another certificate for the same subject and keys, as after a renewal or a cross-signing. */
    public Identity reissuedBy(@Nullable Identity issuer, String traits) {
        String subject = certificate.getSubjectX500Principal().getName();
        return new Identity(new CertificateTraits(traits).sign(issuer, subject, keys), keys);
    }

    public String certificatePem() {
        try {
            return pem("CERTIFICATE", certificate.getEncoded());
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    /** PKCS #1 or SEC 1, as kubeadm and k3s write keys. The JDK reads neither, so clients are put to the test. */
    public String keyPem() {
        return keyPem(keys.getPrivate().getAlgorithm() + " PRIVATE KEY");
    }

    /** The type is PKCS #8's {@code PRIVATE KEY}, or that of the older form inside it. */
    public String keyPem(String type) {
        byte[] pkcs8 = keys.getPrivate().getEncoded();
        try {
            return pem(type, type.equals("PRIVATE KEY") ? pkcs8 : traditional(PrivateKeyInfo.getInstance(pkcs8)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private byte[] traditional(PrivateKeyInfo info) throws IOException {
        if (!(keys.getPrivate() instanceof java.security.interfaces.ECPrivateKey key)) {
            return info.getPrivateKey().getOctets();
        }
        return new ECPrivateKey(
                        key.getParams().getOrder().bitLength(),
                        key.getS(),
                        SubjectPublicKeyInfo.getInstance(keys.getPublic().getEncoded())
                                .getPublicKeyData(),
                        info.getPrivateKeyAlgorithm().getParameters())
                .getEncoded();
    }

    /** Presents the chain, which starts with this certificate, and trusts clients of the {@link #AUTHORITY}. */
    SSLContext serverTls(List<Identity> chain) {
        try {
            KeyStore store = KeyStore.getInstance("JKS");
            store.load(null, null);
            store.setKeyEntry(
                    "own",
                    keys.getPrivate(),
                    new char[0],
                    chain.stream().map(Identity::certificate).toArray(X509Certificate[]::new));
            store.setCertificateEntry("authority", AUTHORITY.certificate);
            KeyManagerFactory own = KeyManagerFactory.getInstance("SunX509");
            own.init(store, new char[0]);
            TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
            trust.init(store);
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(own.getKeyManagers(), trust.getTrustManagers(), null);
            return context;
        } catch (GeneralSecurityException | IOException e) {
            throw new IllegalStateException(e);
        }
    }

    private static String pem(String type, byte[] der) {
        return "-----BEGIN " + type + "-----\n"
                + Base64.getMimeEncoder(64, new byte[] {'\n'}).encodeToString(der) + "\n-----END " + type + "-----\n";
    }
}
