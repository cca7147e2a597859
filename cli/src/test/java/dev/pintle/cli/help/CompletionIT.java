package dev.pintle.cli.help;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintle.cli.OwnProcess;
import dev.pintle.cli.core.CommandName;
import dev.pintle.testbed.Programs;
import dev.pintle.testbed.cluster.Cluster;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Completion beside real Helm, with a cluster, and in bash. */
class CompletionIT extends WithThingsToComplete {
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
        assertThat(work.pintle(command).text()).isEqualTo(work.helm(command).text());
    }

    @Test
    void offersWhatIsInTheCluster() {
        Cluster cluster = Cluster.shared();
        String namespace = cluster.newNamespace();
        String flags = "--kubeconfig " + cluster.kubeconfig() + " -n " + namespace;
        String upgrade = "upgrade -i shop "
                + Path.of("src/test/resources/cluster/charts/app").toAbsolutePath() + " " + flags;
        work.pintle(upgrade);

        assertThat(work.pintle(upgrade + " --set greeting=two -v 6").err())
                .containsPattern("PATCH https://\\S+/configmaps/shop-settings\\S* 200 in ");
        assertThat(complete(flags + " status s")).isEqualTo("shop :4");
        assertThat(complete(flags + " rollback shop ")).isEqualTo("1 2 :4");
        assertThat(complete(flags + " get values shop --revision ")).isEqualTo("1 2 :4");
        assertThat(complete(flags + " list -n " + namespace.substring(0, 4)))
                .contains(namespace)
                .doesNotContain("default");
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
}
