package dev.pintle.release;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pintle.chart.Chart;
import dev.pintle.chart.ChartPolicy;
import dev.pintle.chart.RenderRequest;
import dev.pintle.chart.Values;
import dev.pintle.testbed.Program;
import dev.pintle.testbed.Programs;
import dev.pintle.testbed.Scratch;
import dev.pintle.testbed.loopback.Background;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** What a service needs that deploys for many tenants through one {@link Releases}. */
class TenantsIT {
    private static final Chart SETTINGS = Fixture.chart("""
            apiVersion: v1
            kind: ConfigMap
            metadata: {name: settings}
            data: {numbers: "{{ .Values.whole }} {{ .Values.huge }} {{ .Values.ofFile }} {{ .Values.list }}"}
            """);

    @AutoClose
    private final LiveRelease release = new LiveRelease();

    private final Releases releases = release.releases;

    @Test
    void eachRequestHearsItsOwnEventsAndTheSharedListenerHearsAll() {
        List<String> tenants =
                Stream.generate(release.cluster::newNamespace).limit(4).toList();
        Map<String, List<ReleaseEvent>> heard = new ConcurrentHashMap<>();
        tenants.forEach(tenant -> heard.put(tenant, new CopyOnWriteArrayList<>()));

        tenants.stream()
                .map(tenant -> Background.call(() -> {
                    try (Releases own = releases.in(tenant)) {
                        Upgrade request = Upgrade.of("of-" + tenant, SETTINGS)
                                .installIfAbsent(true)
                                .skipUnchanged(true)
                                .onEvent(heard.get(tenant)::add);
                        own.upgrade(request);
                        own.upgrade(request);
                        return own.uninstall(Uninstall.of("of-" + tenant).onEvent(heard.get(tenant)::add));
                    }
                }))
                .toList()
                .forEach(CompletableFuture::join);

        heard.forEach((tenant, events) -> {
            assertThat(events)
                    .map(event -> event.getClass().getSimpleName())
                    .containsExactly("InstallingInstead", "Progressed", "Skipped", "Unchanged", "Progressed");
            assertThat(events)
                    .allMatch(event -> event.release().equals("of-" + tenant)
                            && event.namespace().equals(tenant));
            assertThat(release.events).containsSubsequence(events);
        });
        assertThat(releases.find("r")).isEmpty();
    }

    @Test
    void closingWhatWasBuiltClosesItsNamespacesToo() {
        Releases tenant = releases.in("tenant");
        releases.close();
        assertThatThrownBy(() -> tenant.find("r")).hasMessage("this Releases is closed");
    }

    @Test
    void aListenerThatThrowsFailsNothingAndIsReportedOnce() {
        Release deployed = releases.install(Install.of("r", Fixture.chart())
                .values(Fixture.values("edition=a,password=hunter2hunter2"))
                .onEvent(event -> {
                    throw new IllegalStateException("hunter2hunter2");
                }));

        assertThat(deployed.status()).isEqualTo(Status.DEPLOYED);
        assertThat(release.events)
                .filteredOn(ReleaseEvent.Warned.class::isInstance)
                .map(event -> ((ReleaseEvent.Warned) event).message())
                .containsOnlyOnce("a listener has thrown, and the work goes on: java.lang.IllegalStateException: ***");
    }

    @Test
    void aWarningOfAListNamesTheDamagedRelease() {
        release.cluster.api().apply(release.path("secrets/sh.helm.release.v1.broken.v1"), """
                apiVersion: v1
                kind: Secret
                metadata: {name: sh.helm.release.v1.broken.v1, labels: {owner: helm, name: broken, version: "1", status: deployed}}
                stringData: {release: nonsense}
                """);
        releases.list(ListQuery.all());
        release.cluster.api().delete(release.path("secrets/sh.helm.release.v1.broken.v1"));
        assertThat(release.events)
                .map(event -> event.namespace() + "/" + event.release())
                .containsExactly(release.namespace + "/broken");
    }

    @Test
    void previewsAnnounceNoInstall() {
        Upgrade request = Upgrade.of("r", SETTINGS).installIfAbsent(true);
        assertThat(releases.plan(request).changesObjects()).isTrue();
        assertThat(releases.diffs(DiffOptions.standard()).upgrade(request)).hasSize(1);
        assertThat(releases.diffs(DiffOptions.standard()).upgrade(request.dryRun(DryRun.CLIENT)))
                .hasSize(1);
        assertThat(release.events).isEmpty();
    }

    @Test
    void aSecretFromTheCallersLookupIsMasked() {
        Chart chart = Fixture.chart("{{ fail (print `got ` ((lookup `v1` `Secret` `n` `m`).data.word | b64dec)) }}");
        Map<String, ?> secret =
                Map.of("apiVersion", "v1", "kind", "Secret", "data", Map.of("word", "Y29ycmVjdC1ob3JzZS00Mg=="));
        assertThatThrownBy(() -> releases.install(Install.of("r", chart)
                        .rendering(render -> render.lookup((apiVersion, kind, namespace, name) -> secret))))
                .hasMessageContaining("got ")
                .hasMessageNotContaining("correct-horse");
    }

    @Test
    void aLaterPolicyDoesNotUndoAnEarlierOne() {
        Chart chart = Fixture.chart("a: '{{ getHostByName `127.0.0.1` }}'");
        try (Releases wary = Releases.builder(ClusterAccess.builder()
                        .kubeconfig(release.cluster.kubeconfig(release.namespace))
                        .build())
                .policy(ChartPolicy.untrusted())
                .policy(ChartPolicy.standard())
                .build()) {
            Install request =
                    Install.of("r", chart).dryRun(DryRun.CLIENT).rendering(render -> render.resolveHostNames(true));
            assertThat(wary.install(request).manifest()).contains("a: ''");
        }
    }

