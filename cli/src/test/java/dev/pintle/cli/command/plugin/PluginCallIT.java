package dev.pintle.cli.command.plugin;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintle.cli.CliWorkspace;
import dev.pintle.cli.InProcess;
import dev.pintle.testbed.Program;
import dev.pintle.testbed.Programs;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Plugins that are programs get the same from Pintle as from Helm. */
class PluginCallIT {
    private static final String SHOW = """
            #!/bin/sh
            for word; do echo "[$word]"; done
            env | grep -E '^(HELM|KUBECONFIG)' | grep -v ^HELM_BIN= | sort
            cat
            exit ${CODE:-0}
            """;

    @AutoClose
    private final CliWorkspace work = new CliWorkspace();

    @BeforeEach
    void writePlugins() {
        work.set("HELM_PLUGINS", work.path("plugins").toString());
        plugin(
                "old",
                "{name: old, usage: short, other: 1, command: '$HELM_PLUGIN_DIR/run a  ${HELM_NAMESPACE}$1$'}",
                SHOW);
        plugin("new", """
                apiVersion: v1
                name: new
                version: 1.0.0
                type: cli/v1
                runtime: subprocess
                config: {ignoreFlags: true}
                runtimeConfig:
                  platformCommand:
                  - {command: wrong}
                  - {os: plan9, command: wrong}
                  - {os: linux, command: "${HELM_PLUGIN_DIR}/run", args: ["$HELM_PLUGIN_NAME x", "$UNSET"]}
                  - {os: darwin, command: "${HELM_PLUGIN_DIR}/run"}
                """, SHOW);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "old x --flag=1 -h",
                "-n first old --kube-context=c --kube-as-group a --kube-as-group b --kubeconfig k",
                "old --burst-limit 3 -nbar --content-cache c --unknown --repository-config r -- -n last",
                "old --kube-insecure-skip-tls-verify eaten kept",
                "new dropped -n x"
            })
    void aCommandGetsHelmsArgumentsVariablesAndInput(String command) {
        work.set("CODE", "3");

        Program.Result ours = work.run(InProcess.PINTLE, command, "typed\n");
        Program.Result helms = work.run(Programs.helm(), command, "typed\n");

        assertThat(ours.out()).contains("typed").isEqualTo(helms.out());
        assertThat(ours.exit()).isEqualTo(3).isEqualTo(helms.exit());
    }

    @Test
    void aPluginWinsOverPintlesOwnCommandsButNotOverHelms() {
        plugin("diff", "{name: diff, command: echo plugged}", "");
        plugin("env", "{name: env, command: echo plugged}", "");

        assertThat(work.pintle("diff upgrade").out()).isEqualTo("plugged upgrade\n");
        assertThat(work.pintle("env").out()).doesNotContain("plugged");
        assertThat(work.pintle("--help").out()).containsPattern("old +short");
        work.set("HELM_NO_PLUGINS", "1");
        assertThat(work.refusal("old")).contains("unknown command");
    }

    @Test
    void aPluginThatDoesNotLoadIsNamedInAWarning() {
        plugin("b", "{name: b, version: v1.0.0, command: echo}", "");

        assertThat(work.refusal("b")).contains("Warning: ", "must be valid semver", "unknown command");
    }

    @Test
    void aGetterServesValuesRepositoriesAndDependencies() {
        plugin("get", "{name: get, downloaders: [{command: run first, protocols: [my]}]}", """
                #!/bin/sh
                echo "$* as $HELM_PLUGIN_USERNAME:$HELM_PLUGIN_PASSWORD" >> calls
                cat "site/${5##*/}"
                """);
        work.write("c/Chart.yaml", "{apiVersion: v2, name: c, version: 1.0.0}");
        work.write("c/templates/a.yaml", "a: {{ .Values.a }}");
        work.write(
                "u/Chart.yaml",
                "{apiVersion: v2, name: u, version: 1.0.0, dependencies: [{name: c, version: 1.x, repository: 'my://a_bucket/x'}]}");
        work.write("site/v.yaml", "a: 7");
        work.pintle("package c -d site");
        work.pintle("repo index site");
        List<String> commands = List.of(
                "repo add r my://a_bucket/x --username me --password secret",
                "template r/c -f my://a_bucket/v.yaml",
                "repo remove r",
                "dependency update u",
                "show chart my://a_bucket/c-1.0.0.tgz");

        List<String> ours =
                commands.stream().map(command -> work.pintle(command).out()).toList();

        assertThat(work.path("calls"))
                .content()
                .contains("first    my://a_bucket/x/c-1.0.0.tgz as me:secret", "v.yaml as :\n");
        assertThat(ours)
                .isEqualTo(commands.stream()
                        .map(command -> work.helm(command).out())
                        .toList());
        assertThat(work.refusal("template c -f my://a_bucket/absent")).contains("plugin \"get\" exited with error");
    }

    private void plugin(String folder, String manifest, String script) {
        work.write("plugins/" + folder + "/plugin.yaml", manifest);
        work.writeExecutable("plugins/" + folder + "/run", script);
    }
}
