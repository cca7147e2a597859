package dev.pintle.cli.command.chart;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintle.cli.CliWorkspace;
import dev.pintle.testbed.Program;
import dev.pintle.testbed.Programs;
import dev.pintle.testbed.cluster.Cluster;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The scaffold, beside real Helm and on a cluster. */
class CreateCommandIT {
    private static final String EVERYTHING =
            " --set ingress.enabled=true,ingress.className=c,autoscaling.enabled=true,podLabels.a=b,nodeSelector.c=d,resources.requests.cpu=1";

    @AutoClose
    private final CliWorkspace work = new CliWorkspace();

    @ParameterizedTest
    @ValueSource(strings = {"shop", "My_App.v2", "1.10", "no"})
    void theScaffoldPassesHelmsStrictLintAndRendersTheSame(String name) {
        Program helm = Programs.helm();
        assertThat(work.pintle("create " + name).out()).isEqualTo("Creating " + name + "\n");
        for (String flags : List.of("", EVERYTHING, " --set httpRoute.enabled=true,serviceAccount.create=false")) {
            assertThat(work.pintle("lint --strict " + name + flags).out())
                    .isEqualTo(
                            work.succeed(helm, "lint --strict " + name + flags).out());
            assertThat(work.pintle("template r " + name + flags).out())
                    .isEqualTo(work.succeed(helm, "template r " + name + flags).out());
        }
    }

    @Test
    void theScaffoldInstallsAndPassesItsTest() {
        Cluster cluster = Cluster.shared();
        work.set("KUBECONFIG", cluster.kubeconfig(cluster.newNamespace()).toString());
        work.pintle("create shop");
        assertThat(work.pintle("install r shop --wait").out()).contains("service/r-shop 8080:80");
        assertThat(work.pintle("test r").out()).contains("Phase:          Succeeded");
        assertThat(work.pintle("upgrade r shop" + EVERYTHING).out()).contains("http://app.example.com/");
    }
}
