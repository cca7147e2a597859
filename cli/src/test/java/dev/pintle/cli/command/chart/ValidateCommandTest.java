package dev.pintle.cli.command.chart;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintle.cli.CliWorkspace;
import dev.pintle.cli.InProcess;
import dev.pintle.testbed.Program;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ValidateCommandTest {
    @AutoClose
    private final CliWorkspace work = new CliWorkspace();

    @BeforeEach
    void createChart() {
        work.pintle("create shop");
    }

    @Test
    void aNewChartPasses() {
        assertThat(work.pintle("validate shop --set ingress.enabled=true,autoscaling.enabled=true")
                        .out())
                .matches("\\d objects validated, 0 errors\n");
    }

    @Test
    void aFindingNamesTheValuesFileAndFails() {
        work.write("prod.yaml", "replicaCount: 2\n\nresources:\n  limit: {cpu: 1}\n");
        Program.Result result = run("validate shop -f prod.yaml");
        assertThat(result.exit()).isEqualTo(1);
        assertThat(result.out())
                .startsWith("prod.yaml:4: resources.limit is not a field of a container; did you mean limits?\n")
                .contains("copied by shop/templates/deployment.yaml:");
        assertThat(result.err()).contains("objects validated, 1 error");
        assertThat(run("validate shop -f prod.yaml -o github").out())
                .startsWith("::error file=prod.yaml,line=4,title=unknown-field::")
                .hasLineCount(1);
    }

    @Test
    void theFlagsReachTheTemplates() {
        work.write("shop/templates/a.yaml", """
                apiVersion: example.com/v1
                kind: {{ .Release.Name }}-{{ .Release.Namespace }}-{{ .Release.IsUpgrade }}-{{ .Capabilities.KubeVersion.Minor }}-\
                {{ .Capabilities.APIVersions.Has "a/v1" }}
                metadata: {name: a}
                """);
        assertThat(work.pintle("validate web shop -n retail --is-upgrade --kube-version 1.30 -a a/v1")
                        .out())
                .contains("--crds", "\n  example.com/v1 web-retail-true-30-true\n", "1 kind with no schema");
    }

    @Test
    void badInputIsNamed() {
        work.pintle("package shop");
        assertThat(work.refusal("validate shop --crds absent")).contains("open absent: no such file");
        assertThat(work.refusal("validate shop --crds=")).contains("--crds needs");
        assertThat(work.refusal("validate shop --kube-version new")).contains("invalid kube version");
        assertThat(work.refusal("validate shop-0.1.0.tgz --ci-values")).contains("only from a chart folder");
    }

    @Test
    void anInstalledPluginWins() {
        work.write("plugins/validate/plugin.yaml", "{name: validate, version: 1.0.0, command: echo plugin}");
        work.set("HELM_PLUGINS", work.path("plugins").toString());
        assertThat(work.pintle("validate shop").out()).isEqualTo("plugin shop\n");
    }

    @Test
    void lintPrintsOnlyTheFormatAndKeepsItsExitCode() {
        work.write("prod.yaml", "\nreplicaCuont: 2\n");
        Program.Result warned = work.pintle("lint shop -f prod.yaml -o github --quiet");
        assertThat(warned.out())
                .startsWith("::warning file=prod.yaml,line=2,title=unused-key::")
                .hasLineCount(1);
        assertThat(warned.err()).isEmpty();

        Program.Result failed = run("lint shop -f prod.yaml -o github --quiet --strict-values");
        assertThat(failed.exit()).isEqualTo(1);
        assertThat(failed.out()).startsWith("::error file=prod.yaml,line=2,title=lint::");
        assertThat(work.pintle("lint shop -o sarif").out()).startsWith("{").endsWith("}\n");
    }

    private Program.Result run(String command) {
        return work.run(InProcess.PINTLE, command, "");
    }
}
