package dev.pintle.testbed.loopback;

import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.cert.Certificate;
import java.security.cert.X509Certificate;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Date;
import java.util.concurrent.atomic.AtomicLong;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.bouncycastle.asn1.pkcs.PrivateKeyInfo;
import org.bouncycastle.asn1.sec.ECPrivateKey;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.asn1.x509.BasicConstraints;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.GeneralName;
import org.bouncycastle.asn1.x509.GeneralNames;
import org.bouncycastle.asn1.x509.SubjectPublicKeyInfo;
import org.bouncycastle.cert.jcajce.JcaX509CertificateConverter;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.operator.OperatorCreationException;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;
import org.bouncycastle.util.io.pem.PemObject;
import org.bouncycastle.util.io.pem.PemWriter;

/** A certificate authority for one test's servers and clients. */
public final class Authority {
    /** A name in the servers' certificate, beside their address. It does not resolve. */
    public static final String SERVER_NAME = "testbed.invalid";

    private static final X500Name NAME = new X500Name("CN=testbed authority");
    private static final Duration VALIDITY = Duration.ofDays(2);

    private final AtomicLong serial = new AtomicLong();
    private final KeyPair keys = newKeys(KeyType.EC);
    private final Identity root = sign(NAME, keys);
    private final Identity server = issue("CN=testbed server", KeyType.EC);

    /** A certificate and its keys. */
    public record Identity(X509Certificate certificate, KeyPair keys) {
        public String certificatePem() {
            try {
                return pem("CERTIFICATE", certificate.getEncoded());
            } catch (GeneralSecurityException e) {
                throw new IllegalStateException(e);
            }
        }

        /** PKCS #1 or SEC 1, as kubeadm and k3s write keys. The JDK reads neither, so clients are put to the test. */
        public String keyPem() {
            try {
                PrivateKey key = keys.getPrivate();
                return pem(
                        key.getAlgorithm() + " PRIVATE KEY", traditional(PrivateKeyInfo.getInstance(key.getEncoded())));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }

        private byte[] traditional(PrivateKeyInfo info) throws IOException {
            if (keys.getPrivate().getAlgorithm().equals("RSA")) {
                return info.parsePrivateKey().toASN1Primitive().getEncoded();
            }
            return new ECPrivateKey(
                            256,
                            ECPrivateKey.getInstance(info.parsePrivateKey()).getKey(),
                            SubjectPublicKeyInfo.getInstance(keys.getPublic().getEncoded())
                                    .getPublicKeyData(),
                            info.getPrivateKeyAlgorithm().getParameters())
                    .getEncoded();
        }
    }

    public String certificatePem() {
        return root.certificatePem();
    }

    /** What every server presents. It is valid for 127.0.0.1 and {@link SERVER_NAME}. */
    public Identity server() {
        return server;
    }

    public Identity issue(String subject, KeyType type) {
        return sign(new X500Name(subject), newKeys(type));
    }

    /** Trusts this authority alone, and presents no certificate. */
    public SSLContext clientTls() {
        try {
            KeyStore store = emptyStore();
            store.setCertificateEntry("authority", root.certificate());
            TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
            trust.init(store);
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(null, trust.getTrustManagers(), null);
            return context;
        } catch (GeneralSecurityException | IOException e) {
            throw new IllegalStateException(e);
        }
    }

    public SSLContext serverTls() {
        try {
            KeyStore store = emptyStore();
            store.setKeyEntry(
                    "server", server.keys().getPrivate(), new char[0], new Certificate[] {server.certificate()});
            KeyManagerFactory identity = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
            identity.init(store, new char[0]);
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(identity.getKeyManagers(), null, null);
            return context;
        } catch (GeneralSecurityException | IOException e) {
            throw new IllegalStateException(e);
        }
    }

    private Identity sign(X500Name subject, KeyPair subjectKeys) {
        Instant now = Clock.systemUTC().instant();
        GeneralName[] names = {
            new GeneralName(GeneralName.iPAddress, Loopback.HOST), new GeneralName(GeneralName.dNSName, SERVER_NAME)
        };
        try {
            var certificate = new JcaX509v3CertificateBuilder(
                            NAME,
                            BigInteger.valueOf(serial.incrementAndGet()),
                            Date.from(now.minus(VALIDITY)),
                            Date.from(now.plus(VALIDITY)),
                            subject,
                            subjectKeys.getPublic())
                    .addExtension(Extension.basicConstraints, true, new BasicConstraints(subject.equals(NAME)))
                    .addExtension(Extension.subjectAlternativeName, false, new GeneralNames(names))
                    .build(new JcaContentSignerBuilder("SHA256withECDSA").build(keys.getPrivate()));
            return new Identity(new JcaX509CertificateConverter().getCertificate(certificate), subjectKeys);
        } catch (GeneralSecurityException | OperatorCreationException | IOException e) {
            throw new IllegalStateException(e);
        }
    }

    private static KeyPair newKeys(KeyType type) {
        try {
            KeyPairGenerator generator = KeyPairGenerator.getInstance(type.name());
            generator.initialize(type == KeyType.RSA ? 2048 : 256);
            return generator.generateKeyPair();
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    private static KeyStore emptyStore() throws GeneralSecurityException, IOException {
        KeyStore store = KeyStore.getInstance("JKS");
        store.load(null, null);
        return store;
    }

    private static String pem(String type, byte[] der) {
        StringWriter text = new StringWriter();
        try (PemWriter writer = new PemWriter(text)) {
            writer.writeObject(new PemObject(type, der));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString();
    }
}
