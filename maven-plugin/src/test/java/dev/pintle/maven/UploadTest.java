package dev.pintle.maven;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pintle.chart.ChartArchive;
import dev.pintle.testbed.hosting.Account;
import dev.pintle.testbed.hosting.UploadServer;
import dev.pintle.testbed.hosting.WebServer;
import dev.pintle.testbed.loopback.Authority;
import java.util.Optional;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Pushing to chart repositories, against stand-ins. */
class UploadTest {
    @AutoClose
    private final InProcessProject project = new InProcessProject();

    @AutoClose
    private final UploadServer server = new UploadServer(new WebServer());

    @BeforeEach
    void logIn() {
        project.server("charts", Account.PASSWORD);
        project.server("wrong", "s3cret-but-wrong");
    }

    @ParameterizedTest
    @CsvSource({
        "chartmuseum, '', POST /api/charts, charts",
        "ChartMuseum, /team/stable/, POST /api/team/stable/charts, team/stable/charts",
        "chartmuseum, /museum/api/team/charts, POST /museum/api/team/charts, museum/team/charts",
        "artifactory, /artifactory/helm, PUT /artifactory/helm/shop-1.10.0.tgz, artifactory/helm",
        "nexus, /repository/helm/, PUT /repository/helm/shop-1.10.0.tgz, repository/helm"
    })
    void uploadsTheChartAndItsProvenance(String type, String path, String request, String folder) {
        project.build("package");
        project.write("target/helm/shop-1.10.0.tgz.prov", "signature");

        project.build(
                "push", "registry=" + server.url() + path, "registryType=" + type, "serverId=charts", "plainHttp");

        assertThat(server.uploads()).first().isEqualTo(request);
        assertThat(server.file(folder + "/shop-1.10.0.tgz"))
                .hasSameBinaryContentAs(project.path("target/helm/shop-1.10.0.tgz"));
        assertThat(server.file(folder + "/shop-1.10.0.tgz.prov")).content(UTF_8).isEqualTo("signature");
    }

    @Test
    void snapshotsHaveTheirOwnTargetAndOnlyTheyAreReplaced() {
        String targets = "<registry>" + server.url() + "/releases</registry><snapshotRegistry>" + server.url()
                + "/snapshots</snapshotRegistry><registryType>chartmuseum</registryType><plainHttp>true</plainHttp>";

        project.build("package push", targets, "serverId=charts");
        assertThat(project.fail("push", targets, "serverId=charts")).contains("409", "file already exists");
        project.model.setVersion("1.11-SNAPSHOT");
        project.build("package push push", targets, "serverId=charts");
        project.build(
                "package push",
                targets,
                "serverId=wrong",
                "snapshotServerId=charts",
                "snapshotRegistryType=nexus",
                "keepChartVersion");

        assertThat(server.uploads())
                .containsExactly(
                        "POST /api/releases/charts",
                        "POST /api/releases/charts",
                        "POST /api/snapshots/charts?force=true",
                        "POST /api/snapshots/charts?force=true",
                        "PUT /snapshots/shop-0.3.0.tgz");
    }

    @ParameterizedTest
    @CsvSource({"nexus, /helm", "artifactory, /artifactory/helm"})
    void keepsASignedReleaseThatHasOtherContent(String type, String path) {
        String target = "<registry>" + server.url() + path + "</registry><registryType>" + type
                + "</registryType><serverId>charts</serverId><plainHttp>true</plainHttp>";
        project.build("package");
        String digest =
                ChartArchive.read(project.path("target/helm/shop-1.10.0.tgz")).digest();
        project.write("target/helm/shop-1.10.0.tgz.prov", digest + "\n-----BEGIN PGP SIGNATURE-----");
        project.build("push push", target);

        assertThat(project.fail("package push", target, "chartValues=image.tag=other"))
                .contains("is signed", "replaceSigned");
        assertThat(server.uploads()).hasSize(4);
        project.build("push", target, "replaceSigned");
        assertThat(server.uploads()).hasSize(5);
    }

    @Test
    void aSnapshotBuildPublishesNoKeptVersionAmongTheReleases() {
        project.model.setVersion("1.11-SNAPSHOT");

        assertThat(project.fail("package push", "keepChartVersion", "registry=" + server.url(), "registryType=nexus"))
                .contains("set snapshotRegistry");
        assertThat(server.uploads()).isEmpty();
    }

    @Test
    void aLoginGoesOnlyToItsHost() {
        project.model.setVersion("1.0-SNAPSHOT");
        try (WebServer other = new WebServer()) {
            String settings =
                    "<registryType>nexus</registryType><serverId>charts</serverId><plainHttp>true</plainHttp>";
            project.fail("package push", settings, "registry=" + server.url(), "snapshotRegistry=" + other.url());
            assertThat(other.visits())
                    .singleElement()
                    .satisfies(
                            visit -> assertThat(visit.header("Authorization")).isEmpty());

            other.on("/", request -> Optional.of(WebServer.Answer.of(307, "", "Location", server.url() + "/moved")));
            assertThat(project.fail("push", settings, "registry=" + other.url()))
                    .contains("401");
        }
    }

    @Test
    void trustsTheGivenAuthority() {
        Authority authority = new Authority();
        project.write("ca.pem", authority.certificatePem());
        try (UploadServer secure = new UploadServer(new WebServer(authority))) {
            String target = "<registry>" + secure.url()
                    + "</registry><registryType>nexus</registryType><serverId>charts</serverId>";

            assertThat(project.fail("package push", target)).contains("certificate");
            project.build("push", target, "caFile=ca.pem");

            assertThat(secure.uploads()).containsExactly("PUT /shop-1.10.0.tgz");
        }
    }

    @Test
    void saysWhatIsMissingBeforeItSendsAnything() {
        project.server("half", "");
        String url = "registry=" + server.url();

        assertThat(project.fail("package push")).contains("set registry");
        assertThat(project.fail("push", url)).contains("set registryType");
        assertThat(project.fail("push", url, "serverId=charts")).contains("would be sent without TLS");
        assertThat(project.fail("push", url, "serverId=half")).contains("needs a <username> and a <password>");
        assertThat(project.fail("push", url.replace("//", "//ci:s3cret@"), "registryType=nexus"))
                .contains("credentials in its URL");
        assertThat(project.fail("push", url, "registryType=nexus", "rekorUrl=" + server.url()))
                .contains("set keyless");
        assertThat(project.fail("verify", url)).contains("whose signature to accept");
        assertThat(project.fail("package", "pgpKey=someone")).contains("needs both");
        assertThat(server.uploads()).isEmpty();
    }
}
