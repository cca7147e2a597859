package dev.pintle.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintle.testbed.Scratch;
import dev.pintle.testbed.cluster.Cluster;
import dev.pintle.testbed.loopback.Background;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A real process, stopped in the middle of a wait. */
class SignalsIT {
    private static final String CHART =
            Path.of("src/test/resources/cluster/charts/app").toAbsolutePath().toString();

    @AutoClose
    private final Scratch folder = new Scratch();

    @ParameterizedTest
    @ValueSource(strings = {"INT", "TERM"})
    void aSignalLeavesAFailedRevision(String signal) throws IOException, InterruptedException {
        Cluster cluster = Cluster.shared();
        String namespace = cluster.newNamespace();
        Path output = folder.path().resolve("output");
        Process pintle = new ProcessBuilder(
                        // A shell starts its background jobs with SIGINT ignored, and the JVM would keep it so.
                        "env",
                        "--default-signal=INT",
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-cp",
                        System.getProperty("java.class.path"),
                        Main.class.getName(),
                        "install",
                        "r",
                        CHART,
                        "--set=web=true,fate=pending",
                        "--wait",
                        "--kubeconfig",
                        cluster.kubeconfig(namespace).toString())
                .redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
        try {
            Background.await(
                    "the Deployment",
                    () -> cluster.api()
                            .find("/apis/apps/v1/namespaces/" + namespace + "/deployments/web")
                            .isPresent());
            new ProcessBuilder("sh", "-c", "kill -" + signal + " " + pintle.pid())
                    .start()
                    .waitFor();
            assertThat(pintle.waitFor(1, TimeUnit.MINUTES)).isTrue();
        } finally {
            pintle.destroyForcibly();
        }
        assertThat(pintle.exitValue()).isEqualTo(1);
        assertThat(Files.readString(output))
                .contains("Release r has been cancelled.\nError: INSTALLATION FAILED: context canceled");
        assertThat(cluster.api()
                        .get("/api/v1/namespaces/" + namespace + "/secrets/sh.helm.release.v1.r.v1")
                        .at("/metadata/labels/status")
                        .asString())
                .isEqualTo("failed");
    }
}
