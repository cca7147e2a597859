package dev.pintle.maven;

import static dev.pintle.maven.InProcessProject.CHART;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pintle.testbed.GnuPg;
import dev.pintle.testbed.Programs;
import dev.pintle.testbed.hosting.Account;
import dev.pintle.testbed.hosting.OciRegistry;
import dev.pintle.testbed.hosting.UploadServer;
import dev.pintle.testbed.hosting.WebServer;
import dev.pintle.testbed.sigstore.Cosign;
import dev.pintle.testbed.sigstore.PrivateSigstore;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Signing and verifying, with the real registry and with keys from real gpg and cosign. */
class SigningIT {
    @AutoClose
    private final InProcessProject project = new InProcessProject();

    private static String registry(String path) {
        return "<registry>oci://" + OciRegistry.OPEN.host() + "/" + path + "</registry><plainHttp>true</plainHttp>";
    }

    private static String pgpKey(String owner) {
        return "<pgpKey>" + owner + "@example.com</pgpKey><pgpSecretKeyring>" + GnuPg.file("secret.gpg")
                + "</pgpSecretKeyring>";
    }

    private static String trusting(String owner) {
        return "pgpKeyring=" + GnuPg.file(owner + ".asc");
    }

    @Test
    void signsWithPgpAsHelmVerifies() {
        assertThat(project.fail("package", pgpKey("curve"))).contains("set pgpServerId");
        project.server("key", GnuPg.PASSPHRASE);

        project.build("package", pgpKey("curve"), "pgpServerId=key", "chartValues=image.tag=1");
        project.succeed(Programs.helm(), "verify target/helm/shop-1.10.0.tgz --keyring " + GnuPg.file("public.gpg"));

        assertThat(project.build("verify", trusting("curve"))).contains("Verified shop-1.10.0.tgz");
        project.fail("verify", trusting("rsa"));
        project.set("PINTLE_PGP_PASSPHRASE", GnuPg.PASSPHRASE);
        project.build("package push verify", pgpKey("curve"), trusting("curve"), registry("pgp"));
        project.fail("verify", trusting("rsa"), registry("pgp"));
    }

    @ParameterizedTest
    @CsvSource({
        "chartmuseum, /team",
        "chartmuseum, /museum/api/team/charts",
        "artifactory, /artifactory/helm",
        "nexus, /repository/helm"
    })
    void verifiesWhatARepositoryServes(String type, String path) {
        project.server("charts", Account.PASSWORD);
        try (UploadServer server = new UploadServer(new WebServer())) {
            String target = "<registry>" + server.url() + path + "</registry><registryType>" + type
                    + "</registryType><serverId>charts</serverId><plainHttp>true</plainHttp>";

            project.build("package push verify", target, pgpKey("rsa"), trusting("rsa"));

            project.fail("verify", target, trusting("curve"));
        }
    }

    @Test
    void signsWithCosignAsCosignVerifies() {
        Cosign cosign = new Cosign(project);
        String registry = registry("cosign");
        project.server("wrong", "s3cret-but-wrong");

        project.fail("package push", registry, "cosignKey=ours.key", "cosignServerId=wrong");
        assertThat(project.fail("verify", registry, "cosignPublicKey=ours.pub")).contains("not found");
        project.build("push verify", registry, "cosignKey=ours.key", "cosignPublicKey=ours.pub");

        cosign.run("verify" + Cosign.TRUST + OciRegistry.OPEN.host() + "/cosign/shop:1.10.0");
        project.fail("verify", registry, "cosignPublicKey=theirs.pub");
        assertThat(project.fail("verify", "cosignPublicKey=ours.pub")).contains("only a chart in a registry");
    }

    @Test
    void replacesASignedSnapshotButAReleaseOnlyIfTold() {
        String signed = registry("again") + pgpKey("rsa");

        project.build("package push", signed);
        assertThat(project.fail("package push", signed, "appVersion=2")).contains("replaceSigned pushes it anyway");
        project.build("push", signed, "replaceSigned");

        project.model.setVersion("2.0-SNAPSHOT");
        project.build("package push", signed);
        project.build("package push verify", signed, "appVersion=2", trusting("rsa"));
    }

    @Test
    void signsAndVerifiesWithNoKey() {
        try (PrivateSigstore sigstore = new PrivateSigstore()) {
            project.set("SIGSTORE_ID_TOKEN", sigstore.token("release@example.com"));
            String settings = registry("keyless") + "<trustedRoot>" + sigstore.trustedRoot() + "</trustedRoot>";
            String issuer = "certificateOidcIssuer=" + PrivateSigstore.ISSUER;

            project.build(
                    "package push", settings, "keyless", "fulcioUrl=" + sigstore.url(), "rekorUrl=" + sigstore.url());

            project.build("verify", settings, issuer, "certificateIdentity=release@example.com");
            project.build("verify", settings, issuer, "certificateIdentityRegexp=^release@");
            assertThat(project.fail("verify", settings, issuer, "certificateIdentity=release@"))
                    .contains("wrong identity");
            assertThat(project.fail("verify", settings, "certificateIdentity=release@example.com"))
                    .contains("set certificateOidcIssuer");
        }
    }

    @Test
    void verifiesDependenciesIfTold() {
        project.build("package push", registry("needed"), pgpKey("rsa"));
        project.write(
                CHART + "Chart.yaml",
                "{apiVersion: v2, name: top, version: 1.0.0, dependencies: [{name: shop, version: 1.10.0, repository: 'oci://"
                        + OciRegistry.OPEN.host() + "/needed'}]}");

        project.fail("dependency-build", "plainHttp", "verifyDependencies", trusting("curve"));
        assertThat(project.path(CHART + "charts/shop-1.10.0.tgz")).doesNotExist();
        project.build("dependency-build", "plainHttp", "verifyDependencies", trusting("rsa"));

        assertThat(project.path(CHART + "charts/shop-1.10.0.tgz")).exists();
    }
}
