package dev.pintle.gradle;

import static dev.pintle.gradle.GradleProject.CHART;
import static dev.pintle.gradle.GradleProject.executed;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pintle.testbed.GnuPg;
import dev.pintle.testbed.cluster.Cluster;
import dev.pintle.testbed.hosting.Account;
import dev.pintle.testbed.hosting.OciRegistry;
import dev.pintle.testbed.hosting.UploadServer;
import dev.pintle.testbed.hosting.WebServer;
import dev.pintle.testbed.sigstore.Cosign;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.gradle.testkit.runner.BuildResult;
import org.gradle.testkit.runner.BuildTask;
import org.gradle.testkit.runner.TaskOutcome;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** The tasks that talk to a repository, a registry or a cluster, in real builds. */
class RemoteTasksTest {
    @AutoClose
    private final GradleProject project = new GradleProject();

    @Test
    void readsSecretsOnlyWhenATaskRuns() throws IOException {
        try (UploadServer server = new UploadServer(new WebServer())) {
            project.writeShop("helm {\n registry = '" + server.url() + "/repository/helm'\n pgpSecretKeyring = file('"
                    + GnuPg.file("secret.gpg")
                    + "')\n pgpKeyring = file('" + GnuPg.file("curve.asc") + "')\n" + """
                        registryType = 'nexus'
                        serverId = 'charts'
                        pgpKey = 'curve@'
                        pgpServerId = 'signing'
                    }
                    """);
            String known = "signingPassphrase=" + GnuPg.PASSPHRASE + "\nchartsUsername=" + Account.USER;
            project.write("gradle.properties", known.getBytes(ISO_8859_1));
            String command = "helmVerify helmPush -Ppintle.plainHttp --info";
            assertThat(project.fail(command).getOutput()).contains("set the Gradle property chartsPassword");

            BuildResult result = project.build(command + " -PchartsPassword=" + Account.PASSWORD);

            // An entry that was made before there was a password cannot hold it.
            assertThat(result.getOutput()).contains("Reusing configuration cache", "Verified shop-1.10.0.tgz");
            assertThat(executed(result)).containsExactly("helmPush", "helmVerify");
            assertThat(server.file("repository/helm/shop-1.10.0.tgz.prov")).exists();
            assertThat(result.getOutput() + project.stored(""))
                    .doesNotContain(
                            "s3cret", GnuPg.PASSPHRASE, new String(GnuPg.PASSPHRASE.getBytes(UTF_8), ISO_8859_1));
        }
    }

    @Test
    void takesAReleaseFromItsPlanToItsRemoval() {
        String namespace = Cluster.shared().newNamespace();
        project.writeShop("helmPackage.chartVersion = '7.0.0'");
        project.write(CHART + "templates/test.yaml", """
                apiVersion: v1
                kind: Pod
                metadata: {name: check, annotations: {helm.sh/hook: test, testbed/log: checked}}
                spec: {restartPolicy: Never, containers: [{name: main, image: check}]}
                """);

        BuildResult result =
                project.build("helmUninstall helmTest helmUpgrade helmPlan -Ppintle.releaseName=own -Ppintle.namespace="
                        + namespace + " -Ppintle.kubeconfig=" + Cluster.shared().kubeconfig());

        assertThat(executed(result))
                .containsExactly("helmPackage", "helmPlan", "helmUpgrade", "helmTest", "helmUninstall");
        assertThat(result.getOutput())
                .contains(
                        "create ConfigMap/own",
                        "Release own in " + namespace + " is at revision 1, with shop 7.0.0",
                        "check/main: checked");
        assertThat(Cluster.shared().api().find("/api/v1/namespaces/" + namespace + "/configmaps/own"))
                .isEmpty();
    }

    /** The example finds the plugin and its libraries as a user's build would, through their published poms. */
    @Test
    void theExampleTestsSignsPushesAndInstallsAChartVerified() throws IOException {
        String namespace = Cluster.shared().newNamespace();
        Cosign cosign = new Cosign(project);
        Path example = Path.of("../examples/gradle-plugin");
        try (Stream<Path> all = Files.walk(example)) {
            for (Path file :
                    all.filter(Files::isRegularFile).map(example::relativize).toList()) {
                if (!file.startsWith("build") && !file.startsWith(".gradle")) {
                    project.write(file.toString(), Files.readAllBytes(example.resolve(file)));
                }
            }
        }
        project.write("cosign.key", project.read("ours.key"));
        project.write("cosign.pub", project.read("theirs.pub"));
        project.write(
                "init.gradle",
                "beforeSettings { it.pluginManagement.repositories.maven { url = '"
                        + System.getProperty("pintle.testRepository") + "' } }");
        project.set("ORG_GRADLE_PROJECT_chartsUsername", Account.USER);
        project.set("ORG_GRADLE_PROJECT_chartsPassword", Account.PASSWORD);
        project.set("KUBECONFIG", Cluster.shared().kubeconfig(namespace).toString());
        String repository = OciRegistry.BASIC.host() + "/gradle";
        String options = " --init-script init.gradle -Dmaven.repo.local=" + System.getProperty("pintle.localRepository")
                + " -Ppintle.plainHttp -Ppintle.registry=oci://" + repository;
        String deployment = "/apis/apps/v1/namespaces/" + namespace + "/deployments/greeter";

        BuildResult untrusted =
                project.runner("build helmPush helmUpgrade" + options).buildAndFail();
        assertThat(untrusted.getOutput())
                .contains("Tests run: 2, Failures: 0", "Signed oci://")
                .doesNotContain("s3cret", Cosign.PASSWORD);
        assertThat(untrusted.taskPaths(TaskOutcome.FAILED)).containsExactly(":helmUpgrade");
        assertThat(Cluster.shared().api().find(deployment)).isEmpty();

        project.write("cosign.pub", project.read("ours.pub"));
        BuildResult trusted = project.runner("helmUpgrade" + options).build();

        assertThat(trusted.getTasks()).extracting(BuildTask::getPath).containsExactly(":helmUpgrade");
        assertThat(trusted.getOutput()).contains("Verified greeter-1.10.0.tgz in the registry");
        assertThat(Cluster.shared()
                        .api()
                        .get(deployment)
                        .at("/spec/template/spec/containers/0/image")
                        .asString())
                .isEqualTo("registry.example.com/greeter:1.10");
        cosign.run("verify" + Cosign.TRUST + "--registry-username " + Account.USER + " --registry-password "
                + Account.PASSWORD + " " + repository + "/greeter:1.10.0");
    }
}
