package dev.pintle.cli.options;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintle.cli.CliWorkspace;
import dev.pintle.cli.InProcess;
import dev.pintle.testbed.Sops;
import dev.pintle.testbed.cluster.Cluster;
import dev.pintle.testbed.hosting.WebServer;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The ways to name a file from SOPS on the command line. */
class EncryptedValuesIT {
    private static final String PLAIN = "db:\n  password: hunter2\n";
    private static final String MAP = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: db}\ndata:\n";

    @AutoClose
    private final CliWorkspace work = new CliWorkspace();

    private final String encrypted = new Sops(work.path("home")).encrypt("yaml", PLAIN, "");

    @BeforeEach
    void writeFiles() {
        work.write("c/Chart.yaml", "{apiVersion: v2, name: c, version: 1.0.0}");
        work.write("c/templates/a.yaml", MAP + "  said: {{ quote .Values.db.password }}");
        work.write("plain.yaml", PLAIN);
        work.write("secrets.yaml", encrypted);
    }

    @Test
    void eachWayToNameItGivesHelmsRenderOfThePlainText() {
        String expected = work.helm("template c -f plain.yaml").out();
        try (WebServer server = new WebServer()) {
            server.folder().write("s.yaml", encrypted);
            for (String name : List.of(
                    "secrets.yaml",
                    "-",
                    server.url() + "/s.yaml",
                    "secrets://secrets.yaml",
                    "secrets://sops!" + work.path("secrets.yaml"),
                    "secrets://" + server.url() + "/s.yaml",
                    "secrets://?secrets.yaml,secrets://?absent.yaml",
                    "secrets://plain.yaml")) {
                assertThat(work.run(InProcess.PINTLE, "template c -f " + name, encrypted)
                                .out())
                        .as(name)
                        .isEqualTo(expected);
            }
        }
    }

    @Test
    void withNoKeyEveryCommandRefuses() {
        work.set("HOME", work.path("elsewhere").toString());
        for (String command : List.of("template c", "lint c", "values c", "install r c", "upgrade r c")) {

            assertThat(work.refusal(command + " -f secrets.yaml"))
                    .contains("failed to decrypt secrets.yaml", "age age1");
        }
    }

    @Test
    void whatOnlyThePluginDoesIsNamed() {
        assertThat(work.refusal("template c -f secrets://absent.yaml")).contains("absent.yaml: no such file");
        for (String flag : List.of(
                "-f secrets://vals!a.yaml",
                "-f secrets+age-import://key?secrets.yaml",
                "--set-file a=secrets://secrets.yaml")) {
            assertThat(work.refusal("template c " + flag)).contains("needs the helm-secrets plugin");
        }
    }

    @Test
    void aPluginThatServesTheSchemeWins() {
        work.write(
                "data/plugins/secrets/plugin.yaml",
                "{name: secrets, version: 1.0.0, downloaders: [{command: get, protocols: [secrets]}]}");
        work.writeExecutable("data/plugins/secrets/get", "#!/bin/sh\necho 'db: {password: from-plugin}'\n");
        assertThat(work.pintle("template c -f secrets://secrets.yaml").out()).contains("from-plugin");
    }

    @Test
    void aReleaseRecordsWhatItsChartWasGiven() {
        work.set(
                "KUBECONFIG",
                Cluster.shared().kubeconfig(Cluster.shared().newNamespace()).toString());
        work.pintle("install r c -f secrets.yaml");
        work.pintle("upgrade r c --reuse-values -f secrets.yaml");
        assertThat(work.helm("get values r -o yaml").out()).isEqualTo(PLAIN);

        work.write("c/templates/a.yaml", MAP + "  said: {{ list .Values.db .Values.sops | toJson | quote }}");
        assertThat(work.pintle("template c -f secrets://secrets.yaml").out()).contains("hunter2");
        work.set("HOME", work.path("elsewhere").toString());
        work.pintle("upgrade r c -f secrets.yaml");
        work.pintle("upgrade r c");
        assertThat(work.helm("get values r").out()).contains("password: ENC[", "sops:");
        assertThat(work.helm("get manifest r").out()).contains("ENC[").doesNotContain("hunter2");
    }
}
