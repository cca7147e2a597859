package dev.pintle.release.internal.connect;

import static dev.pintle.release.internal.connect.Workstation.TRUSTED;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pintle.release.internal.transport.Transport;
import dev.pintle.support.internal.report.OperationFailure;
import dev.pintle.testbed.loopback.Identity;
import dev.pintle.testbed.loopback.LoopbackServer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AuthenticationTest extends AtAWorkstation {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            token: a                                                           |         | Bearer a
            token: a                                                           | token=b | Bearer b
            Token: a                                                           |         | ''
            token: a, tokenFile: token                                         |         | Bearer file
            tokenFile: token                                                   | token=b | Bearer file
            token: a, tokenFile: none                                          |         | Bearer a
            username: a, password: b                                           |         | Basic YTpi
            exec: {apiVersion: client.authentication.k8s.io/v1beta1, command: none} | token=b | Bearer b
            """)
    void theHeaderIsTheOneThatHelmSends(String user, String flags, String sent) throws Exception {
        desk.write("token", "file\n");

        assertThat(String.join(
                        ",", desk.call(desk.connect(TRUSTED, user, flags)).header("Authorization")))
                .isEqualTo(sent);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            username: a, token: secret                       | more than one authentication method found for u
            tokenFile: none                                  | none: no such file or directory
            token: "secret\\n"                               | invalid header field value for "Authorization"
            token: zoë                                       | a character outside ASCII
            as-groups: [g]                                   | without impersonating a user
            client-certificate: ca.pem                       | client-key-data or client-key must be specified for u
            client-certificate: none, client-key: none       | unable to read client-certificate for u
            client-certificate: ca.pem, client-key: ca.pem   | failed to find any PEM data in key input
            auth-provider: {name: gcp}                       | the auth-provider "gcp" of u is not supported
            auth-provider: {name: oidc}, exec: {command: a}  | authProvider cannot be provided in combination
            exec: {apiVersion: a}                            | command must be specified for u
            exec: {command: a}                               | apiVersion must be specified for u
            exec: {command: a, apiVersion: v2}               | exec plugin: invalid apiVersion "v2"
            exec: {command: a, apiVersion: client.authentication.k8s.io/v1} | interactiveMode must be specified for u
            """)
    void aFaultyUserIsRefused(String user, String message) {
        assertThatThrownBy(() -> desk.connect(TRUSTED, user))
                .isInstanceOf(OperationFailure.class)
                .hasMessageContaining(message)
                .hasMessageNotContaining("secret");
    }

    @Test
    void aTokenFileIsFollowedAsItRotates() throws Exception {
        Path file = desk.write("token", "old");
        Transport transport = desk.connect(TRUSTED, "tokenFile: token");
        assertThat(desk.call(transport).header("Authorization")).containsExactly("Bearer old");
        desk.write("token", "new");
        assertThat(desk.call(transport).header("Authorization")).containsExactly("Bearer new");
        Files.delete(file);
        assertThat(desk.call(transport).header("Authorization")).containsExactly("Bearer new");
    }

    @ParameterizedTest
    @CsvSource({"http://, ''", "'', ''", "http://me:p%40w@, Basic bWU6cEB3"})
    void plainHttpCarriesOnlyTheLoginInTheUrl(String prefix, String sent) throws Exception {
        try (LoopbackServer plain = LoopbackServer.plain()) {
            Workstation.fetch(desk.connect("server: '" + prefix + plain.address() + "'", "token: a", "token=b"));

            assertThat(String.join(",", plain.lastCall().header("Authorization")))
                    .isEqualTo(sent);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "RSA-2048, RSA PRIVATE KEY",
        "RSA-2048, PRIVATE KEY",
        "EC-256, EC PRIVATE KEY",
        "EC-256, PRIVATE KEY",
        "EC-384, EC PRIVATE KEY",
        "EC-521, EC PRIVATE KEY",
        "Ed25519, PRIVATE KEY"
    })
    void aClientCertificateMayHaveAnyUsualKey(String algorithm, String form) throws Exception {
        Identity alice = Identity.AUTHORITY.issue("CN=alice", "key=" + algorithm);
        desk.write("alice.crt", "Subject: alice\n" + alice.certificatePem());
        String key = Base64.getEncoder().encodeToString(alice.keyPem(form).getBytes(UTF_8));

        Transport transport = desk.connect(TRUSTED, "client-certificate: alice.crt, client-key-data: " + key);

        assertThat(desk.call(transport).client()).isEqualTo("CN=alice");
    }

    @ParameterizedTest
    @CsvSource({
        "EC, EC, PRIVATE KEY, private key does not match public key",
        "RSA-2048, RSA-2048, RSA PRIVATE KEY, private key does not match public key",
        "EC, RSA-2048, RSA PRIVATE KEY, failed to parse private key",
        "EC, EC, ENCRYPTED PRIVATE KEY, it is encrypted"
    })
    void anUnusableKeyIsRefused(String certified, String other, String form, String message) throws Exception {
        desk.write(
                "crt", Identity.AUTHORITY.issue("CN=alice", "key=" + certified).certificatePem());
        desk.write("key", Identity.AUTHORITY.issue("CN=bob", "key=" + other).keyPem(form));

        assertThatThrownBy(() -> desk.connect(TRUSTED, "client-certificate: crt, client-key: key"))
                .hasMessageContaining(message);
    }

    @ParameterizedTest
    @CsvSource({"'', bob, g h", "as=eve, eve, g h", "as-group=z, bob, z"})
    void impersonationGoesInHeaders(String flags, String user, String groups) throws Exception {
        String entry = "as: bob, as-uid: '7', as-groups: [g, h], as-user-extra: {'a/b c%': [x, z]}";

        LoopbackServer.Call call = desk.call(desk.connect(TRUSTED, entry, flags));

        assertThat(call.header("Impersonate-User")).containsExactly(user);
        assertThat(String.join(" ", call.header("Impersonate-Group"))).isEqualTo(groups);
        assertThat(call.header("Impersonate-Uid")).containsExactly("7");
        assertThat(call.header("Impersonate-Extra-a%2Fb%20c%25")).containsExactly("x", "z");
    }
}
