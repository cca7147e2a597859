package dev.pintle.library;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pintle.testbed.Program;
import dev.pintle.testbed.Programs;
import dev.pintle.testbed.Scratch;
import dev.pintle.testbed.cluster.Cluster;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Compiles examples/operator, and runs it as a program of its own against the API server. */
class OperatorExampleIT {
    private static final Path SOURCES = Path.of("../examples/operator/src/main").toAbsolutePath();
    private static final String LIBRARIES = System.getProperty("java.class.path");

    private final Cluster cluster = Cluster.shared();

    @AutoClose
    private final Scratch folder = new Scratch();

    @Test
    void reconcilesEachTenantOnItsOwn() throws IOException {
        compile();
        String drifting = cluster.newNamespace();
        String steady = drifting + "-steady";
        String invalid = cluster.newNamespace();
        String squatted = cluster.newNamespace();
        String settings = "/api/v1/namespaces/" + drifting + "/configmaps/site";
        cluster.api().create("/api/v1/namespaces/" + squatted + "/configmaps", "{\"metadata\": {\"name\": \"site\"}}");

        Program.Result first = pass(drifting + "=GOLD,2", steady + "=FREE,1", invalid + "=FREE,1");
        assertThat(first.out().lines())
                .containsExactlyInAnyOrder(
                        drifting + ": deployed revision 1",
                        steady + ": deployed revision 1",
                        invalid + ": deployed revision 1");
        assertThat(first.err()).contains("[" + steady + "/site] Deployment/site READY");

        cluster.api().patch(settings, "{\"data\": {\"UPLOAD_BYTES\": \"1\"}}");
        assertThat(pass(drifting + "=GOLD,2", steady + "=FREE,1", invalid + "=FREE,-1", squatted + "=FREE,1")
                        .out())
                .contains(
                        drifting + ": deployed revision 2",
                        steady + ": unchanged at revision 1",
                        invalid + ": refused: [Deployment/site spec.replicas",
                        squatted + ": failed (CONFLICT, may pass) at [ConfigMap/site]");
        assertThat(cluster.api().get(settings).at("/data/UPLOAD_BYTES").asString())
                .isEqualTo("100000000");
    }

    private void compile() throws IOException {
        List<String> arguments = new ArrayList<>(
                List.of("-proc:none", "-cp", LIBRARIES, "-d", folder.path().toString()));
        try (Stream<Path> files = Files.walk(SOURCES)) {
            files.map(Path::toString).filter(name -> name.endsWith(".java")).forEach(arguments::add);
        }
        ByteArrayOutputStream errors = new ByteArrayOutputStream();
        int exit = ToolProvider.getSystemJavaCompiler().run(null, null, errors, arguments.toArray(String[]::new));
        assertThat(exit).as(errors.toString(UTF_8)).isZero();
    }

    private Program.Result pass(String... tenants) {
        folder.write("tenants.properties", String.join("\n", tenants));
        String classPath = String.join(
                File.pathSeparator, ".", SOURCES.resolve("resources").toString(), LIBRARIES);
        Program.Result result = Programs.at(Path.of(System.getProperty("java.home"), "bin", "java"))
                .run(Program.Call.in(
                                folder.path(),
                                List.of(
                                        "-XX:TieredStopAtLevel=1",
                                        "-cp",
                                        classPath,
                                        "com.example.operator.Operator",
                                        "--once"))
                        .with("KUBECONFIG", cluster.kubeconfig().toString()));
        assertThat(result.exit()).as(result.err()).isZero();
        return result;
    }
}
