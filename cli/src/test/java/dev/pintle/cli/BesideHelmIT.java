package dev.pintle.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.pintle.testbed.Program;
import dev.pintle.testbed.Programs;
import dev.pintle.testbed.Scratch;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** What can be compared only while real Helm runs. */
class BesideHelmIT {
    private final Program helm = Programs.helm();

    @AutoClose
    private final Scratch folder = new Scratch();

    @Test
    void theExampleChartRendersTheSame() {
        assertSame(
                "template",
                "shop",
                Path.of("../examples/shop").toAbsolutePath().toString(),
                "-f",
                Path.of("../examples/shop-production.yaml").toAbsolutePath().toString());
    }

    @Test
    void envListsTheSameSettings() {
        Function<Program, List<String>> settings = program -> run(program, "env")
                .out()
                .lines()
                .filter(line -> !line.startsWith("HELM_BIN="))
                .toList();
        assertThat(settings.apply(InProcess.PINTLE)).isNotEmpty().isEqualTo(settings.apply(helm));
    }

    @Test
    void aSchemaMayReferToTheWeb() throws IOException {
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/types.json", exchange -> {
            try (exchange) {
                exchange.sendResponseHeaders(200, 0);
                exchange.getResponseBody()
                        .write("{\"definitions\": {\"port\": {\"type\": \"integer\"}}}".getBytes(UTF_8));
            }
        });
        server.createContext("/moved.json", exchange -> {
            try (exchange) {
                exchange.getResponseHeaders().set("Location", "/types.json");
                exchange.sendResponseHeaders(308, -1);
            }
        });
        server.start();
        try {
            String schema = "{\"properties\": {\"port\": {\"$ref\": \"http://127.0.0.1:"
                    + server.getAddress().getPort() + "/types.json#/definitions/port\"}}}";
            folder.write("c/Chart.yaml", "{name: c, version: 1.0.0}");
            folder.write("c/values.schema.json", schema);
            assertSame("template", "c", "--set", "port=80");
            assertBothRefuse("got string, want integer", "template", "c", "--set", "port=http");
            folder.write("c/values.schema.json", schema.replace("types.json", "moved.json"));
            assertSame("template", "c", "--set", "port=80");
            folder.write("c/values.schema.json", schema.replace("types.json", "none.json"));
            assertBothRefuse("failing loading", "template", "c");
        } finally {
            server.stop(0);
        }
    }

    private void assertSame(String... arguments) {
        Program.Result ours = run(InProcess.PINTLE, arguments);
        assertThat(ours.exit()).as(ours.err()).isZero();
        assertThat(ours.out()).isEqualTo(run(helm, arguments).out());
    }

    private void assertBothRefuse(String reason, String... arguments) {
        assertThat(List.of(helm, InProcess.PINTLE))
                .allSatisfy(program -> assertThat(run(program, arguments).err()).contains(reason));
    }

    private Program.Result run(Program program, String... arguments) {
        return program.run(Program.Call.in(folder.path(), List.of(arguments)));
    }
}
