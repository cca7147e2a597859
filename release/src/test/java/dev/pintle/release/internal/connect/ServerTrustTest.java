package dev.pintle.release.internal.connect;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pintle.release.internal.transport.Transport;
import dev.pintle.testbed.loopback.Identity;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ServerTrustTest extends AtAWorkstation {
    @BeforeEach
    void writeOtherAuthorities() throws Exception {
        String other = Identity.selfSigned("CN=other", "ca").certificatePem();
        desk.write("other.pem", other);
        desk.write("empty.pem", "");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            certificate-authority: ca.pem                                    |                        | ''
            insecure-skip-tls-verify: true, tls-server-name: any.test        |                        | any.test
            certificate-authority: other.pem                                 | insecure               | ''
            certificate-authority-data: YQ==                                 | ca=ca.pem              | ''
            certificate-authority: ca.pem, tls-server-name: api.example.test |                        | api.example.test
            certificate-authority: ca.pem, tls-server-name: wrong.test       | name=api.example.test  | api.example.test
            certificate-authority: ca.pem, tls-server-name: wrong.test       | server=https://ADDRESS | ''
            """)
    void theServerIsAccepted(String cluster, String flags, String askedFor) throws Exception {
        Transport transport = desk.connect("server: 'https://ADDRESS', " + cluster, "", flags);

        assertThat(desk.call(transport).askedFor()).isEqualTo(askedFor);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ''                                                          |                    | x509: certificate signed by unknown authority
            certificate-authority: other.pem                            |                    | x509: certificate signed by unknown authority
            insecure-skip-tls-verify: true                              | ca=other.pem       | x509: certificate signed by unknown authority
            certificate-authority: ca.pem                               | name=wrong.test    | is valid for 127.0.0.1, api.example.test, not wrong.test
            certificate-authority: ca.pem                               | name=a/b           | is not a host name
            certificate-authority: ca.pem                               | insecure ca=ca.pem | with the insecure flag is not allowed
            certificate-authority: empty.pem                            |                    | unable to load root certificates
            certificate-authority: none                                 |                    | unable to read certificate-authority for c
            certificate-authority: a, certificate-authority-data: YQ==  |                    | are both specified for c
            """)
    void theServerIsRefusedBeforeItSeesACredential(String cluster, String flags, String message) {
        assertThatThrownBy(() -> desk.call(desk.connect("server: 'https://ADDRESS', " + cluster, "token: t", flags)))
                .hasMessageContaining(message);
        assertThat(desk.server.calls).isEmpty();
    }
}
