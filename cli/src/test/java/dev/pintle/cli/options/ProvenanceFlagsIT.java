package dev.pintle.cli.options;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintle.cli.CliWorkspace;
import dev.pintle.testbed.GnuPg;
import dev.pintle.testbed.hosting.OciRegistry;
import dev.pintle.testbed.hosting.StandInRegistry;
import dev.pintle.testbed.hosting.WebServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The flags that sign a chart and check its provenance file, on each command that takes them. */
class ProvenanceFlagsIT {
    private static final String ARCHIVE = "c-1.0.0.tgz";

    @AutoClose
    private final CliWorkspace work = new CliWorkspace();

    private final String trust = " --keyring " + GnuPg.file("public.gpg");
    private final String sign = "package c --sign --keyring " + GnuPg.file("secret.gpg") + " --key ";

    @BeforeEach
    void writeChart() {
        work.write("c/Chart.yaml", "{apiVersion: v2, name: c, version: 1.0.0}");
        work.write("c/templates/a.yaml", "a: 1");
    }

    @Test
    void verifyPrintsHelmsLinesAndFindsGnuPgsOwnKeyring() {
        work.write("passphrase", "\uFEFF" + GnuPg.PASSPHRASE + "\r\n");
        work.pintle(sign + "curve@ --passphrase-file passphrase");
        work.set("GNUPGHOME", GnuPg.file("").toString());

        assertThat(work.pintle("verify " + ARCHIVE).out())
                .startsWith("Signed by: curve@example.com\n")
                .isEqualTo(work.helm("verify " + ARCHIVE + trust).out());
    }

    @Test
    void aFailureToSignLeavesNoArchive() {
        assertThat(work.refusal(sign + "nobody")).contains("private key not found");
        assertThat(work.refusal(sign + "curve@")).contains("--passphrase-file");
        assertThat(work.refusal(sign + "curve@ --passphrase-file -"))
                .contains("passphrase for \"curve@example.com\" is wrong");
        assertThat(work.path(ARCHIVE)).doesNotExist();
    }

    @ParameterizedTest
    @ValueSource(strings = {"secret.gpg", "secret.asc"})
    void theKeyringThatSignsIsNotPackaged(String keyring) throws IOException {
        work.write("c/keys/ring", Files.readAllBytes(GnuPg.file(keyring)));
        String command = "package c --sign --key rsa@ --keyring c/keys/ring";
        assertThat(work.refusal(command)).contains("keys/ring: it is the keyring that signs", ".helmignore: ring");
        assertThat(work.path(ARCHIVE)).doesNotExist();
        work.write("c/.helmignore", "ring");
        work.pintle(command);
    }

    @Test
    void aVersionWithAProvenanceFileIsReplacedOnlyOnRequest() {
        try (StandInRegistry registry = new StandInRegistry()) {
            String remote = " oci://" + registry.host() + "/charts --plain-http";
            String pull = "pull oci://" + registry.host() + "/charts/c:1.0.0 --plain-http -d unsigned --verify" + trust;
            work.set("SOURCE_DATE_EPOCH", "1700000000");
            work.pintle(sign + "rsa@");
            work.pintle("push " + ARCHIVE + remote);

            work.pintle("package c -d unsigned");
            work.pintle("push unsigned/" + ARCHIVE + remote);
            assertThat(work.pintle(pull).out()).contains("rsa@example.com");

            work.pintle(sign + "sub@");
            work.pintle("push " + ARCHIVE + remote);
            assertThat(work.pintle(pull).out()).contains("sub@example.com");

            work.pintle(sign + "rsa@ --app-version 2");
            assertThat(work.refusal("push " + ARCHIVE + remote)).contains("other content, and has a provenance file");
            assertThat(work.pintle(pull).out()).contains("sub@example.com");
            work.pintle("push " + ARCHIVE + remote + " --replace-signed");
            assertThat(work.pintle(pull).out()).contains("rsa@example.com");
        }
    }

    @Test
    void aLocalChartIsChecked() {
        work.pintle(sign + "rsa@");
        String template = "template " + ARCHIVE + " --verify";

        assertThat(work.pintle(template + trust).out()).contains("a: 1");
        assertThat(work.refusal(template + " --keyring " + GnuPg.file("curve.asc")))
                .contains("unknown entity");
        assertThat(work.refusal("template c --verify" + trust)).contains("unpacked charts cannot be verified");
    }

    @Test
    void aRepositorysChartIsCheckedWhereverItIsFetched() throws IOException {
        try (WebServer server = new WebServer()) {
            Path site = server.folder().path();
            work.pintle(sign + "rsa@ -d " + site);
            work.pintle("repo index " + site);
            work.pintle("repo add r " + server.url());
            work.write(
                    "u/Chart.yaml",
                    "{apiVersion: v2, name: u, version: 1.0.0, dependencies: [{name: c, version: 1.0.0, repository: '@r'}]}");
            List<String> commands =
                    List.of("pull r/c", "show chart r/c", "template r/c", "dependency update u", "dependency build u");

            assertThat(work.pintle("pull r/c --verify" + trust).out())
                    .isEqualTo(work.helm("pull r/c --verify" + trust).out());
            commands.forEach(command -> work.pintle(command + " --verify" + trust));
            Files.delete(site.resolve(ARCHIVE + ".prov"));
            assertThat(commands)
                    .allSatisfy(command -> assertThat(work.refusal(command + " --verify" + trust))
                            .contains("failed to fetch provenance"));
        }
    }

    @Test
    void pullingFromARegistryPrintsHelmsLines() {
        String remote = "oci://" + OciRegistry.OPEN.host() + "/provenance";
        work.pintle(sign + "rsa@");
        work.pintle("push " + ARCHIVE + " " + remote + " --plain-http");
        String pull = "pull " + remote + "/c --plain-http --verify --version 1.0.0" + trust;

        assertThat(work.pintle(pull).out())
                .contains("Signed by: rsa@example.com")
                .isEqualTo(work.helm(pull).out());
    }
}
