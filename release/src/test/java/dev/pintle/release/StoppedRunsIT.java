package dev.pintle.release;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.pintle.chart.Chart;
import dev.pintle.testbed.loopback.Background;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** What follows a run that was cancelled or killed. */
class StoppedRunsIT {
    private static final String TEMPLATE = """
            apiVersion: v1
            kind: ConfigMap
            metadata: {name: settings}
            data: {size: {{ .Values.size | default "small" }}, new: "{{ .Release.IsInstall }}"}
            {{- if .Values.claim }}
            ---
            apiVersion: v1
            kind: PersistentVolumeClaim
            metadata: {name: data}
            spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Mi}}}
            {{- end }}
            {{- if .Values.rejected }}
            ---
            {apiVersion: v1, kind: ConfigMap, metadata: {name: made}}
            ---
            {apiVersion: v1, kind: Service, metadata: {name: rejected}, spec: {ports: [{port: 99999}]}}
            {{- end }}
            {{- if .Values.password }}
            ---
            apiVersion: v1
            kind: Secret
            metadata: {name: {{ .Values.password }}, annotations: {helm.sh/hook: pre-install}}
            ---
            apiVersion: v1
            kind: ServiceAccount
            metadata: {name: helper, annotations: {helm.sh/hook: post-install, helm.sh/hook-weight: "-1", helm.sh/hook-delete-policy: hook-succeeded}}
            {{- end }}
            ---
            apiVersion: v1
            kind: Pod
            metadata:
              {{ .Values.naming | default "name" }}: hook
              annotations: {helm.sh/hook: {{ .Values.event }}, testbed/fate: {{ .Values.fate | default "pending" }}}
            spec: {serviceAccountName: {{ empty .Values.password | ternary "default" "helper" }}, restartPolicy: Never, containers: [{name: c, image: c}]}
            """;

    @AutoClose
    private final Fixture fixture = new Fixture();

    private final Chart chart = Fixture.chart(TEMPLATE);

