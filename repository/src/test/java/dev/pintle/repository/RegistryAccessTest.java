package dev.pintle.repository;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pintle.testbed.hosting.WebServer;
import dev.pintle.testbed.loopback.Authority;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Which settings reach a registry, by its own name or through a repository's index. */
class RegistryAccessTest extends WithARegistry {
    @BeforeEach
    void listInAnIndex() {
        push("1.0.0");
        listAt(server, chart + ":1.0.0");
    }

    @ParameterizedTest
    @ValueSource(strings = {"my_registry.invalid:5000", "[2001:db8::1]:5000", "[2001:db8::1]"})
    void aHostMayHaveAnUnderscoreOrBeAnIpv6Address(String host) {
        environment.put("HTTP_PROXY", "http://" + registry.host());
        requireLogin();
        with(repositories -> {
            repositories.login(host, LOGIN.plainHttp(true));
            return host;
        });
        assertThat(pull("oci://" + host + "/c/a", PLAIN).fileName()).isEqualTo("a-1.0.0.tgz");
    }

    @Test
    void tlsSettingsHoldForAnEntryInARegistry() {
        Authority authority = new Authority();
        try (WebServer secure = new WebServer(authority)) {
            secure.on(
                    "/v2/",
                    request -> Optional.of(WebServer.Answer.of(
                            307, "", "Location", "http://" + registry.host() + request.getRequestURI())));
            listAt(server, secure.url().replace("https", "oci") + "/c/a:1.0.0");
            assertThatThrownBy(() -> fetch(server.url(), Access.standard())).hasMessageContaining("unknown authority");
            with(repositories -> repositories.add(Repository.of("r", server.url(), Access.standard())));
            for (Access access : List.of(
                    Access.standard().caFile(home.write("ca.crt", authority.certificatePem())),
                    Access.standard().insecureSkipTlsVerify(true))) {
                fetch(server.url(), access);
                pull("r/a", access);
                update(request -> request.registryAccess(access));
                update(request -> request.accessByUrl(url -> url.startsWith("oci://") ? access : Access.standard()));
            }
            Access stored = Access.standard().caFile(home.path().resolve("ca.crt"));
            with(repositories -> repositories.add(Repository.of("ca", server.url(), stored)));
            pull("ca/a", Access.standard());
            Access wrong = Access.standard().caFile(home.write("other.crt", new Authority().certificatePem()));
            with(repositories -> repositories.add(Repository.of("other", server.url(), wrong)));
            pull("other/a", stored);
            with(repositories -> repositories.add(
                    Repository.of("any", server.url(), Access.standard().insecureSkipTlsVerify(true))));
            assertThatThrownBy(() -> pull("any/a", Access.standard())).hasMessageContaining("unknown authority");
        }
    }

    @Test
    void aRepositorysLoginNeverGoesToTheRegistryAndThatForDependenciesDoes() {
        requireLogin();
        Access login = LOGIN.plainHttp(true);
        with(repositories -> repositories.add(Repository.of("r", server.url(), LOGIN)));
        assertThatThrownBy(() -> pull("r/a", login)).hasMessageContaining("401");
        assertThatThrownBy(() -> fetch(server.url(), login)).hasMessageContaining("401");
        assertThatThrownBy(() -> update(request -> request.registryAccess(PLAIN)))
                .hasMessageContaining("401");
        update(request -> request.registryAccess(login));
        with(repositories -> {
            repositories.login(registry.host(), login);
            return login;
        });
        fetch(server.url(), PLAIN.login("other", "other"));
    }

    private void update(UnaryOperator<DependencyRequest> settings) {
        home.write(
                "b/Chart.yaml",
                "{apiVersion: v2, name: b, version: 1.0.0, dependencies: [{name: a, version: 1.0.0, repository: '"
                        + server.url() + "'}]}");
        with(repositories -> {
            repositories.updateDependencies(settings.apply(DependencyRequest.of(Path.of("b"))));
            return settings;
        });
    }
}
