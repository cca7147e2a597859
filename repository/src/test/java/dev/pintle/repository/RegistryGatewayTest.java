package dev.pintle.repository;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pintle.testbed.hosting.Account;
import dev.pintle.testbed.hosting.WebServer;
import dev.pintle.testbed.hosting.WebServer.Answer;
import dev.pintle.testbed.loopback.Authority;
import dev.pintle.testbed.loopback.Loopback;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A registry behind a gateway that points to it, and the tokens that it asks for. */
class RegistryGatewayTest extends WithARegistry {
    private final String otherHost = registry.host().replace(Loopback.HOST, "localhost");

    @BeforeEach
    void pushAndIssueTokens() {
        push("1.0.0");
        elsewhere.on("/token", request -> Optional.of(Answer.of(200, "{\"Token\": \"t\"}")));
    }

    @Test
    void theLoginFollowsARedirectToAnotherPort() {
        requireLogin();
        assertThat(pull(redirect(server, registry.host()), LOGIN.plainHttp(true))
                        .fileName())
                .isEqualTo("a-1.0.0.tgz");
    }

    @Test
    void theLoginGoesWithAnUploadToAnotherPort() {
        requireLogin();
        server.on(
                "/v2/",
                request -> Optional.of(
                        !Account.BASIC.equals(request.getRequestHeaders().getFirst("Authorization"))
                                ? Answer.of(401, "", "WWW-Authenticate", "Basic realm=r")
                                : Answer.of(
                                        request.getRequestMethod().equals("HEAD") ? 404 : 202,
                                        "",
                                        "Location",
                                        "http://" + registry.host() + request.getRequestURI())));
        registry.stored.clear();
        with(repositories -> repositories.push(
                home.path().resolve("a-1.0.0.tgz"), server.url().replace("http", "oci"), LOGIN.plainHttp(true)));
        assertThat(registry.stored).hasSize(2);
    }

    @Test
    void theLoginNeverGoesToAnotherHostOrFromTlsToPlain() {
        requireLogin();
        assertThatThrownBy(() -> pull(redirect(server, otherHost), LOGIN.plainHttp(true)))
                .hasMessageContainingAll("401", "redirected to http://" + otherHost);
        try (WebServer secure = new WebServer(new Authority())) {
            String reference = redirect(secure, registry.host());
            assertThatThrownBy(() -> pull(reference, LOGIN.insecureSkipTlsVerify(true)))
                    .hasMessageContainingAll("401", "redirected to http://" + registry.host());
            assertThat(logins(secure)).contains(Account.BASIC);
        }
    }

    @Test
    void anotherHostsChallengeIsAnsweredOnceAndAnonymously() {
        requireToken();
        assertThat(pull(redirect(server, otherHost), LOGIN.plainHttp(true)).fileName())
                .isEqualTo("a-1.0.0.tgz");
        assertThat(logins(elsewhere)).containsExactly("");
        assertThat(logins(server)).containsOnly("", Account.BASIC);
    }

    @Test
    void theScopesForOneRepositoryAreMerged() {
        requireToken();
        push("2.0.0");
        assertThat(elsewhere.visits().get(0).uri()).hasQuery("scope=repository:c/a:pull,push");
    }

    private void requireToken() {
        String challenge = "Bearer realm=\"" + elsewhere.url() + "/token\",scope=\"repository:c/a:pull\"";
        registry.quirk =
                request -> "Bearer t".equals(request.getRequestHeaders().getFirst("Authorization"))
                        ? Optional.empty()
                        : Optional.of(Answer.of(401, "", "WWW-Authenticate", challenge));
    }

    /** Makes the gateway ask for the login and then redirect. Returns the chart's reference there. */
    private static String redirect(WebServer gateway, String host) {
        gateway.on(
                "/v2/",
                request -> Optional.of(
                        Account.BASIC.equals(request.getRequestHeaders().getFirst("Authorization"))
                                ? Answer.of(307, "", "Location", "http://" + host + request.getRequestURI())
                                : Answer.of(401, "", "WWW-Authenticate", "Basic realm=r")));
        return gateway.url().replaceFirst("https?", "oci") + "/c/a:1.0.0";
    }
}
