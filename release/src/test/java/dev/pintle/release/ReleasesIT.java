package dev.pintle.release;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.pintle.chart.Chart;
import dev.pintle.release.internal.lock.Heartbeat;
import dev.pintle.testbed.Program;
import dev.pintle.testbed.Programs;
import dev.pintle.testbed.Scratch;
import dev.pintle.testbed.cluster.Cluster;
import dev.pintle.testbed.cluster.Fault;
import dev.pintle.testbed.cluster.Proxy;
import dev.pintle.testbed.loopback.Background;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.node.ObjectNode;

/** What only a caller of the library, or a proxy before the server, can see. */
class ReleasesIT {
    private static final String POD = """
            apiVersion: v1
            kind: Pod
            metadata: {name: late, annotations: {testbed/fate: pending%s}}
            spec: {restartPolicy: Never, containers: [{name: c, image: c}]}
            """;

    private final Cluster cluster = Cluster.shared();
    private final String namespace = cluster.newNamespace();
    private final List<ReleaseEvent> events = new CopyOnWriteArrayList<>();

    @AutoClose
    private final Scratch folder = new Scratch();

    @AutoClose
    private final Proxy proxy = cluster.proxy();

    @AutoClose
    private final Releases releases = Releases.builder(ClusterAccess.builder()
                    .kubeconfig(proxy.kubeconfig(namespace))
                    .build())
            .onEvent(events::add)
            .build();

    @Test
    void anInterruptedInstallIsRecordedAsFailed() throws InterruptedException {
        Chart chart = chart(POD.replace("%s", ""));
        assertThat(interruptedOncePodExists(
                        () -> releases.install(Install.of("r", chart).waitStrategy(WaitStrategy.WATCHER))))
                .isInstanceOf(CancellationException.class);
        assertThat(releases.find("r").orElseThrow().description()).isEqualTo("Release \"r\" failed: context canceled");
        assertThat(releases.install(Install.of("r", chart)).status()).isEqualTo(Status.DEPLOYED);
    }

    @Test
    void aGeneratedHookWhoseCreationLandsLateIsMadeOnce() {
        Chart chart = chart(
                "{apiVersion: v1, kind: ConfigMap, metadata: {generateName: hook-, annotations: {helm.sh/hook: pre-install}}}");
        String maps = "/api/v1/namespaces/" + namespace + "/configmaps";
        Predicate<Proxy.Request> creation =
                request -> request.method().equals("POST") && request.path().equals(maps);
        Supplier<Optional<Proxy.Request>> first = () -> proxy.exchanges().stream()
                .map(Proxy.Exchange::request)
                .filter(creation)
                .findFirst();
        proxy.inject(creation, 1, Fault.refusal(504, "Timeout", "the gateway gave up"));
        proxy.before(creation, () -> first.get().ifPresent(late -> cluster.api().create(maps, late.body())));

        releases.install(Install.of("r", chart).applyMethod(ApplyMethod.CLIENT_SIDE));

        assertThat(proxy.exchanges())
                .anyMatch(exchange -> creation.test(exchange.request()) && exchange.status() == 409);
        assertThat(cluster.api().get(maps).path("items")).hasSize(1);
    }

    @Test
    void anEmptyAnswerIsNoEmptyList() {
        releases.install(Install.of("r", chart("")));
        proxy.inject(request -> true, 1, new Fault(200, ""));

        assertThat(releases.history("r", 1)).hasSize(1);
    }

    @Test
    void anInterruptedUninstallIsRecordedAsFailed() throws InterruptedException {
        releases.install(Install.of("r", chart(POD.replace("%s", ", helm.sh/hook: pre-delete"))));
        assertThat(interruptedOncePodExists(() -> releases.uninstall(Uninstall.of("r"))))
                .isInstanceOf(CancellationException.class);
        assertThat(releases.find("r").orElseThrow().status()).isEqualTo(Status.FAILED);
    }

    @Test
    void aWatchThatIsForbiddenFailsAtOnce() {
        proxy.inject(Proxy.Request::isWatch, Integer.MAX_VALUE, Fault.refusal(403, "Forbidden", "no watching"));
        Install request = Install.of("r", chart(POD.replace("%s", ""))).waitStrategy(WaitStrategy.WATCHER);
        assertThatThrownBy(() -> releases.install(request))
                .isInstanceOf(ReleaseException.class)
                .hasMessage("cannot watch Pod late: no watching");
    }

