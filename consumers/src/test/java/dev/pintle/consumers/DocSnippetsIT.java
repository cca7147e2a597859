package dev.pintle.consumers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pintle.testbed.Program;
import dev.pintle.testbed.cluster.Cluster;
import dev.pintle.testbed.hosting.WebServer;
import dev.pintle.testbed.sigstore.PrivateSigstore;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/**
 * Runs the Java in the README and the docs, with servers on loopback in place of the ones that it names. A snippet may use the fields
 * of {@code Snippets.java.txt} without declaring them. A variable whose line ends in {@code // → TEXT} must print as that text. A whole
 * method is from a project in examples/, and is built there.
 */
class DocSnippetsIT {
    private static final Pattern SNIPPET = Pattern.compile("(?s)```java\n(?!@)(.*?)```");
    private static final Pattern SHOWN = Pattern.compile("(?m)^(.*? (\\w+) = .*;) +// → (.*)$");

    @AutoClose
    private final UsersMachine machine = new UsersMachine();

    @AutoClose
    private final WebServer repository = new WebServer();

    DocSnippetsIT() throws IOException {}

    @Test
    void everySnippetRuns() throws IOException {
        writeWhatTheyName();
        List<String> runs = new ArrayList<>();
        try (Stream<Path> docs = Files.list(Consumer.ROOT.resolve("docs"));
                InputStream frame = DocSnippetsIT.class.getResourceAsStream("Snippets.java.txt")) {
            for (Path page : Stream.concat(Stream.of(Consumer.ROOT.resolve("README.md")), docs.sorted())
                    .toList()) {
                SNIPPET.matcher(Files.readString(page))
                        .results()
                        .forEach(
                                snippet -> runs.add("run(\"" + page.getFileName() + "\", " + isInstall(snippet.group(1))
                                        + ", () -> {\n" + onLoopback(snippet.group(1)) + "});\n"));
            }
            machine.write(
                    "Snippets.java",
                    new String(frame.readAllBytes(), UTF_8).replace("SNIPPETS", String.join("", runs)));
        }
        String path = Consumer.WITH_FABRIC8.classPath();
        assertThat(machine.compile("-cp", path, "Snippets.java")).isEmpty();

        Program.Result result = machine.java("-cp", path, "Snippets");
        assertThat(result.text().lines().filter(line -> line.startsWith("ran ")))
                .as(result.text() + result.err())
                .hasSize(runs.size())
                .hasSizeGreaterThan(15);
    }

    private static boolean isInstall(String snippet) {
        return snippet.contains(".install(");
    }

    private String onLoopback(String snippet) {
        return SHOWN.matcher(snippet)
                .replaceAll(line -> Matcher.quoteReplacement(
                        line.group(1) + " expect(" + line.group(2) + ", \"" + line.group(3) + "\");"))
                .replace("oci://registry.example.com", "oci://" + machine.registry)
                .replace("https://accounts.google.com", PrivateSigstore.ISSUER)
                .replace("Keyless.in(System.getenv(), Path.of(\"\"))", "privateSigstore()");
    }

    private void writeWhatTheyName() throws IOException {
        machine.copy(Consumer.ROOT.resolve("examples/shop"), "shop");
        machine.copy(Consumer.ROOT.resolve("examples/kustomize"), "data/plugins/kustomize");
        machine.copy(Consumer.ROOT.resolve("examples/kustomize/overlay"), "overlays/prod");
        machine.write("prod.yaml", "port: 80\n");
        machine.write(
                "crds.yaml",
                "{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: as.example.com},"
                        + " spec: {group: example.com, names: {kind: A, plural: as}, scope: Cluster, versions: []}}");
        String kubeconfig = machine.read(machine.environment().get("KUBECONFIG"));
        machine.set(
                "KUBECONFIG",
                machine.write("kubeconfig", kubeconfig.replace("testbed", "staging"))
                        .toString());
        machine.set("REPOSITORY", repository.url());
        machine.set("SERVED", repository.folder().path().toString());
        for (String name : List.of("retail", "acme", "tenant-a")) {
            Cluster.shared()
                    .api()
                    .apply(
                            "/api/v1/namespaces/" + name,
                            "{apiVersion: v1, kind: Namespace, metadata: {name: " + name + "}}");
        }
    }
}
