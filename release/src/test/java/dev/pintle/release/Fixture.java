package dev.pintle.release;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintle.chart.Chart;
import dev.pintle.chart.Values;
import dev.pintle.release.internal.lock.Heartbeat;
import dev.pintle.testbed.Scratch;
import dev.pintle.testbed.cluster.Cluster;
import dev.pintle.testbed.loopback.Background;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** A namespace on the shared cluster, and a chart whose every revision has one object of its own and a hook for each event. */
final class Fixture implements AutoCloseable {
    static final Duration QUICK = Duration.ofMillis(250);

    private static final String TEMPLATE = """
            {apiVersion: v1, kind: ConfigMap, metadata: {name: shared}, data: {edition: {{ .Values.edition }}, of-{{ .Values.edition }}: x}}
            ---
            {apiVersion: v1, kind: ConfigMap, metadata: {name: only-{{ .Values.edition }}}}
            ---
            apiVersion: v1
            kind: Pod
            metadata:
              name: hook
              annotations:
                helm.sh/hook: pre-install,pre-upgrade,pre-rollback,pre-delete
                helm.sh/hook-delete-policy: hook-succeeded
                testbed/fate: {{ .Values.fate | default "succeed" }}
            spec: {restartPolicy: Never, containers: [{name: c, image: c}]}
            """;

    final Cluster cluster = Cluster.shared();
    final String namespace = cluster.newNamespace();
    final Chart chart;
    final Releases releases = open(cluster.kubeconfig(namespace), Heartbeat.STANDARD_PATIENCE);

    Fixture() {
        chart = chart();
    }

    static Chart chart() {
        return chart(TEMPLATE);
    }

    static Chart chart(String template) {
        try (Scratch folder = new Scratch()) {
            folder.write("Chart.yaml", "{apiVersion: v2, name: c, version: 1.0.0}");
            folder.write("templates/all.yaml", template);
            return Chart.load(folder.path());
        }
    }

    static Releases open(Path kubeconfig, Duration patience) {
        return Releases.builder(ClusterAccess.builder().kubeconfig(kubeconfig).build())
                .patience(patience)
                .build();
    }

    static Values values(String assignments) {
        return Values.builder().set(assignments).build();
    }

    Install install(String edition) {
        return Install.of("r", chart).values(values("edition=" + edition));
    }

    Upgrade upgrade(String edition) {
        return Upgrade.of("r", chart).values(values("edition=" + edition));
    }

    String path(String resource) {
        return "/api/v1/namespaces/" + namespace + "/" + resource;
    }

    /** Such as {@code [only-a, shared=a]}. */
    List<String> objects() {
        return cluster.api()
                .get(path("configmaps"))
                .path("items")
                .valueStream()
                .map(item -> item.at("/metadata/name").asString()
                        + (item.has("data")
                                ? "="
                                        + String.join(" ", item.path("data").propertyNames())
                                                .replace("edition of-", "")
                                : ""))
                .toList();
    }

    void awaitHook() {
        Background.await("the hook", () -> cluster.api().find(path("pods/hook")).isPresent());
    }

    void endHook() {
        cluster.api().patch(path("pods/hook"), "{\"metadata\": {\"annotations\": {\"testbed/fate\": \"succeed\"}}}");
    }

    List<Status> statuses() {
        return releases.history("r", 99).stream().map(Release::status).toList();
    }

    /** The last revision is the one deployed revision, nothing is unfinished, and no heartbeat is left. */
    void assertSound(String edition, String when) {
        assertThat(objects()).as(when).containsExactly("only-" + edition, "shared=" + edition);
        assertThat(statuses())
                .as(when)
                .endsWith(Status.DEPLOYED)
                .containsOnlyOnce(Status.DEPLOYED)
                .noneMatch(status -> status.internal().isUnfinished());
        assertThat(cluster.api().get(path("secrets")).toString()).as(when).doesNotContain("heartbeat");
    }

    @Override
    public void close() {
        releases.close();
    }
}
