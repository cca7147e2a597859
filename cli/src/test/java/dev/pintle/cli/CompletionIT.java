package dev.pintle.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintle.cli.core.CommandName;
import dev.pintle.testbed.Program;
import dev.pintle.testbed.Programs;
import dev.pintle.testbed.cluster.Cluster;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The answers to {@code __complete}, and the script that brings them to bash. */
class CompletionIT {
    @AutoClose
    private final CliWorkspace work = new CliWorkspace();

    @BeforeEach
    void addARepositoryAPluginAndContexts() {
        work.write("config/repositories.yaml", "repositories: [{name: team, url: 'https://me:secret@charts.invalid'}]");
        work.write("cache/repository/team-index.yaml", """
                apiVersion: v1
                entries:
                  shop:
                  - {apiVersion: v2, name: shop, version: 1.1.0, description: "Sells\\e[2J\\nthings", urls: [b.tgz]}
                  - {apiVersion: v2, name: shop, version: 1.0.0, urls: [a.tgz]}
                  shopfront:
                  - {apiVersion: v2, name: shopfront, version: 3.0.0, urls: [c.tgz]}
                """);
        work.write("data/plugins/greet/plugin.yaml", "{name: greet, version: 1.0.0, command: echo}");
        work.write("kubeconfig", "contexts: [{name: 'arn:one', context: {}}, {name: two, context: {}}]");
        work.write("tested/Chart.yaml", "");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            g                                | get greet :4
            -n x dep u                       | update :4
            help repo a                      | add :4
            greet _                          | :0
            greet --kube-context t           | two :4
            list --all                       | --all-namespaces :4
            upgrade --ato                    | :4
            list -o _                        | table json yaml :4
            list --output=j                  | json :4
            list --short=_                   | true false :4
            list --max _                     | :4
            install -f _                     | :0
            list --kube-context _            | arn:one two :4
            env HELM_Q                       | HELM_QPS :4
            repo rm _                        | team :4
            repo rm team _                   | :4
            plugin rm _                      | greet :4
            install _                        | :4
            install shop te                  | team/ tested/ :2
            install -g team/shopf            | team/shopfront :4
            install shop ./                  | :0
            pull team/shop --version _       | 1.1.0 1.0.0 :4
            status _                         | :4
            list --nonsense _                | :4
            """)
    void offers(String line, String answer) {
        assertThat(complete(line.replaceFirst("_$", ""))).isEqualTo(answer);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "u", "--ve", "up ", "up --f", "up alpha ", "down ", "down deep -n q x y", "other "})
    void completesAPluginsWordsAsHelmDoes(String words) {
        work.write("data/plugins/greet/completion.yaml", """
        flags: [verbose]
        commands:
          - {name: up, flags: [f, force], validArgs: [alpha, beta]}
          - {name: down, commands: [{name: deep}]}
        """);
        writeCompleter("greet");
        String command = "__complete greet " + words;
        assertThat(work.pintle(command).text())
                .isEqualTo(work.succeed(Programs.helm(), command).text());
    }

    @Test
    void runsNoCompleterOfAWasmPlugin() {
        work.write(
                "data/plugins/boxed/plugin.yaml",
                "{apiVersion: v1, name: boxed, version: 1.0.0, type: cli/v1, runtime: extism/v1}");
        writeCompleter("boxed");
        writeCompleter("greet");
        assertThat(complete("greet x")).isEqualTo("x@default more :4");
        assertThat(complete("boxed x")).isEqualTo(":0");
    }

    private void writeCompleter(String plugin) {
        Path script = work.write(
                "data/plugins/" + plugin + "/plugin.complete",
                "#!/bin/sh\nprintf '%s\\nmore\\tmeaning\\n\\n:4\\n' \"$*@$HELM_NAMESPACE\"\n");
        assertThat(script.toFile().setExecutable(true)).isTrue();
    }

    @Test
    void meaningsHoldNoControlCharactersAndNoLogin() {
        assertThat(work.pintle("__complete pull team/").text())
                .startsWith("team/shop\tSells")
                .doesNotContain("\033")
                .hasLineCount(3);
        assertThat(work.pintle("__complete repo rm ").text()).isEqualTo("team\thttps://charts.invalid\n:4\n");
    }

    @Test
    void offersWhatIsInTheCluster() {
        Cluster cluster = Cluster.shared();
        String namespace = cluster.newNamespace();
        String flags = "--kubeconfig " + cluster.kubeconfig() + " -n " + namespace;
        String upgrade = "upgrade -i shop "
                + Path.of("src/test/resources/cluster/charts/app").toAbsolutePath() + " " + flags;
        work.pintle(upgrade);

        assertThat(work.pintle(upgrade + " -v 6").err())
                .containsPattern("PATCH https://\\S+/configmaps/shop-settings\\S* 200 in ");
        assertThat(complete(flags + " status s")).isEqualTo("shop :4");
        assertThat(complete(flags + " rollback shop ")).isEqualTo("1 2 :4");
        assertThat(complete(flags + " get values shop --revision ")).isEqualTo("1 2 :4");
        assertThat(complete(flags + " list -n " + namespace.substring(0, 4)))
                .contains(namespace)
                .doesNotContain("default");
    }

    @Test
    void givesUpOnAServerThatNeverAnswers() throws IOException {
        try (java.net.ServerSocket silent = new java.net.ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            assertThat(complete("--kube-apiserver http://127.0.0.1:" + silent.getLocalPort() + " status "))
                    .isEqualTo(":4");
        }
    }

    @Test
    void bashCompletesTheProgramWhenItIsLinkedAsHelm() {
        work.set("PATH", OwnProcess.install(work, "bin/helm").getParent() + ":" + Programs.path());
        String session = """
                source <(helm completion bash)
                complete -p helm
                press() { COMP_LINE=$1 COMP_POINT=${#1} COMP_TYPE=$2; _pintle; echo "${COMPREPLY[*]}"; }
                press 'helm repo ' 9
                press 'helm list --kube-context=arn:' 9
                press 'helm search ' 63
                """;

        assertThat(work.run(Programs.named("bash"), "-s", session).text().lines())
                .containsExactly(
                        "complete -o default -F _pintle helm",
                        "add index list remove update",
                        "one",
                        "hub  (" + CommandName.SEARCH_HUB.summary + ") repo  (" + CommandName.SEARCH_REPO.summary
                                + ")");
    }

    @ParameterizedTest
    @ValueSource(strings = {"bash", "fish", "powershell", "zsh"})
    void aScriptCanGoWithoutDescriptions(String shell) {
        assertThat(work.pintle("completion " + shell).text()).contains(" __complete ");
        assertThat(work.pintle("completion " + shell + " --no-descriptions").text())
                .contains(" __completeNoDesc ");
    }

    private String complete(String line) {
        Program.Result result = work.pintle("__completeNoDesc " + line);
        assertThat(result.err()).isEmpty();
        return result.text().strip().replace('\n', ' ');
    }
}
