package dev.pintle.benchmarks;

import dev.pintle.testbed.Scratch;
import dev.pintle.testbed.cluster.Cluster;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A release of many objects on a distant cluster. Each tool has its own, and after each step they must be alike. */
final class LargeRelease implements AutoCloseable {
    private static final int OBJECTS = 300;
    private static final Duration DELAY = Duration.ofMillis(30);

    static final String DESCRIPTION = OBJECTS + " ConfigMaps, " + DELAY.toMillis() + " ms away";

    private static final String NAME = "large";
    private static final String TEMPLATE = """
            {{- range until (int .Values.objects) }}
            ---
            apiVersion: v1
            kind: ConfigMap
            metadata:
              name: settings-{{ . }}
              labels:
                app.kubernetes.io/instance: {{ $.Release.Name }}
            data:
              edition: {{ $.Values.edition | quote }}
              digest: {{ print . "-" $.Values.edition | sha256sum | quote }}
            {{- end }}
            """;

    private final Cluster cluster;
    private final List<Tool> tools;
    private final ClusterUser user;
    private final Path chart;
    private final List<String> namespaces;
    private final SlowLink link;

    LargeRelease(Cluster cluster, List<Tool> tools, ClusterUser user, Scratch folder) {
        this.cluster = cluster;
        this.tools = tools;
        this.user = user;
        this.chart = folder.path().resolve(NAME);
        folder.write(NAME + "/Chart.yaml", "{apiVersion: v2, name: large, version: 1.0.0}");
        folder.write(NAME + "/values.yaml", "objects: " + OBJECTS);
        folder.write(NAME + "/templates/settings.yaml", TEMPLATE);
        this.namespaces =
                Stream.generate(cluster::newNamespace).limit(tools.size()).toList();
        this.link = new SlowLink(cluster.server(), DELAY);
    }

    /** For a command that takes the chart. */
    List<Usage> change(String command, String... flags) {
        return run(
                command,
                Stream.concat(Stream.of(chart.toString()), Stream.of(flags)).toArray(String[]::new));
    }

    /** Each tool runs it once. */
    List<Usage> run(String command, String... more) {
        List<Usage> usages = new ArrayList<>();
        for (int i = 0; i < tools.size(); i++) {
            List<String> arguments = new ArrayList<>(List.of(command, NAME, "-n", namespaces.get(i)));
            arguments.addAll(List.of(more));
            usages.add(tools.get(i)
                    .measure(user.call(arguments)
                            .with("HELM_KUBEAPISERVER", link.address().toString())));
        }
        long outcomes = IntStream.range(0, tools.size())
                .mapToObj(i -> outcome(usages.get(i), namespaces.get(i)))
                .distinct()
                .count();
        if (outcomes > 1) {
            throw new IllegalStateException(command + ": Pintle's output, objects or records are not Helm's");
        }
        return usages;
    }

    /** What was printed and what is stored, without the time and the namespace. */
    private List<Object> outcome(Usage usage, String namespace) {
        return List.of(
                usage.output().replace(namespace, "").replaceFirst("LAST DEPLOYED: .*", ""),
                fields(namespace, "configmaps", "/metadata/name", "/metadata/labels", "/data"),
                fields(namespace, "secrets", "/metadata/name", "/metadata/labels/status"));
    }

    private List<String> fields(String namespace, String resource, String... pointers) {
        return cluster.api()
                .get("/api/v1/namespaces/" + namespace + "/" + resource)
                .path("items")
                .valueStream()
                .flatMap(item ->
                        Stream.of(pointers).map(pointer -> item.at(pointer).toString()))
                .toList();
    }

    @Override
    public void close() {
        link.close();
    }
}
