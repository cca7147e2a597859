package dev.pintle.repository;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pintle.repository.internal.Sha256;
import dev.pintle.testbed.hosting.Account;
import dev.pintle.testbed.hosting.WebServer;
import dev.pintle.testbed.loopback.Loopback;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What large registries do and the test registry does not: pages of tags, and blobs that are kept elsewhere. */
class RegistryQuirksTest extends WithAServer {
    private String digest;

    @BeforeEach
    void actAsARegistry() {
        digest = "sha256:" + Sha256.of(archive);
        server.on(
                "/v2/a/",
                request -> Account.BASIC.equals(request.getRequestHeaders().getFirst("Authorization"))
                        ? answer(request.getRequestURI().toString())
                        : Optional.of(WebServer.Answer.of(401, "", "WWW-Authenticate", "Basic realm=\"r\"")));
    }

    private Optional<WebServer.Answer> answer(String target) {
        return Optional.of(
                switch (target.substring("/v2/a/".length())) {
                    case "tags/list" ->
                        WebServer.Answer.of(
                                200,
                                "{\"tags\": [\"0.9.0\", \"latest\", \"v9.0.0\"]}",
                                "Link",
                                "<?last=latest>; rel=\"next\"");
                    case "tags/list?last=latest" -> WebServer.Answer.of(200, "{\"tags\": [\"1.0.0\", \"2.0.0-rc.1\"]}");
                    case "manifests/1.0.0" -> WebServer.Answer.of(200, """
                    {"config": {"mediaType": "application/vnd.cncf.helm.config.v1+json"}, "layers": [{"mediaType": "application/tar+gzip", "digest": "DIGEST"}]}
                    """.replace("DIGEST", digest));
                    case "manifests/v9.0.0" ->
                        WebServer.Answer.of(
                                200, "{\"config\": {\"mediaType\": \"application/vnd.oci.image.config.v1+json\"}}");
                    default ->
                        WebServer.Answer.of(
                                307,
                                "",
                                "Location",
                                elsewhere.url().replace(Loopback.HOST, "localhost") + "/a-1.0.0.tgz");
                });
    }

    @Test
    void theNewestChartMayBeOnALaterPageThanAnImageAndBlobStorageGetsNoLogin() {
        assertThat(pull("").archive().toBytes()).isEqualTo(archive);
        assertThat(logins(elsewhere)).containsExactly("");
    }

    @Test
    void aPageThatIsNoListAndAManifestThatWasAlteredAreRefused() {
        server.on(
                "/v2/a/", request -> Optional.of(WebServer.Answer.of(200, "<html>", "Docker-Content-Digest", digest)));
        assertThatThrownBy(() -> pull("")).hasMessageContaining("failed to decode response");
        assertThatThrownBy(() -> pull(":1.0.0")).hasMessageContaining("mismatched digest");
    }

    @Test
    void whatComesByDigestMustHaveIt() {
        elsewhere.folder().write("a-1.0.0.tgz", "other");
        assertThatThrownBy(() -> pull(":1.0.0")).hasMessageContaining("mismatched digest");
        assertThatThrownBy(() -> pull("@" + digest)).hasMessageContaining("mismatched digest");
    }

    private Download pull(String suffix) {
        return with(repositories ->
                repositories.fetch(ChartReference.of(server.url().replace("http", "oci") + "/a" + suffix)
                        .access(LOGIN.plainHttp(true))));
    }
}
