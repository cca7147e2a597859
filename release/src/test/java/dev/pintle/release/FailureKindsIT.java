package dev.pintle.release;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.pintle.chart.Chart;
import dev.pintle.chart.ChartException;
import dev.pintle.chart.PintleException.Kind;
import dev.pintle.testbed.cluster.Fault;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** What a failure tells a caller that does not read its message. */
class FailureKindsIT {
    private static final Chart MAP = Fixture.chart("""
            {{- if .Values.edition }}
            {apiVersion: v1, kind: ConfigMap, metadata: {name: a, namespace: "{{ .Values.in }}"}, data: { {{ .Values.key | default "k" | quote }}: {{ .Values.edition }} }}
            {{- end }}
            """);
    private static final Chart POD = Fixture.chart("""
            apiVersion: v1
            kind: Pod
            metadata: {name: p, annotations: {testbed/fate: {{ .Values.fate }} {{ if .Values.hook }}, helm.sh/hook: pre-upgrade{{ end }} }}
            spec: {restartPolicy: Never, containers: [{name: c, image: c}]}
            """);

    @AutoClose
    private final LiveRelease release = new LiveRelease();

    private final Releases releases = release.releases;

    @Test
    void aWaitThatRunsOutIsATimeoutOfItsObjects() {
        for (WaitStrategy strategy : List.of(WaitStrategy.WATCHER, WaitStrategy.LEGACY)) {
            ReleaseException failure = failureOf(() -> releases.upgrade(
                    LiveRelease.to(POD, "fate=pending").waitStrategy(strategy).timeout(Duration.ofMillis(300))));
            assertThat(factsOf(failure))
                    .isEqualTo("TIMEOUT revision " + release.statuses().size() + " [Pod/p]");
            assertThat(failure.release()).contains("r");
            assertThat(failure.namespace()).contains(release.namespace);
            assertThat(failure.objects()).containsExactly(new ObjectId("v1", "Pod", release.namespace, "p"));
        }
    }

    @Test
    void aFailedHookIsUnhealthyAndSaysWhetherItWasRolledBack() {
        releases.upgrade(LiveRelease.to(MAP, "edition=a"));
        Upgrade failing = LiveRelease.to(POD, "fate=fail,hook=true").rollbackOnFailure(true);
        assertThat(factsOf(releases, failing)).isEqualTo("UNHEALTHY revision 2 [Pod/p] rolled back");

        release.proxy.inject(
                request -> request.method().equals("POST") && request.body().contains("sh.helm.release.v1.r.v5"),
                1,
                Fault.refusal(403, "Forbidden", "no"));
        assertThat(factsOf(releases, failing)).isEqualTo("UNHEALTHY revision 4 [Pod/p]");
    }

    @Test
    void whatTheServerDoesNotTakeIsRejected() {
        Upgrade invalid = LiveRelease.to(MAP, "edition=a,key=not valid");
        assertThat(factsOf(releases, invalid)).isEqualTo("REJECTED [ConfigMap/a]");
        assertThat(factsOf(releases, invalid.preflight(false).rollbackOnFailure(true)))
                .isEqualTo("REJECTED revision 1 [ConfigMap/a] rolled back");
        assertThat(factsOf(
                        releases,
                        LiveRelease.to(
                                Fixture.chart("{apiVersion: no.such/v1, kind: Thing, metadata: {name: t}}"), "")))
                .isEqualTo("REJECTED [Thing/t]");
    }

    @Test
    void whatAPolicyForbidsIsRejectedThoughItsStatusIs403() {
        release.cluster
                .api()
                .patch(
                        "/api/v1/namespaces/" + release.namespace,
                        "{\"metadata\": {\"labels\": {\"pod-security.kubernetes.io/enforce\": \"restricted\"}}}");
        assertThat(factsOf(releases, LiveRelease.to(POD, "fate=succeed"))).isEqualTo("REJECTED revision 1 [Pod/p]");
    }