    @Test
    void theCallersLookupAnswersInEveryOperation() {
        Chart chart = Fixture.chart(
                "{apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {seen: x{{ (lookup `v1` `ConfigMap` `n` `m`).mark }} }}");
        Function<String, Consumer<RenderRequest.Builder>> answering =
                mark -> render -> render.lookup((apiVersion, kind, namespace, name) -> Map.of("mark", mark));
        releases.install(Install.of("r", chart).rendering(answering.apply("1")));
        assertThat(release.live("configmaps/a", "/data/seen")).isEqualTo("x1");

        Upgrade next = Upgrade.of("r", chart).rendering(answering.apply("2"));
        assertThat(releases.plan(next)
                        .steps(ReleasePlan.Change.class)
                        .get(0)
                        .fields()
                        .get(0)
                        .after())
                .isEqualTo("x2");
        assertThat(releases.diffs(DiffOptions.standard())
                        .upgrade(next)
                        .get(0)
                        .fields()
                        .get(0)
                        .after())
                .isEqualTo("x2");
        releases.upgrade(next);
        assertThat(release.live("configmaps/a", "/data/seen")).isEqualTo("x2");
    }

    @Test
    void valuesReadBackAndReusedRenderAsTheyDidAndHelmReadsThemAsEver() {
        String numbers = "10000000 9007199254740993 1e+07 [2e+07 30000000]";
        Values given = Values.builder()
                .yaml("ofFile: 10000000")
                .map(Map.of("whole", 10_000_000, "list", List.of(2e7, 30_000_000)))
                .set("huge=9007199254740993")
                .build();
        releases.install(Install.of("r", SETTINGS).values(given));

        Release stored = releases.find("r").orElseThrow();
        assertThat(stored.values()).isEqualTo(given);
        assertThat(stored.computedValues()).isEqualTo(given);
        assertThat(stored.toMap()).doesNotContainKey("pintle_integers");
        assertThat(releases.upgrade(Upgrade.of("r", SETTINGS)
                                .values(stored.values())
                                .skipUnchanged(true))
                        .revision())
                .isOne();
        for (Upgrade.EarlierValues policy :
                List.of(Upgrade.EarlierValues.KEEP_UNLESS_GIVEN, Upgrade.EarlierValues.REUSE)) {
            assertThat(releases.upgrade(Upgrade.of("r", SETTINGS).earlierValues(policy))
                            .manifest())
                    .contains(numbers);
        }
        releases.rollback(Rollback.of("r").to(1));
        assertThat(releases.history("r", 9))
                .hasSize(4)
                .allMatch(revision -> revision.values().equals(given));

        Path kubeconfig = release.cluster.kubeconfig(release.namespace);
        try (Releases asHelm = Releases.builder(
                                ClusterAccess.builder().kubeconfig(kubeconfig).build())
                        .keepIntegers(false)
                        .build();
                Scratch folder = new Scratch()) {
            folder.write("c/Chart.yaml", "{apiVersion: v2, name: c, version: 1.0.0}");
            folder.write("c/templates/all.yaml", "# {{ .Values.whole }} {{ .Values.huge }} {{ .Values.list }}");
            Program.Result helm = Programs.helm()
                    .run(Program.Call.in(
                                    folder.path(), List.of("upgrade", "r", "c", "--reuse-values", "--dry-run=server"))
                            .with("KUBECONFIG", kubeconfig.toString()));
            Release reused = asHelm.upgrade(
                    Upgrade.of("r", Chart.load(folder.path().resolve("c"))).earlierValues(Upgrade.EarlierValues.REUSE));

            assertThat(reused.manifest()).contains("# 1e+07 ");
            assertThat(helm.out()).as(helm.err()).contains(reused.manifest());
            assertThat(asHelm.find("r", 1).orElseThrow().values().toMap()).containsEntry("whole", 1e7);
        }
    }

    @Test
    void objectsHaveTheirNamespaceEverywhere() {
        String role = release.namespace;
        Chart chart = Fixture.chart("""
                {apiVersion: v1, kind: ConfigMap, metadata: {name: kept, annotations: {helm.sh/resource-policy: keep}}}
                ---
                {apiVersion: v1, kind: ConfigMap, metadata: {name: hook, annotations: {helm.sh/hook: pre-install}}}
                ---
                {apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: {{ .Release.Namespace }} }}
                """);
        ObjectId kept = new ObjectId("v1", "ConfigMap", release.namespace, "kept");
        List<ObjectId> all = List.of(
                kept,
                new ObjectId("v1", "ConfigMap", release.namespace, "hook"),
                new ObjectId("rbac.authorization.k8s.io/v1", "ClusterRole", "", role));
        Upgrade request = Upgrade.of("r", chart).installIfAbsent(true);
        Diffs diffs = releases.diffs(DiffOptions.standard());

        assertThat(releases.plan(request).steps()).map(ReleasePlan.Step::object).hasSameElementsAs(all);
        assertThat(diffs.upgrade(request)).map(Difference::object).hasSameElementsAs(all);
        assertThat(diffs.upgrade(request.dryRun(DryRun.CLIENT)))
                .map(Difference::object)
                .hasSameElementsAs(all);
        Release first = releases.upgrade(request);
        Release empty = releases.upgrade(Upgrade.of("r", Fixture.chart("")).dryRun(DryRun.SERVER));
        assertThat(releases.in("other").diffs(DiffOptions.standard()).between(first, empty))
                .map(Difference::object)
                .hasSameElementsAs(all);
        assertThat(releases.uninstall(Uninstall.of("r")).kept()).containsExactly(kept);
    }
}