    @ParameterizedTest
    @CsvSource({"post-install, false", "post-install, true", "pre-delete, false", "pre-delete, true"})
    void anUpgradeKeepsTheValuesAndTheClaim(String event, boolean isKilled) {
        stopAt(event, isKilled);
        String claim = uidOf("persistentvolumeclaims/data");
        fixture.releases.upgrade(upgrade("fate=succeed").earlierValues(Upgrade.EarlierValues.REUSE));
        assertThat(settings()).isEqualTo("big, new: false");
        assertThat(uidOf("persistentvolumeclaims/data")).isEqualTo(claim);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void anInstallThatHadAppliedNothingGoesOnAsOneWithItsValues(boolean isKilled) {
        stopAt("pre-install", isKilled);
        String hook = uidOf("pods/hook");
        fixture.releases.upgrade(upgrade("fate=succeed").earlierValues(Upgrade.EarlierValues.REUSE));
        assertThat(settings()).isEqualTo("big, new: true");
        assertThat(uidOf("pods/hook")).isNotEqualTo(hook);
    }

    @ParameterizedTest
    @CsvSource({"post-install, false", "post-install, true", "pre-delete, false", "pre-delete, true"})
    void undoingTheNextRunUninstallsNothingThatWasThere(String event, boolean byInstall) {
        stopAt(event, false);
        String claim = uidOf("persistentvolumeclaims/data");
        String settings = uidOf("configmaps/settings");
        assertThatThrownBy(() -> {
                    if (byInstall) {
                        fixture.releases.install(install("r", "event=test,rejected=true")
                                .replace(true)
                                .rollbackOnFailure(true));
                    } else {
                        fixture.releases.upgrade(upgrade("event=test,rejected=true")
                                .rollbackOnFailure(true)
                                .cleanupOnFailure(true));
                    }
                })
                .hasMessageContaining("must be between 1 and 65535");
        assertThat(uidOf("persistentvolumeclaims/data")).isEqualTo(claim);
        assertThat(uidOf("configmaps/settings")).isEqualTo(settings);
        assertThat(fixture.cluster.api().find(fixture.path("configmaps/made"))).isEmpty();
        assertThat(fixture.releases.find("r", 1).orElseThrow().values().toMap()).containsEntry("size", "big");
    }

    @Test
    void anUpgradeRunsAllPostInstallHooksThatAreOwedAndNoPreInstallHook() {
        stop(releases -> releases.install(install("r", "event=post-install,password=first")), 1, true);
        String stopped = uidOf("pods/hook");
        fixture.cluster.api().delete(fixture.path("pods/hook"));
        Upgrade upgrade = upgrade("fate=succeed,password=renamed").earlierValues(Upgrade.EarlierValues.REUSE);
        fixture.releases.upgrade(upgrade);
        assertThat(fixture.cluster.api().find(fixture.path("secrets/renamed"))).isEmpty();

        String owed = uidOf("pods/hook");
        fixture.releases.upgrade(upgrade);
        assertThat(uidOf("pods/hook")).isEqualTo(owed).isNotEqualTo(stopped);
    }

    @Test
    void anInstallDoesNotStartOverOnWhatAStoppedUninstallHasLeft() {
        stopAt("pre-delete", false);
        assertThatThrownBy(() -> fixture.releases.install(install("r", "event=test")))
                .hasMessageContaining("cannot reuse a name that is still in use: an uninstall was stopped");
        assertThat(settings()).startsWith("big");
    }

    @Test
    void aTakeoverWaitsForItsOwnGeneratedHookAndForNoOther() {
        String values = "event=pre-install,naming=generateName";
        stop(releases -> releases.install(install("r", values).applyMethod(ApplyMethod.CLIENT_SIDE)), 1, true);
        String own = pods().get(0);
        stop(releases -> releases.install(install("other", values).applyMethod(ApplyMethod.CLIENT_SIDE)), 2, false);
        Install again = install("r", values).hooks(false).timeout(Duration.ofSeconds(1));

        try (Releases taker = Fixture.open(fixture.cluster.kubeconfig(fixture.namespace), Duration.ofSeconds(3))) {
            assertThatThrownBy(() -> taker.install(again))
                    .hasMessageContaining("of a run that was stopped is still running");
        }
        fixture.cluster.api().delete(fixture.path("pods/" + own));
        Background.await("the hook to go", () -> pods().size() == 1);
        assertThat(fixture.releases.install(again).status()).isEqualTo(Status.DEPLOYED);
        assertThat(pods()).hasSize(1).doesNotContain(own);
    }

    private void stopAt(String event, boolean isKilled) {
        Install install = install("r", "size=big,claim=true,event=" + event);
        if (event.equals("pre-delete")) {
            fixture.releases.install(install);
            stop(releases -> releases.uninstall(Uninstall.of("r")), 1, isKilled);
        } else {
            stop(releases -> releases.install(install), 1, isKilled);
        }
        fixture.endHook();
    }

    /** Stops the run once there are so many hook pods. Closing its connections leaves it as helpless as a kill would. */
    private void stop(Consumer<Releases> run, int pods, boolean isKilled) {
        CompletableFuture<Throwable> end = new CompletableFuture<>();
        try (Releases victim = Fixture.open(fixture.cluster.kubeconfig(fixture.namespace), Duration.ofSeconds(3))) {
            Thread thread = new Thread(() -> end.complete(catchThrowable(() -> run.accept(victim))));
            thread.start();
            Background.await("the hook", () -> pods().size() == pods || end.isDone());
            if (!isKilled) {
                thread.interrupt();
                assertThat(end.join()).isInstanceOf(CancellationException.class);
            }
        }
        assertThat(end.join()).isNotNull();
    }

    private Install install(String name, String values) {
        return Install.of(name, chart).values(Fixture.values(values));
    }

    private Upgrade upgrade(String values) {
        return Upgrade.of("r", chart).values(Fixture.values(values)).installIfAbsent(true);
    }

    private List<String> pods() {
        return fixture.cluster
                .api()
                .get(fixture.path("pods"))
                .path("items")
                .valueStream()
                .map(pod -> pod.at("/metadata/name").asString())
                .toList();
    }

    private String settings() {
        JsonNode data =
                fixture.cluster.api().get(fixture.path("configmaps/settings")).path("data");
        return data.path("size").asString() + ", new: " + data.path("new").asString();
    }

    private String uidOf(String object) {
        JsonNode metadata = fixture.cluster.api().get(fixture.path(object)).path("metadata");
        assertThat(metadata.has("deletionTimestamp"))
                .as("whether %s is being deleted", object)
                .isFalse();
        return metadata.path("uid").asString();
    }
}
