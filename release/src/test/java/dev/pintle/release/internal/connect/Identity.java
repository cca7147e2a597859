package dev.pintle.release.internal.connect;

import java.io.IOException;
import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.PrivateKey;
import java.security.SecureRandom;
import java.security.cert.X509Certificate;
import java.time.Clock;
import java.time.Duration;
import java.util.Arrays;
import java.util.Base64;
import java.util.Date;
import org.bouncycastle.asn1.pkcs.PrivateKeyInfo;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.asn1.x509.BasicConstraints;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.GeneralName;
import org.bouncycastle.asn1.x509.GeneralNames;
import org.bouncycastle.cert.X509v3CertificateBuilder;
import org.bouncycastle.cert.jcajce.JcaX509CertificateConverter;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.operator.OperatorCreationException;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;

/** A key pair and its certificate, made for the tests. */
record Identity(KeyPair keys, X509Certificate certificate) {
    static final Identity AUTHORITY = issue(null, "authority", "EC", 1);
    static final Identity SERVER = issue(AUTHORITY, "server", "EC", 1, "127.0.0.1", "api.example.test");

    static Identity client(String name, String algorithm) {
        return issue(AUTHORITY, name, algorithm, 1);
    }

    /** With no issuer it signs itself. The algorithm may end in a size, as in {@code EC-384}. */
    static Identity issue(Identity issuer, String name, String algorithm, int daysLeft, String... hosts) {
        try {
            KeyPair keys = generate(algorithm.split("-", 2));
            X509v3CertificateBuilder draft = new JcaX509v3CertificateBuilder(
                    issuer == null
                            ? new X500Name("CN=" + name)
                            : new X500Name(
                                    issuer.certificate.getSubjectX500Principal().getName()),
                    new BigInteger(60, new SecureRandom()),
                    inDays(-9),
                    inDays(daysLeft),
                    new X500Name("CN=" + name),
                    keys.getPublic());
            if (hosts.length == 0) {
                draft.addExtension(Extension.basicConstraints, true, new BasicConstraints(issuer == null));
            } else {
                draft.addExtension(Extension.subjectAlternativeName, false, names(hosts));
            }
            PrivateKey signer = (issuer == null ? keys : issuer.keys).getPrivate();
            return new Identity(
                    keys,
                    new JcaX509CertificateConverter()
                            .getCertificate(draft.build(new JcaContentSignerBuilder("SHA256withECDSA").build(signer))));
        } catch (GeneralSecurityException | IOException | OperatorCreationException e) {
            throw new AssertionError(e);
        }
    }

    String certificatePem() throws GeneralSecurityException {
        return pem("CERTIFICATE", certificate.getEncoded());
    }

    /** The type is PKCS #8's {@code PRIVATE KEY}, or that of the older form inside it. */
    String keyPem(String type) throws IOException {
        byte[] pkcs8 = keys.getPrivate().getEncoded();
        return pem(
                type,
                type.equals("PRIVATE KEY")
                        ? pkcs8
                        : PrivateKeyInfo.getInstance(pkcs8).getPrivateKey().getOctets());
    }

    private static KeyPair generate(String[] algorithmAndSize) throws GeneralSecurityException {
        KeyPairGenerator generator = KeyPairGenerator.getInstance(algorithmAndSize[0]);
        if (algorithmAndSize.length > 1) {
            generator.initialize(Integer.parseInt(algorithmAndSize[1]));
        }
        return generator.generateKeyPair();
    }

    private static GeneralNames names(String... hosts) {
        return new GeneralNames(Arrays.stream(hosts)
                .map(host ->
                        new GeneralName(host.matches("[\\d.]+") ? GeneralName.iPAddress : GeneralName.dNSName, host))
                .toArray(GeneralName[]::new));
    }

    private static Date inDays(int days) {
        return Date.from(Clock.systemUTC().instant().plus(Duration.ofDays(days)));
    }

    private static String pem(String type, byte[] der) {
        return "-----BEGIN " + type + "-----\n" + Base64.getMimeEncoder().encodeToString(der) + "\n-----END " + type
                + "-----\n";
    }
}
