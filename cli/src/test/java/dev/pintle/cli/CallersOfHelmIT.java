package dev.pintle.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintle.testbed.Program;
import dev.pintle.testbed.Programs;
import dev.pintle.testbed.cluster.Cluster;
import java.nio.file.Path;
import java.util.Locale;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** The real helmfile and kustomize, with Pintle where they expect Helm. */
class CallersOfHelmIT {
    private static final Path APP =
            Path.of("src/test/resources/cluster/charts/app").toAbsolutePath();

    @AutoClose
    private final CliWorkspace work = new CliWorkspace();

    private final Path pintle = OwnProcess.install(work, "bin/pintle");

    @Test
    void helmfileRunsAReleaseThroughItsLifeWithNoDiffPlugin() {
        Cluster cluster = Cluster.shared();
        work.set("KUBECONFIG", cluster.kubeconfig(cluster.newNamespace()).toString());
        work.set("HELMFILE_UPGRADE_NOTICE_DISABLED", "true");

        greet("one");
        assertThat(helmfile("template", 0)).contains("greeting: \"one\"");
        helmfile("sync", 0);
        greet("two");
        assertThat(helmfile("diff --detailed-exitcode", 2)).containsPattern("- +greeting: .one.\n\\+ +greeting: .two.");
        helmfile("apply", 0);
        assertThat(work.pintle("get values shop").text()).contains("greeting: two");
        assertThat(helmfile("status", 0)).contains("STATUS: deployed", "REVISION: 2");
        helmfile("destroy", 0);
        assertThat(work.pintle("list -q").text()).isEmpty();
    }

    @Test
    void helmfileRepairsAHandEditThatAThreeWayMergeFinds() {
        Cluster cluster = Cluster.shared();
        work.set("KUBECONFIG", cluster.kubeconfig(cluster.newNamespace()).toString());
        work.set("HELMFILE_UPGRADE_NOTICE_DISABLED", "true");
        // For --take-ownership helmfile wants a plugin on disk. This is the one from docs/diff.md.
        work.set("HELM_PLUGINS", work.path("plugins").toString());
        work.write(
                "plugins/diff/plugin.yaml",
                "name: diff\nversion: 3.13.0\ncommand: env HELM_NO_PLUGINS=1 $HELM_BIN diff\n");
        greet("one");
        helmfile("sync", 0);
        work.succeed(Programs.named("kubectl"), "delete configmap -l app.kubernetes.io/managed-by=Helm");

        work.set("HELM_DIFF_THREE_WAY_MERGE", "true");
        assertThat(helmfile("apply --take-ownership --output structured", 0)).contains("\"changeType\": \"ADD\"");
        helmfile("diff --detailed-exitcode", 0);
    }

    @Test
    void helmfileShowsAMistakeInTheValuesOnceTheCheckIsStrict() {
        work.set("KUBECONFIG", work.write("kubeconfig", "").toString());
        work.set("HELMFILE_UPGRADE_NOTICE_DISABLED", "true");
        work.set("PINTLE_STRICT_VALUES", "1");

        greet("one");
        helmfile("template", 0);
        greet("one, greetnig: two");
        assertThat(helmfile("template", 1)).contains("greetnig is not used");
    }

    @Test
    void kustomizeBuildsWhatItBuildsWithHelm() {
        work.write("kubeconfig", "");
        work.write(
                "kustomization.yaml",
                String.format(
                        Locale.ROOT,
                        """
                helmGlobals: {chartHome: %s}
                helmCharts:
                - name: shop
                  releaseName: front
                  namespace: retail
                  includeCRDs: true
                  skipTests: true
                  kubeVersion: 1.33.0
                  apiVersions: [example.com/v1]
                  valuesInline: {replicas: 7}
                """,
                        Path.of("../examples").toAbsolutePath().normalize()));
        String build = "build --enable-helm --load-restrictor LoadRestrictionsNone --helm-command ";
        Program kustomize = Programs.named("kustomize");

        assertThat(work.succeed(kustomize, build + pintle).text())
                .contains("replicas: 7")
                .isEqualTo(
                        work.succeed(kustomize, build + Programs.locate("helm")).text());
    }

    private void greet(String greeting) {
        work.write("helmfile.yaml", String.format(Locale.ROOT, """
                releases:
                - name: shop
                  chart: %s
                  values: [{greeting: %s}]
                """, APP, greeting));
    }

    private String helmfile(String command, int exit) {
        Program.Result result = work.run(
                Programs.named("helmfile"),
                "-b " + pintle + " --no-color " + command + (command.matches("status|destroy") ? "" : " --skip-deps"),
                "");
        assertThat(result.exit()).as("helmfile %s%n%s", command, result.err()).isEqualTo(exit);
        return result.text() + result.err();
    }
}
