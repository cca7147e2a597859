package dev.pintle.library;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pintle.chart.Chart;
import dev.pintle.chart.PintleException;
import dev.pintle.chart.Values;
import dev.pintle.repository.Repository;
import dev.pintle.repository.RepositoryException;
import dev.pintle.testbed.Workspace;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Settings, sharing and closing, where no cluster or registry is needed. */
class PintleTest {
    @AutoClose
    private final Workspace work = new Workspace();

    @Test
    void sixteenThreadsRenderWhatOneDoes() throws Exception {
        Chart chart = Chart.load(Path.of("../examples/shop"));
        List<Callable<String>> renders = IntStream.range(0, 320)
                .mapToObj(i -> Values.builder()
                        .set("replicas=" + (1 + i % 7) + ",settings.N=v" + i)
                        .build())
                .<Callable<String>>map(
                        values -> () -> new String(chart.render(values).toBytes(), UTF_8))
                .toList();
        ExecutorService threads = Executors.newFixedThreadPool(16);
        try {
            List<Future<String>> atOnce = threads.invokeAll(renders);
            for (int i = 0; i < renders.size(); i++) {
                assertThat(atOnce.get(i).get())
                        .contains("v" + i)
                        .isEqualTo(renders.get(i).call());
            }
        } finally {
            threads.shutdown();
        }
    }

    @Test
    void aTypedSettingWinsOverItsVariable(@TempDir Path folder) throws Exception {
        Path file = Files.writeString(
                folder.resolve("mine.yaml"), "repositories: [{name: mine, url: 'oci://example.com'}]");
        Pintle.Builder builder = Pintle.builder()
                .environment(Map.of(
                        "HELM_REPOSITORY_CONFIG", folder.resolve("absent.yaml").toString()));
        try (Pintle before = builder.build();
                Pintle after = builder.configureRepositories(repositories -> repositories.repositoryConfig(file))
                        .build()) {
            assertThat(before.repositories().list()).isEmpty();
            assertThat(after.repositories().list()).extracting(Repository::name).containsExactly("mine");
        }
    }

    @Test
    void anUnknownDriverIsAPintleException() {
        try (Pintle pintle = Pintle.builder()
                .environment(Map.of("HELM_DRIVER", "etcd"))
                .kubeconfigText("")
                .build()) {
            assertThatThrownBy(pintle::releases)
                    .isInstanceOf(PintleException.class)
                    .hasMessageContaining("unknown driver \"etcd\"");
        }
    }

    @Test
    void closingEndsADownloadThatIsUnderWay() throws Exception {
        try (ServerSocket silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            Pintle pintle = Pintle.builder().environment(work.environment()).build();
            FutureTask<byte[]> download = new FutureTask<>(
                    () -> pintle.repositories().read("http://127.0.0.1:" + silent.getLocalPort() + "/v.yaml"));
            new Thread(download).start();
            try (Socket connection = silent.accept()) {
                assertThat(connection.getInputStream().read()).isEqualTo('G');
                pintle.close();

                assertThatThrownBy(download::get)
                        .hasCauseInstanceOf(RepositoryException.class)
                        .hasMessageContaining("the client was closed");
            }
        }
    }
}