    @Test
    void aHookThatIsStillBeingDeletedIsNotTakenForTheNewRun() {
        Chart chart = chart(POD.replace(
                "pending%s}", "succeed, helm.sh/hook: 'pre-install,pre-upgrade'}, finalizers: [example.com/hold]"));
        releases.install(Install.of("r", chart));
        assertThatThrownBy(() -> releases.upgrade(Upgrade.of("r", chart).timeout(Duration.ofMillis(500))))
                .hasMessageContaining("Pod/" + namespace + "/late still exists");
    }

    @Test
    void aListIsReadInPagesAndDecodesOnlyWhatItShows() {
        releases.install(Install.of("a", chart("")));
        for (int i = 0; i < 120; i++) {
            cluster.api().create("/api/v1/namespaces/" + namespace + "/secrets", """
                    {"metadata": {"name": "sh.helm.release.v1.zN.v1", "labels": {"owner": "helm", "name": "zN", "version": "1"}},
                     "stringData": {"release": "damaged"}}
                    """.replace("N", String.valueOf(i)));
        }
        ListQuery.Result first = releases.list(ListQuery.all().page(0, 1));
        assertThat(first.releases()).map(Release::name).containsExactly("a");
        assertThat(first.remaining()).isEqualTo(120);
        events.removeIf(ReleaseEvent.Progressed.class::isInstance);
        assertThat(events).isEmpty();

        assertThat(releases.list(ListQuery.all().page(0, 2)).releases()).hasSize(1);
        assertThat(events)
                .singleElement()
                .asString()
                .contains("cannot read the release record " + namespace + "/sh.helm.release.v1.z0.v1");
        assertThat(releases.list(ListQuery.all()).releases()).hasSize(1);
        assertThat(events).hasSize(1 + 120);
        assertThat(proxy.exchanges())
                .anyMatch(exchange -> exchange.request().uri().toString().contains("continue="));
    }

    @Test
    void aListFetchesOnlyTheRecordsThatItShows() {
        assertThat(releases.list(ListQuery.all()).releases()).isEmpty();
        assertThat(proxy.exchanges()).hasSize(1);
        Upgrade upgrade = Upgrade.of("r", chart("")).installIfAbsent(true);
        releases.upgrade(upgrade);
        releases.upgrade(upgrade);
        int earlier = proxy.exchanges().size();

        assertThat(releases.list(ListQuery.all()).releases())
                .map(Release::revision)
                .containsExactly(2);

        assertThat(proxy.exchanges()).hasSize(earlier + 2);
        String withPayloads = proxy.exchanges().get(earlier + 1).request().uri().toString();
        assertThat(cluster.api().get(withPayloads).path("items")).hasSize(1);
    }

    @Test
    void aListShowsWhatBecameOfReleasesThatChangedUnderIt() {
        Chart chart = chart("");
        List.of("removed", "upgraded").forEach(name -> releases.install(Install.of(name, chart)));
        try (Releases other = Fixture.open(cluster.kubeconfig(namespace), Heartbeat.STANDARD_PATIENCE)) {
            proxy.before(request -> request.uri().getQuery().contains("status in"), () -> {
                other.uninstall(Uninstall.of("removed"));
                other.upgrade(Upgrade.of("upgraded", chart));
            });

            assertThat(releases.list(ListQuery.all()).releases())
                    .map(Release::toString)
                    .containsExactly(namespace + "/upgraded revision 2 (deployed)");
        }
    }

    @Test
    void aFailureHasAReason() {
        Chart chart = chart("");
        releases.install(Install.of("r", chart));
        assertThat(Stream.<Runnable>of(
                                () -> releases.install(Install.of("r", chart)),
                                () -> releases.rollback(Rollback.of("r")),
                                () -> releases.upgrade(Upgrade.of(
                                        "r", chart("{apiVersion: v1, kind: ConfigMap, metadata: {name: UPPER}}"))),
                                () -> releases.upgrade(Upgrade.of(
                                                "r",
                                                chart("{apiVersion: v1, kind: ConfigMap, metadata: {name: UPPER}}"))
                                        .preflight(false)))
                        .map(operation -> ((ReleaseException) catchThrowable(operation::run)).reason()))
                .containsExactly(
                        ReleaseException.Reason.NAME_IN_USE,
                        ReleaseException.Reason.NOT_FOUND,
                        ReleaseException.Reason.REJECTED,
                        ReleaseException.Reason.ROLLOUT_FAILED);
        proxy.inject(request -> true, 1, new Fault(404, "<html>"));
        assertThatThrownBy(() -> releases.find("r")).hasMessageStartingWith("kubernetes cluster unreachable");
    }

