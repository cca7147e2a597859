package dev.pintle.release;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintle.chart.Chart;
import dev.pintle.testbed.Program;
import dev.pintle.testbed.Programs;
import dev.pintle.testbed.Workspace;
import dev.pintle.testbed.cluster.Cluster;
import dev.pintle.testbed.cluster.Fault;
import dev.pintle.testbed.cluster.Proxy;
import dev.pintle.testbed.loopback.Background;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Installs through a proxy that fails a tenth of all requests. {@code -Dpintle.seat=helm} counts Helm's successes. */
class FlakyServerIT {
    private static final int INSTALLS = 20;

    private static final String TEMPLATE = """
            {{- range list "a" "b" "c" "d" }}
            {apiVersion: v1, kind: ConfigMap, metadata: {name: {{ $.Release.Name }}-{{ . }} } }
            ---
            {{- end }}
            apiVersion: v1
            kind: Pod
            metadata:
              name: {{ .Release.Name }}-hook
              annotations: {helm.sh/hook: pre-install, testbed/fate: succeed}
            spec: {restartPolicy: Never, containers: [{name: c, image: c}]}
            """;

    private final Cluster cluster = Cluster.shared();
    private final String namespace = cluster.newNamespace();

    @AutoClose
    private final Proxy proxy = cluster.proxy();

    @AutoClose
    private final Workspace work = new Workspace();

    @BeforeEach
    void writeChart() {
        work.write("c/Chart.yaml", "{apiVersion: v2, name: c, version: 1.0.0}");
        work.set("KUBECONFIG", proxy.kubeconfig(namespace).toString());
    }

    @ParameterizedTest
    @ValueSource(strings = {"429", "500", "503", "dropped", "lost"})
    void everyInstallSucceedsAndRunsItsHookOnce(String kind) {
        work.write("c/templates/all.yaml", TEMPLATE);
        Random dice = new Random(1);
        proxy.inject(request -> dice.nextInt(10) == 0, Integer.MAX_VALUE, fault(kind));
        List<String> failures = IntStream.range(0, INSTALLS)
                .mapToObj(i -> failureOfInstall("r" + i, i % 2 == 0))
                .flatMap(Optional::stream)
                .toList();
        long deployed = items("/api/v1/namespaces/" + namespace + "/secrets?labelSelector=status%3Ddeployed");
        assertThat(deployed)
                .as(
                        "%s: installs recorded as deployed, with %d failed runs such as %s",
                        kind, failures.size(), failures.stream().findFirst())
                .isEqualTo(INSTALLS);
        assertThat(failures).isEmpty();
        assertThat(creations("/pods")).isEqualTo(INSTALLS);
    }

    @ParameterizedTest
    @CsvSource({
        "generateName: job-, false, ''",
        "name: job, false, ''",
        "name: job, true, 'ttlSecondsAfterFinished: 0, '"
    })
    void aHookWhoseReplyIsLostIsNotMadeAgain(String name, boolean serverSide, String timeToLive) {
        work.write(
                "c/templates/job.yaml",
                "{apiVersion: batch/v1, kind: Job, metadata: {" + name + ", annotations: {helm.sh/hook: pre-install}},"
                        + " spec: {" + timeToLive
                        + "template: {spec: {restartPolicy: Never, containers: [{name: c, image: c}]}}}}");
        String jobs = "/apis/batch/v1/namespaces/" + namespace + "/jobs";
        proxy.inject(
                request -> request.path().startsWith(jobs) && request.method().startsWith("P"), 1, Fault.LOST_REPLY);
        // The test cluster has no controller for a time to live, so the job goes just before Pintle looks for it.
        proxy.inject(
                request ->
                        !timeToLive.isEmpty() && request.path().startsWith(jobs) && removeOnceComplete(jobs + "/job"),
                1,
                Fault.refusal(503, "ServiceUnavailable", "later"));
        assertThat(failureOfInstall("r", serverSide)).isEmpty();
        assertThat(creations("/jobs")).isEqualTo(1);
    }

    /** Each install connects afresh, as a run of a command does. */
    private Optional<String> failureOfInstall(String name, boolean serverSide) {
        if (System.getProperty("pintle.seat", "").equals("helm")) {
            return Optional.of(work.run(Programs.helm(), "install " + name + " c --server-side=" + serverSide, ""))
                    .filter(Program.Result::failed)
                    .map(Program.Result::err);
        }
        ClusterAccess access =
                ClusterAccess.builder().kubeconfig(proxy.kubeconfig(namespace)).build();
        try (Releases releases = Releases.builder(access).build()) {
            releases.install(Install.of(name, Chart.load(work.path("c")))
                    .applyMethod(serverSide ? ApplyMethod.SERVER_SIDE : ApplyMethod.CLIENT_SIDE));
            return Optional.empty();
        } catch (ReleaseException e) {
            return Optional.of(e.getMessage());
        }
    }

    private boolean removeOnceComplete(String job) {
        boolean exists = cluster.api().find(job).isPresent();
        if (exists) {
            Background.await("the job", () -> cluster.api().get(job).toString().contains("\"Complete\""));
            cluster.api().delete(job);
            Background.await("the job to go", () -> cluster.api().find(job).isEmpty());
        }
        return exists;
    }

    private long creations(String resource) {
        return proxy.exchanges().stream()
                .filter(exchange ->
                        exchange.status() == 201 && exchange.request().path().contains(resource))
                .count();
    }

    private long items(String collection) {
        return cluster.api().get(collection).path("items").size();
    }

    private static Fault fault(String kind) {
        return switch (kind) {
            case "dropped" -> Fault.DROPPED;
            case "lost" -> Fault.LOST_REPLY;
            default -> Fault.refusal(Integer.parseInt(kind), "Injected", "a fault of the proxy");
        };
    }
}
