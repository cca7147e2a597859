package dev.pintle.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintle.testbed.Program;
import dev.pintle.testbed.Programs;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Plugins that are programs get the same from Pintle as from Helm. */
class ProgramPluginsIT {
    private static final String SHOW = """
            #!/bin/sh
            for word; do echo "[$word]"; done
            env | grep -E '^(HELM|KUBECONFIG)' | grep -v ^HELM_BIN= | sort
            cat
            exit ${CODE:-0}
            """;

    @AutoClose
    private final Desk desk = new Desk();

    @BeforeEach
    void writePlugins() {
        desk.set("HELM_PLUGINS", desk.path("plugins").toString());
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
        desk.set("CODE", "3");

        Program.Result ours = desk.run(InProcess.PINTLE, command, "typed\n");
        Program.Result helms = desk.run(Programs.helm(), command, "typed\n");

        assertThat(ours.out()).contains("typed").isEqualTo(helms.out());
        assertThat(ours.exit()).isEqualTo(3).isEqualTo(helms.exit());
    }

    @Test
    void wordsThatLookLikeNumbersOrSwitchesStayAsWritten() {
        plugin(
                "y",
                "\uFEFFname: y\r\nplatformCommand: [{command: echo, args: [0755, 1.10, yes, ~, &a 7, *a, 1e3]}]\r\n",
                "");
        assertThat(desk.pintle("y").out())
                .isEqualTo("0755 1.10 yes 7 7 1e3\n")
                .isEqualTo(desk.succeed(Programs.helm(), "y").out());
    }

    @Test
    void aPluginWinsOverPintlesOwnCommandsButNotOverHelms() {
        plugin("diff", "{name: diff, command: echo plugged}", "");
        plugin("env", "{name: env, command: echo plugged}", "");

        assertThat(desk.pintle("diff upgrade").out()).isEqualTo("plugged upgrade\n");
        assertThat(desk.pintle("env").out()).doesNotContain("plugged");
        assertThat(desk.pintle("--help").out()).containsPattern("old +short");
        desk.set("HELM_NO_PLUGINS", "1");
        assertThat(desk.refusal("old")).contains("unknown command");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "{name: b, version: v1.0.0, command: echo} | must be valid semver",
                "{name: b, command: a, platformCommand: [{command: b}]} | both platformCommand and command",
                "{apiVersion: v1, name: b, version: 1.0.0, type: cli/v1, runtime: subprocess, config: {x: 1}} | line 1: field x not found",
                "{apiVersion: v1, name: b, type: cli/v1, runtime: subprocess} | `version` is required",
                "{name: b, platformCommand: 5} | platformCommand must be a list",
                "{name: b} | no plugin command is applicable",
                "{name: b, command: absent-program} | executable file not found",
                "{name: b, command: $HELM_PLUGIN_DIR/run} | CRLF"
            })
    void aFaultyPluginIsNamedAndSpoilsNoOther(String manifest, String reason) {
        plugin("b", manifest, "#!/bin/sh\r\necho\r\n");

        assertThat(desk.refusal("b")).contains(reason);
        assertThat(desk.run(Programs.helm(), "b", "").exit()).isEqualTo(1);
        desk.pintle("old");
    }

    @Test
    void aGetterServesValuesRepositoriesAndDependencies() {
        plugin("get", "{name: get, downloaders: [{command: run first, protocols: [my]}]}", """
                #!/bin/sh
                echo "$* as $HELM_PLUGIN_USERNAME:$HELM_PLUGIN_PASSWORD" >> calls
                cat "site/${5##*/}"
                """);
        desk.write("c/Chart.yaml", "{apiVersion: v2, name: c, version: 1.0.0}");
        desk.write("c/templates/a.yaml", "a: {{ .Values.a }}");
        desk.write(
                "u/Chart.yaml",
                "{apiVersion: v2, name: u, version: 1.0.0, dependencies: [{name: c, version: 1.x, repository: 'my://a_bucket/x'}]}");
        desk.write("site/v.yaml", "a: 7");
        desk.pintle("package c -d site");
        desk.pintle("repo index site");
        List<String> commands = List.of(
                "repo add r my://a_bucket/x --username me --password secret",
                "template r/c -f my://a_bucket/v.yaml",
                "repo remove r",
                "dependency update u",
                "show chart my://a_bucket/c-1.0.0.tgz");

        List<String> ours =
                commands.stream().map(command -> desk.pintle(command).out()).toList();

        assertThat(desk.path("calls"))
                .content()
                .contains("first    my://a_bucket/x/c-1.0.0.tgz as me:secret", "v.yaml as :\n");
        assertThat(ours)
                .isEqualTo(commands.stream()
                        .map(command -> desk.succeed(Programs.helm(), command).out())
                        .toList());
        assertThat(desk.refusal("template c -f my://a_bucket/absent")).contains("plugin \"get\" exited with error");
        assertThat(desk.refusal("repo add s other://a")).contains("could not find protocol handler for: other");
    }

    @Test
    void aGetterGetsNoLoginThatIsForAnotherHost() {
        plugin("get", "{name: get, downloaders: [{command: run, protocols: [my]}]}", """
                #!/bin/sh
                echo "$4 as $HELM_PLUGIN_PASSWORD." >> calls
                echo '{apiVersion: v1, entries: {c: [{apiVersion: v2, name: c, version: 1.0.0, urls: ["my://other/c.tgz"]}]}}'
                """);
        desk.pintle("repo add r my://own --username me --password secret");

        desk.refusal("pull r/c");

        assertThat(desk.path("calls")).hasContent("my://own/index.yaml as secret.\nmy://other/c.tgz as .");
    }

    private void plugin(String folder, String manifest, String script) {
        desk.write("plugins/" + folder + "/plugin.yaml", manifest);
        assertThat(desk.write("plugins/" + folder + "/run", script).toFile().setExecutable(true))
                .isTrue();
    }
}
