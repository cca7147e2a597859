package dev.pintle.repository;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pintle.testbed.hosting.Account;
import dev.pintle.testbed.hosting.WebServer;
import dev.pintle.testbed.loopback.Authority;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Where logins go, and where they never do. */
class CredentialsTest extends WithAServer {
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aChartOnAnotherOriginGetsTheLoginOnlyOnRequest(boolean passes) {
        listAt(server, elsewhere.url() + "/a-1.0.0.tgz");
        fetch(server.url(), LOGIN.passCredentials(passes));
        assertThat(logins(server)).containsExactly(Account.BASIC);
        assertThat(logins(elsewhere)).containsExactly(passes ? Account.BASIC : "");
    }

    @Test
    void aRedirectKeepsTheLoginOnlyWithinItsOrigin() {
        listAt(server, "moved");
        server.on("/moved", request -> Optional.of(WebServer.Answer.of(301, "", "Location", "/again")));
        server.on(
                "/again",
                request -> Optional.of(WebServer.Answer.of(302, "", "Location", elsewhere.url() + "/a-1.0.0.tgz")));
        assertThat(fetch(server.url(), LOGIN).fileName()).isEqualTo("a-1.0.0.tgz");
        assertThat(logins(server)).containsOnly(Account.BASIC).hasSize(3);
        assertThat(logins(elsewhere)).containsExactly("");
    }

    @Test
    void aLoginAndAQueryInTheUrlAreUsedAndNeverShown() {
        String url = server.url().replace("://", "://ci:s3cret%3A%C3%A9@") + "?sig=s3cret";
        server.requireLogin("/");
        fetch(url, Access.standard());
        assertThat(server.visits())
                .map(visit -> visit.uri().toString())
                .containsExactly("/index.yaml?sig=s3cret", "/a-1.0.0.tgz?sig=s3cret");
        listAt(server, "gone.tgz");
        assertThatThrownBy(() -> fetch(url, Access.standard()))
                .hasMessageContaining("404")
                .hasMessageNotContaining("s3cret");
    }

    @Test
    void theListIsForItsOwnerAloneAndItsErrorsQuoteNothing() throws IOException {
        with(repositories -> repositories.add(Repository.of("r", server.url(), LOGIN)));
        Path file = HelmFolders.of(environment).repositoryConfig();
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo("rw-------");
        Files.writeString(file, "repositories:\n- password: *s3cret");
        assertThatThrownBy(() -> with(Repositories::list)).hasMessageEndingWith("line 2 is not valid YAML");
    }

    @Test
    void aRepositoryMayHaveItsOwnAuthority() {
        Authority authority = new Authority();
        try (WebServer secure = new WebServer(authority)) {
            listAt(secure, server.url() + "/a-1.0.0.tgz");
            assertThatThrownBy(() -> fetch(secure.url(), Access.standard()))
                    .hasMessageContaining("certificate signed by unknown authority");
            fetch(secure.url(), Access.standard().caFile(home.write("ca.crt", authority.certificatePem())));
            fetch(secure.url(), Access.standard().insecureSkipTlsVerify(true));
            environment.put("SSL_CERT_FILE", "ca.crt");
            fetch(secure.url(), Access.standard());
            environment.putAll(
                    Map.of("SSL_CERT_FILE", "", "SSL_CERT_DIR", home.path().toString()));
            fetch(secure.url(), Access.standard());
            assertThat(secure.visits()).hasSize(4);
        }
    }

    @Test
    void aProxyGetsItsOwnLogin() {
        environment.put("HTTP_PROXY", server.url().replace("://", "://ci:s3cret%3A%C3%A9@"));
        fetch("http://" + Authority.SERVER_NAME, Access.standard());
        assertThat(server.visits()).hasSize(2).allSatisfy(visit -> {
            assertThat(visit.uri()).hasHost(Authority.SERVER_NAME);
            assertThat(visit.header("Proxy-Authorization")).isEqualTo(Account.BASIC);
        });
    }
}