    @Test
    void whatSomebodyElseHasIsAConflict() {
        releases.upgrade(LiveRelease.to(MAP, "edition=a"));
        assertThat(factsOf(failureOf(() -> releases.install(Install.of("r", MAP)))))
                .isEqualTo("CONFLICT []");
        assertThat(factsOf(failureOf(
                        () -> releases.install(Install.of("other", MAP).values(Fixture.values("edition=a"))))))
                .isEqualTo("CONFLICT [ConfigMap/a]");

        release.cluster.api().patch(release.path("configmaps/a"), "{\"data\": {\"k\": \"edited\"}}");
        assertThat(factsOf(releases, LiveRelease.to(MAP, "edition=b"))).isEqualTo("CONFLICT [ConfigMap/a]");
        assertThat(factsOf(releases, LiveRelease.to(MAP, "edition=b").preflight(false)))
                .isEqualTo("CONFLICT revision 2 [ConfigMap/a]");
    }

    @Test
    void aMissingRightIsNoPermission() {
        try (Releases tenant = Fixture.open(release.cluster.tenantKubeconfig(release.namespace), Fixture.QUICK)) {
            assertThat(factsOf(tenant, LiveRelease.to(MAP, "edition=a,in=default")))
                    .isEqualTo("NO_PERMISSION [ConfigMap/a]");
            assertThat(factsOf(tenant.in("default"), LiveRelease.to(MAP, "edition=a")))
                    .isEqualTo("NO_PERMISSION []");
            Chart prying = Fixture.chart("# {{ lookup `v1` `Secret` `default` `s` }}");
            assertThat(catchThrowableOfType(ChartException.class, () -> tenant.install(Install.of("r", prying)))
                            .kind())
                    .isEqualTo(Kind.NO_PERMISSION);
        }
    }

    @Test
    void aDeletionThatIsRefusedNamesItsObject() {
        releases.upgrade(LiveRelease.to(MAP, "edition=a"));
        release.proxy.inject(request -> request.method().equals("DELETE"), 2, Fault.refusal(403, "Forbidden", "no"));
        assertThat(factsOf(releases, LiveRelease.to(MAP, "edition=")))
                .isEqualTo("NO_PERMISSION revision 2 [ConfigMap/a]");
        assertThat(failureOf(() -> releases.uninstall(Uninstall.of("absent"))).kind())
                .isEqualTo(Kind.NOT_FOUND);

        releases.upgrade(LiveRelease.to(MAP, "edition=a"));
        assertThat(factsOf(failureOf(() -> releases.uninstall(Uninstall.of("r")))))
                .isEqualTo("NO_PERMISSION revision 3 [ConfigMap/a]");
    }

    @Test
    void aLoginThatIsMissingOrRefusedIsNoCredentials() {
        for (String user : List.of(
                "{token: wrong}",
                "{}",
                "{exec: {apiVersion: client.authentication.k8s.io/v1, interactiveMode: Never, command: /no/such/plugin}}")) {
            String kubeconfig =
                    "{current-context: c, contexts: [{name: c, context: {cluster: c, user: u}}], users: [{name: u, user: "
                            + user + "}], clusters: [{name: c, cluster: {server: '" + release.cluster.server()
                            + "', certificate-authority: '" + release.cluster.authorityFile() + "'}}]}";
            try (Releases stranger = Releases.builder(
                            ClusterAccess.builder().kubeconfigText(kubeconfig).build())
                    .build()) {
                assertThat(factsOf(stranger, LiveRelease.to(MAP, "edition=a")))
                        .as(user)
                        .isEqualTo("NO_CREDENTIALS []");
            }
        }
    }

    @Test
    void aServerThatHasStoppedIsUnavailable() {
        release.proxy.close();
        assertThat(factsOf(releases, LiveRelease.to(MAP, "edition=a"))).isEqualTo("UNAVAILABLE []");
    }

    static ReleaseException failureOf(Runnable operation) {
        return requireNonNull(
                catchThrowableOfType(ReleaseException.class, operation::run), "the operation has succeeded");
    }

    private static String factsOf(Releases releases, Upgrade request) {
        return factsOf(failureOf(() -> releases.upgrade(request)));
    }

    /** Such as {@code TIMEOUT revision 2 [Pod/p] rolled back}. */
    static String factsOf(ReleaseException failure) {
        return failure.kind()
                + (failure.revision().isPresent()
                        ? " revision " + failure.revision().getAsInt()
                        : "") + " "
                + failure.objects().stream()
                        .map(object -> object.kind() + "/" + object.name())
                        .toList() + (failure.rolledBack() ? " rolled back" : "");
    }
}
