package dev.pintle.support.internal.tls;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pintle.support.internal.report.OperationFailure;
import dev.pintle.testbed.loopback.Authority;
import dev.pintle.testbed.loopback.Identity;
import dev.pintle.testbed.loopback.KeyType;
import java.util.Base64;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ClientCertificateTest {
    private static final Authority AUTHORITY = new Authority();

    @ParameterizedTest
    @EnumSource
    void aKeyIsReadInItsTraditionalFormAndInPkcs8(KeyType type) {
        Identity identity = AUTHORITY.issue("CN=me", type);
        String pkcs8 = "-----BEGIN PRIVATE KEY-----\r\n"
                + Base64.getMimeEncoder()
                        .encodeToString(identity.keys().getPrivate().getEncoded())
                + "\r\n-----END PRIVATE KEY-----\r\n";

        for (String key : List.of(identity.keyPem(), pkcs8)) {
            ClientCertificate read =
                    ClientCertificate.of("A comment\n" + identity.certificatePem() + AUTHORITY.certificatePem(), key);
            assertThat(read.chain()).hasSize(2).startsWith(identity.certificate());
            assertThat(read.key().getAlgorithm()).isEqualTo(type.name());
        }
    }

    @Test
    void eachMixUpIsNamed() {
        Identity identity = AUTHORITY.issue("CN=me", KeyType.EC);
        String certificate = identity.certificatePem();
        String key = identity.keyPem();

        assertRefused(certificate, AUTHORITY.issue("CN=other", KeyType.EC).keyPem(), "does not match public key");
        assertRefused(certificate, key.replace("EC PRIVATE", "ENCRYPTED PRIVATE"), "it is encrypted");
        assertRefused(certificate, certificate, "failed to find any PEM data in key input");
        assertRefused(key, key, "there is no CERTIFICATE");
        assertRefused(key.replace("EC PRIVATE KEY", "CERTIFICATE"), key, "malformed certificate");
    }

    private static void assertRefused(String certificate, String key, String reason) {
        assertThatThrownBy(() -> ClientCertificate.of(certificate, key))
                .isInstanceOf(OperationFailure.class)
                .hasMessageContaining(reason);
    }
}
