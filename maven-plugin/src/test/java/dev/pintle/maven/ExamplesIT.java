package dev.pintle.maven;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintle.chart.Chart;
import dev.pintle.testbed.Program;
import dev.pintle.testbed.Programs;
import dev.pintle.testbed.hosting.Account;
import dev.pintle.testbed.hosting.OciRegistry;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Builds the projects in examples/ as a user would, outside the reactor. */
class ExamplesIT {
    @Test
    void packagesAndPushesAChartWithAnEncryptedPassword() throws IOException {
        String registry = "oci://" + OciRegistry.BASIC.host() + "/example";
        try (Maven maven = new Maven()) {
            maven.copy(Maven.ROOT.resolve("examples/maven-plugin"), "example");
            maven.settings("<servers>" + Maven.server("charts", Maven.encrypted(Account.PASSWORD)) + "</servers>");

            String log = maven.build("example", "-X deploy -Dpintle.plainHttp -Dpintle.registry=" + registry);

            assertThat(log)
                    .contains("Linted", "/example/greeter:1.0.0-SNAPSHOT (sha256:")
                    .doesNotContain("s3cret");
            Program.Result pulled = Programs.helm()
                    .run(Program.Call.in(
                            maven.path("."),
                            List.of(
                                    "pull",
                                    registry + "/greeter:1.0.0-SNAPSHOT",
                                    "--plain-http",
                                    "--username",
                                    Account.USER,
                                    "--password",
                                    Account.PASSWORD)));
            assertThat(pulled.exit()).as(pulled.err()).isZero();
            Path archive = maven.path("greeter-1.0.0-SNAPSHOT.tgz");
            assertThat(archive).hasSameBinaryContentAs(maven.path("example/target/helm/greeter-1.0.0-SNAPSHOT.tgz"));
            assertThat(Chart.load(archive).metadata()).containsEntry("appVersion", "1.0-SNAPSHOT");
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
