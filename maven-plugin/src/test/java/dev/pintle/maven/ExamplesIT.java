package dev.pintle.maven;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintle.testbed.Programs;
import dev.pintle.testbed.Workspace;
import dev.pintle.testbed.cluster.Cluster;
import dev.pintle.testbed.hosting.Account;
import dev.pintle.testbed.hosting.OciRegistry;
import dev.pintle.testbed.sigstore.Cosign;
import java.io.IOException;
import org.junit.jupiter.api.Test;

/** Builds the projects in examples/ as a user would, outside the reactor. */
class ExamplesIT {
    @Test
    void testsSignsPushesAndInstallsAChartVerified() throws IOException {
        String namespace = Cluster.shared().newNamespace();
        String registry = "oci://" + OciRegistry.BASIC.host() + "/example";
        try (Maven maven = new Maven();
                Workspace keys = new Workspace()) {
            new Cosign(keys);
            maven.copy(Maven.ROOT.resolve("examples/maven-plugin"), "example");
            maven.write("example/cosign.key", keys.read("ours.key"));
            maven.write("example/cosign.pub", keys.read("ours.pub"));
            maven.settings("<servers>" + Maven.server("charts", Maven.encrypted(Account.PASSWORD))
                    + "<server><id>cosign</id><passphrase>" + Maven.encrypted(Cosign.PASSWORD)
                    + "</passphrase></server></servers>");

            String log = maven.build(
                    "example",
                    "-X deploy pintle:upgrade -Dpintle.plainHttp -Dpintle.registry=" + registry
                            + " -Dpintle.cosignServerId=cosign -Dpintle.kubeconfig="
                            + Cluster.shared().kubeconfig(namespace));

            assertThat(log)
                    .contains(
                            "Linted",
                            "Tests run: 2, Failures: 0",
                            "/example/greeter:1.10.0 (sha256:",
                            "Signed oci://",
                            "Verified greeter-1.10.0.tgz in the registry")
                    .doesNotContain("s3cret", Cosign.PASSWORD, "SLF4J");
            assertThat(maven.path("example/target/surefire-reports/TEST-helm.greeter.xml"))
                    .exists();
            assertThat(Cluster.shared()
                            .api()
                            .get("/apis/apps/v1/namespaces/" + namespace + "/deployments/greeter")
                            .at("/spec/template/spec/containers/0/image")
                            .asString())
                    .isEqualTo("registry.example.com/greeter:1.10");
            assertThat(keys.succeed(
                                    Programs.helm(),
                                    "show values " + registry + "/greeter:1.10.0 --plain-http --username "
                                            + Account.USER + " --password " + Account.PASSWORD)
                            .text())
                    .contains("# The build sets this", "tag: \"1.10\"", "${USER}");
        }
    }

    @Test
    void testsAChartFromJunitWithNoKubernetesModule() throws IOException {
        try (Maven maven = new Maven()) {
            maven.copy(Maven.ROOT.resolve("examples/junit"), "example");

            String log = maven.build("example", "-X test -DargLine=-XX:TieredStopAtLevel=1");

            assertThat(log).containsPattern("Tests run: 3, Failures: 0, Errors: 0, Skipped: 0");
            assertThat(log.lines().filter(line -> line.contains("test(compact) classpath:")))
                    .singleElement()
                    .asString()
                    .contains("pintle-chart", "pintle-gotemplate")
                    .doesNotContain("pintle-release", "pintle-repository", "kubernetes");
        }
    }
}
