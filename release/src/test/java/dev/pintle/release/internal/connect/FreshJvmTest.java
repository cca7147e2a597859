package dev.pintle.release.internal.connect;

import static dev.pintle.release.internal.connect.Workstation.TRUSTED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pintle.release.internal.kubeconfig.KubeFlags;
import dev.pintle.release.internal.kubeconfig.Kubeconfig;
import dev.pintle.release.internal.kubeconfig.ProcessSettings;
import dev.pintle.release.internal.transport.Request;
import dev.pintle.release.internal.transport.Transport;
import dev.pintle.support.internal.http.HttpResponse;
import dev.pintle.support.internal.process.Environment;
import dev.pintle.support.internal.process.Subprocess;
import dev.pintle.testbed.loopback.Identity;
import dev.pintle.testbed.loopback.LoopbackServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** What only a JVM of its own can show: which classes load, and that it ends. */
class FreshJvmTest extends AtAWorkstation {
    /** The program that the tests start. */
    static final class Client {
        public static void main(String[] arguments) throws IOException, InterruptedException {
            KubeconfigGateway connector = new KubeconfigGateway(
                    new ProcessSettings(
                            new Environment(Map.of(), Path.of("").toAbsolutePath()), Clock.systemUTC(), false),
                    new KubeFlags("config", "", "", "", "", "", "", false, "", List.of()));
            Files.writeString(Path.of("namespace"), connector.namespace());
            if (arguments[0].equals("request")) {
                try (Transport transport = connector.connect();
                        HttpResponse response =
                                transport.send(new Request("GET", "/", "*/*", null, Duration.ofMinutes(1)))) {
                    Files.copy(response.body(), Path.of("body"));
                }
            }
        }

        private Client() {}
    }

    @Test
    void theNamespaceNeedsNoNetworkClasses() throws Exception {
        desk.write(
                "config", Workstation.kubeconfig(TRUSTED, "token: t").replace("user: u", "user: u, namespace: shop"));

        assertThat(classesLoadedBy("namespace"))
                .noneMatch(name -> name.matches("(io.fabric8|javax.net|tools.jackson|org.slf4j).*"));
        assertThat(desk.folder.resolve("namespace")).hasContent("shop");
    }

    @Test
    void aRequestNeedsNoHeavyLibraryAndGivesTheProxysPasswordToItAlone() throws Exception {
        Identity alice = Identity.AUTHORITY.issue("CN=alice", "");
        desk.write("alice.pem", alice.certificatePem() + alice.keyPem("EC PRIVATE KEY"));
        try (LoopbackServer proxy = LoopbackServer.plain()) {
            proxy.tunnelTo(desk.server);
            desk.write(
                    "config",
                    Workstation.kubeconfig(
                            TRUSTED + ", proxy-url: 'http://me:p%40w@" + proxy.address() + "'",
                            "client-certificate: alice.pem, client-key: alice.pem"));

            assertThat(classesLoadedBy("request"))
                    .noneMatch(name -> name.matches("(tools.jackson|org.bouncycastle).*"));
            assertThat(desk.folder.resolve("body")).hasContent("ok");
            assertThat(proxy.lastCall().header("Proxy-Authorization")).containsExactly("Basic bWU6cEB3");
            assertThat(desk.server.lastCall().header("Proxy-Authorization")).isEmpty();
        }
    }

    private List<String> classesLoadedBy(String task) throws IOException, InterruptedException {
        Subprocess.Result result = Subprocess.run(
                new ProcessBuilder(
                                Path.of(System.getProperty("java.home"), "bin", "java")
                                        .toString(),
                                "-Xlog:class+load:file=classes:none",
                                "-cp",
                                System.getProperty("java.class.path"),
                                Client.class.getName(),
                                task)
                        .directory(desk.folder.toFile()),
                "");
        assertThat(result.exitCode()).as(result.errors()).isZero();
        List<String> classes = Files.readAllLines(desk.folder.resolve("classes"));
        assertThat(classes).anyMatch(name -> name.startsWith(Kubeconfig.class.getName()));
        return classes;
    }
}