    @Test
    void recordsThatWereCopiedFromAnotherNamespaceAreChangedWhereTheyAre() {
        Chart chart = chart("{apiVersion: v1, kind: ConfigMap, metadata: {name: c}}");
        releases.install(Install.of("r", chart));
        String other = cluster.newNamespace();
        ObjectNode record =
                (ObjectNode) cluster.api().get("/api/v1/namespaces/" + namespace + "/secrets/sh.helm.release.v1.r.v1");
        record.withObjectProperty("metadata").retain("name", "labels");
        cluster.api().create("/api/v1/namespaces/" + other + "/secrets", record.toString());

        Releases copy = releases.in(other);
        assertThat(copy.liveObjects(copy.find("r").orElseThrow())).isEmpty();
        copy.upgrade(Upgrade.of("r", chart));
        copy.rollback(Rollback.of("r"));
        copy.uninstall(Uninstall.of("r").keepHistory(true));
        assertThat(copy.history("r", 9))
                .map(Release::status)
                .containsExactly(Status.SUPERSEDED, Status.SUPERSEDED, Status.UNINSTALLED);
        assertThat(releases.history("r", 9)).map(Release::status).containsExactly(Status.DEPLOYED);
    }

    @Test
    void aDamagedLastRecordDoesNotBlockAnUninstall() {
        Chart chart = chart("{apiVersion: v1, kind: ConfigMap, metadata: {name: c}}");
        releases.install(Install.of("r", chart));
        releases.upgrade(Upgrade.of("r", chart));
        cluster.api()
                .patch(
                        "/api/v1/namespaces/" + namespace + "/secrets/sh.helm.release.v1.r.v2",
                        "{\"stringData\": {\"release\": \"damaged\"}}");
        releases.uninstall(Uninstall.of("r"));
        assertThat(cluster.api().find("/api/v1/namespaces/" + namespace + "/configmaps/c"))
                .isEmpty();
        assertThat(releases.install(Install.of("r", chart)).revision()).isEqualTo(1);
    }

    @Test
    void aRecordThatWouldNotFitIsStoredWithoutTheChartsFilesAndCanBeRolledBackTo() {
        byte[] noise = new byte[900_000];
        new Random(1).nextBytes(noise);
        folder.write("noise.bin", noise);
        releases.install(Install.of("r", chart("{apiVersion: v1, kind: ConfigMap, metadata: {name: c}}")));
        assertThat(events).anyMatch(event -> event.toString().contains("without the chart's templates and files"));
        releases.upgrade(Upgrade.of("r", chart("")));
        Program.Result helms = Programs.helm()
                .run(Program.Call.in(folder.path(), List.of("rollback", "r", "1"))
                        .with("KUBECONFIG", cluster.kubeconfig(namespace).toString()));
        assertThat(helms.text()).as(helms.err()).contains("Rollback was a success");
        assertThat(cluster.api().find("/api/v1/namespaces/" + namespace + "/configmaps/c"))
                .isPresent();
    }

    @Test
    void oneInstanceServesManyThreads() {
        Chart chart = chart("{apiVersion: v1, kind: ConfigMap, metadata: {name: {{ .Release.Name }}}}");
        List<CompletableFuture<Release>> installs = IntStream.range(0, 8)
                .mapToObj(i -> Background.call(() -> releases.install(Install.of("r" + i, chart))))
                .toList();
        assertThat(installs).map(install -> install.join().status()).containsOnly(Status.DEPLOYED);
        assertThat(releases.list(ListQuery.all()).releases()).hasSize(8);
    }

    private Chart chart(String template) {
        folder.write("Chart.yaml", "{apiVersion: v2, name: c, version: 1.0.0}");
        folder.write("templates/all.yaml", template);
        return Chart.load(folder.path());
    }

    private Throwable interruptedOncePodExists(Runnable operation) throws InterruptedException {
        CompletableFuture<Throwable> thrown = new CompletableFuture<>();
        Thread caller = new Thread(() -> thrown.complete(catchThrowable(operation::run)));
        caller.start();
        Background.await(
                "the pod",
                () -> cluster.api()
                        .find("/api/v1/namespaces/" + namespace + "/pods/late")
                        .isPresent());
        caller.interrupt();
        caller.join();
        return thrown.join();
    }
}
