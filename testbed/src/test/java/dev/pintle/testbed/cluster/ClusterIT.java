package dev.pintle.testbed.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintle.testbed.Program;
import dev.pintle.testbed.Programs;
import dev.pintle.testbed.Scratch;
import dev.pintle.testbed.loopback.Background;
import dev.pintle.testbed.loopback.KeyType;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import tools.jackson.databind.JsonNode;

/** The cluster keeps its promises to the tests that are built on it. */
class ClusterIT {
    private final Cluster cluster = Cluster.shared();
    private final Api api = cluster.api();
    private final String namespace = cluster.newNamespace();
    private final String core = "/api/v1/namespaces/" + namespace;

    @ParameterizedTest
    @CsvSource({
        "Always, none, Running, running",
        "Never, none, Succeeded, Completed",
        "OnFailure, none, Succeeded, Completed",
        "Never, fail, Failed, Error",
        "Always, fail, Running, CrashLoopBackOff",
        "OnFailure, crash-loop, Running, CrashLoopBackOff"
    })
    void podsMeetTheirFateWithNoAddress(String restartPolicy, String fate, String phase, String state) {
        JsonNode status = startedPod(restartPolicy, "testbed/fate: " + fate).path("status");
        assertThat(status.path("phase").asString()).isEqualTo(phase);
        assertThat(status.at("/containerStatuses/0/state").toString()).contains(state);
        assertThat(status.propertyNames()).doesNotContain("podIP", "hostIP");
    }

    @Test
    void logsComeThroughTheApiServerUntilThePodIsDeleted() {
        startedPod("Always", "");
        assertThat(api.text(core + "/pods/p/log")).isEqualTo("log of p/c\n");
        startedPod("Always", "testbed/log: hello");
        assertThat(api.text(core + "/pods/p/log")).isEqualTo("hello");
        api.delete(core + "/pods/p");
        Background.await("the pod to go", () -> api.find(core + "/pods/p").isEmpty());
    }

    @ParameterizedTest
    @EnumSource
    void clientCertificatesAreAccepted(KeyType type) {
        assertThat(helm(cluster.certificateKubeconfig(type, namespace), "list", "-A")
                        .err())
                .isEmpty();
    }

    @Test
    void aTenantHasRightsInOneNamespace() {
        Path kubeconfig = cluster.tenantKubeconfig(namespace);
        assertThat(helm(kubeconfig, "list").err()).isEmpty();
        assertThat(helm(kubeconfig, "list", "-A").err()).contains("forbidden");
    }

    @Test
    void theProxyRecordsRequestsAndInjectsFaults() {
        try (Proxy proxy = cluster.proxy()) {
            proxy.inject(request -> request.path().endsWith("/secrets"), 1, Fault.refusal(403, "Forbidden", "not now"));
            assertThat(helm(proxy.kubeconfig(namespace), "list").err()).contains("not now");
            assertThat(helm(proxy.kubeconfig(namespace), "list").err()).isEmpty();
            assertThat(proxy.exchanges())
                    .filteredOn(exchange -> exchange.request().path().equals(core + "/secrets"))
                    .map(Proxy.Exchange::status)
                    .containsExactly(403, 200);
        }
    }

    @Test
    void theProxyStreamsAWatchAndEndsItCleanly() throws IOException {
        try (Proxy proxy = cluster.proxy();
                InputStream watch = api.stream(api.request("")
                                .uri(proxy.server().resolve(core + "/serviceaccounts?watch=true"))
                                .header("Authorization", "Bearer " + cluster.adminToken())
                                .build())
                        .body()) {
            assertThat(watch.read()).isEqualTo('{');
            proxy.endWatches();
            assertThat(watch.readAllBytes()).asString().contains("ADDED");
        }
    }

    private JsonNode startedPod(String restartPolicy, String annotation) {
        String pod = core + "/pods/p";
        api.apply(
                pod,
                "{apiVersion: v1, kind: Pod, metadata: {name: p, annotations: {" + annotation
                        + "}}, spec: {restartPolicy: " + restartPolicy + ", containers: [{name: c, image: none}]}}");
        Background.await(pod, () -> api.get(pod).path("status").has("containerStatuses"));
        return api.get(pod);
    }

    private static Program.Result helm(Path kubeconfig, String... arguments) {
        try (Scratch scratch = new Scratch()) {
            return Programs.helm()
                    .run(Program.Call.in(scratch.path(), List.of(arguments)).with("KUBECONFIG", kubeconfig.toString()));
        }
    }
}
