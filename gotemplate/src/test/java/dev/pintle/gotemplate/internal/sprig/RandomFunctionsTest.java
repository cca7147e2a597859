package dev.pintle.gotemplate.internal.sprig;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pintle.gotemplate.GoTemplate;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import org.bouncycastle.crypto.generators.OpenBSDBCrypt;
import org.bouncycastle.crypto.params.RSAPrivateCrtKeyParameters;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Results that differ on each run are judged by their properties, by the JDK's own X.509 code where it can. */
class RandomFunctionsTest {
    private static final Instant NOW = Instant.parse("2024-02-29T12:00:00Z");

    @ParameterizedTest
    @ValueSource(
            strings = {
                "genCA \"*.é ca\" 30",
                "genCAWithKey \"ca\" 30 (genPrivateKey \"ecdsa\")",
                "genCAWithKey \"ca\" 30 (genPrivateKey \"ed25519\")"
            })
    void signedCertificatesVerify(String authority) throws GeneralSecurityException {
        List<X509Certificate> chain = certificates(
                "{{ $ca := " + authority + " }}{{ $ca = buildCustomCert (b64enc $ca.Cert) (b64enc $ca.Key) }}"
                        + "{{ (genSignedCert \"web\" (list \"10.0.0.1\" \"::1\") (list \"web.example\") 7 $ca).Cert }}{{ $ca.Cert }}");
        X509Certificate leaf = chain.get(0);
        X509Certificate ca = chain.get(1);
        leaf.verify(ca.getPublicKey());
        ca.verify(ca.getPublicKey());
        assertThat(leaf.getIssuerX500Principal()).isEqualTo(ca.getSubjectX500Principal());
        assertThat(leaf.getSubjectX500Principal().getName()).isEqualTo("CN=web");
        assertThat(leaf.getSubjectAlternativeNames())
                .containsExactly(List.of(2, "web.example"), List.of(7, "10.0.0.1"), List.of(7, "0:0:0:0:0:0:0:1"));
        assertThat(leaf.getExtendedKeyUsage()).containsExactly("1.3.6.1.5.5.7.3.1", "1.3.6.1.5.5.7.3.2");
        assertThat(leaf.getNotBefore().toInstant()).isEqualTo(NOW);
        assertThat(leaf.getNotAfter().toInstant()).isEqualTo(NOW.plus(Duration.ofDays(7)));
        assertThat(leaf.getBasicConstraints()).isNegative();
        assertThat(ca.getBasicConstraints()).isPositive();
        assertThat(ca.getKeyUsage()[5]).as("may sign certificates").isTrue();
    }

    @Test
    void aGivenKeyIsTheOneCertified() throws GeneralSecurityException {
        List<X509Certificate> both = certificates(
                "{{ $a := genSelfSignedCert \"a\" nil nil 1 }}{{ $a.Cert }}{{ (genSelfSignedCertWithKey \"b\" nil nil 1 $a.Key).Cert }}");
        both.get(1).verify(both.get(0).getPublicKey());
        assertThat(both.get(1).getSerialNumber()).isNotEqualTo(both.get(0).getSerialNumber());
    }

    @Test
    void aPairIsTheSameHoweverOftenAndInWhateverOrderItIsRead() throws GeneralSecurityException {
        List<X509Certificate> read =
                certificates("{{ $ca := genCA \"ca\" 1 }}{{ $leaf := genSignedCert \"a\" nil nil 1 $ca }}"
                        + "{{ $leaf.Cert }}{{ (deepCopy $ca).Cert }}{{ $ca.Cert }}{{ $leaf.Cert }}");
        read.get(0).verify(read.get(1).getPublicKey());
        assertThat(read).containsExactly(read.get(0), read.get(1), read.get(1), read.get(0));
    }

    @Test
    void anAuthorityWithAnotherKeyIsRefused() {
        assertThatThrownBy(
                        () -> render(
                                "{{ genSignedCert \"a\" nil nil 1 (buildCustomCert (b64enc (genCA \"ca\" 1).Cert) (genPrivateKey \"ecdsa\" | b64enc)) }}"))
                .hasMessageContaining("doesn't match parent's PublicKey");
    }

    @ParameterizedTest
    @CsvSource({"rsa, RSA PRIVATE KEY", "dsa, DSA PRIVATE KEY", "ecdsa, EC PRIVATE KEY", "ed25519, PRIVATE KEY"})
    void privateKeysReadBack(String type, String label) throws IOException {
        String pem = render("{{ genPrivateKey \"" + type + "\" }}");
        assertThat(pem)
                .startsWith("-----BEGIN " + label + "-----\n")
                .isEqualTo(PrivateKeys.toPem(PrivateKeys.parse(pem, "unreadable")));
    }

    @RepeatedTest(8)
    void rsaKeysHaveAllTheirBitsAndPartsThatAgree() {
        RSAPrivateCrtKeyParameters key = RsaKeys.generate(1024, new SecureRandom());
        BigInteger n = key.getModulus();
        assertThat(n).isEqualTo(key.getP().multiply(key.getQ()));
        assertThat(n.bitLength()).isEqualTo(1024);
        BigInteger sealed = BigInteger.TEN.modPow(key.getPublicExponent(), n);
        assertThat(List.of(
                        sealed.modPow(key.getExponent(), n),
                        sealed.modPow(key.getDP(), key.getP()),
                        sealed.modPow(key.getDQ(), key.getQ())))
                .containsOnly(BigInteger.TEN);
        assertThat(key.getQInv().multiply(key.getQ()).mod(key.getP())).isOne();
    }

    @Test
    void bcryptHashesMatchTheirPasswordOnly() {
        String entry = render("{{ htpasswd \"user\" \"sécret\" }}");
        assertThat(entry).startsWith("user:$2a$10$");
        assertThat(OpenBSDBCrypt.checkPassword(entry.substring(5), "sécret".getBytes(UTF_8)))
                .isTrue();
        assertThat(OpenBSDBCrypt.checkPassword(entry.substring(5), "secret".getBytes(UTF_8)))
                .isFalse();
    }

    @ParameterizedTest
    @CsvSource({
        "randNumeric 9000, 10",
        "randAlpha 9000, 52",
        "randAlphaNum 9000, 62",
        "randAscii 9000, 95",
        "range 999 }}{{ randInt 2 7 }}{{ end, 5"
    })
    void randomTextUsesItsWholeAlphabet(String action, int size) {
        assertThat(render("{{ " + action + " }}").chars().distinct().count()).isEqualTo(size);
    }

    private static List<X509Certificate> certificates(String template) throws CertificateException {
        InputStream pem = new ByteArrayInputStream(render(template).getBytes(UTF_8));
        return CertificateFactory.getInstance("X.509").generateCertificates(pem).stream()
                .map(X509Certificate.class::cast)
                .toList();
    }

    private static String render(String template) {
        return GoTemplate.parse("t", template).render(Map.of(), Clock.fixed(NOW, ZoneOffset.UTC));
    }
}
