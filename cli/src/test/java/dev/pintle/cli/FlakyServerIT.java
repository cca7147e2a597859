package dev.pintle.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintle.testbed.Program;
import dev.pintle.testbed.Programs;
import dev.pintle.testbed.cluster.Cluster;
import dev.pintle.testbed.cluster.Fault;
import dev.pintle.testbed.cluster.Proxy;
import dev.pintle.testbed.loopback.Background;
import java.nio.file.Path;
import java.util.List;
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
    private static final String CHART =
            Path.of("src/test/resources/cluster/charts/app").toAbsolutePath().toString();

    private final Cluster cluster = Cluster.shared();
    private final String namespace = cluster.newNamespace();

    @AutoClose
    private final Proxy proxy = cluster.proxy();

    @AutoClose
    private final CliWorkspace work = new CliWorkspace();

    @BeforeEach
    void connect() {
        work.set("KUBECONFIG", proxy.kubeconfig(namespace).toString());
    }

    @ParameterizedTest
    @ValueSource(strings = {"429", "500", "503", "dropped", "lost"})
    void everyInstallSucceedsAndRunsItsHookOnce(String kind) {
        Program program = System.getProperty("pintle.seat", "").equals("helm") ? Programs.helm() : InProcess.PINTLE;
        Random dice = new Random(1);
        proxy.inject(request -> dice.nextInt(10) == 0, Integer.MAX_VALUE, fault(kind));
        List<String> failures = IntStream.range(0, INSTALLS)
                .mapToObj(i -> work.run(
                        program,
                        "install rN CHART --server-side=SIDE --set hooks.hN.events=pre-install,hooks.hN.kind=Pod --set extra.aN=1,extra.bN=1,extra.cN=1"
                                .replace("N", String.valueOf(i))
                                .replace("SIDE", String.valueOf(i % 2 == 0))
                                .replace("CHART", CHART),
                        ""))
                .filter(Program.Result::failed)
                .map(Program.Result::err)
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
        work.write("c/Chart.yaml", "{apiVersion: v2, name: c, version: 1.0.0}");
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
        work.pintle("install r c --server-side=" + serverSide);
        assertThat(creations("/jobs")).isEqualTo(1);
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
