package dev.pintle.gotemplate.internal.sprig;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pintle.gotemplate.internal.sprig.CertificatePair.CertificateRequest;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.KeyPairGenerator;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.SubjectPublicKeyInfo;
import org.bouncycastle.cert.bc.BcX509ExtensionUtils;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CertificatesTest {
    /** A year before 1950 or after 2049 is written in another form. */
    @ParameterizedTest
    @CsvSource({
        "RSA, 1024, SHA256withRSA, 0",
        "EC, 256, SHA256withECDSA, 1",
        "EC, 384, SHA384withECDSA, 36500",
        "EC, 521, SHA512withECDSA, -36524",
        "Ed25519, 255, Ed25519, -36525",
    })
    void theJdkReadsAndVerifiesACertificate(String kind, int bits, String algorithm, long days)
            throws GeneralSecurityException, IOException {
        KeyPairGenerator keys = KeyPairGenerator.getInstance(kind);
        keys.initialize(bits);
        Instant now = Instant.parse("2049-12-31T23:59:59Z");

        String pem = Certificates.issue(
                        new CertificateRequest("ca", List.of(), List.of(), days, true),
                        now.plusMillis(999),
                        new StandardHost(Clock.systemUTC(), false, StandardHost.newRegexpCache()),
                        PrivateKeys.pem(
                                "PRIVATE KEY",
                                keys.generateKeyPair().getPrivate().getEncoded()),
                        null)
                .certificate();

        X509Certificate read = (X509Certificate) CertificateFactory.getInstance("X.509")
                .generateCertificate(new ByteArrayInputStream(pem.getBytes(US_ASCII)));
        read.verify(read.getPublicKey());
        assertThat(read.getSigAlgName()).isEqualTo(algorithm);
        assertThat(read.getNotBefore().toInstant()).isEqualTo(now);
        assertThat(read.getNotAfter().toInstant()).isEqualTo(now.plus(Duration.ofDays(days)));
        assertThat(read.getExtensionValue(Extension.subjectKeyIdentifier.getId()))
                .endsWith(new BcX509ExtensionUtils()
                        .createSubjectKeyIdentifier(SubjectPublicKeyInfo.getInstance(
                                read.getPublicKey().getEncoded()))
                        .getKeyIdentifier());
    }
}
