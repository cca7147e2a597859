package dev.pintle.release;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pintle.chart.Chart;
import dev.pintle.release.internal.history.History;
import dev.pintle.release.internal.lock.Heartbeat;
import dev.pintle.release.internal.plan.ChartOptions;
import dev.pintle.release.internal.plan.ObjectPlan;
import dev.pintle.release.internal.plan.UpgradePlanner;
import dev.pintle.testbed.cluster.Proxy;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** What a plan lists, and that the run keeps to it. */
class PlanIT {
    private static final Chart CHART = Fixture.chart("""
            {{- range .Values.maps }}
            ---
            {apiVersion: v1, kind: ConfigMap, metadata: {name: {{ . }}}}
            {{- end }}
            {{- if .Values.claim }}
            ---
            {apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}
            {{- end }}
            {{- if .Values.broken }}
            ---
            {apiVersion: v1, kind: Service, metadata: {name: broken}}
            {{- end }}
            """);

    private final Fixture fixture = new Fixture();
    private final Proxy proxy = fixture.cluster.proxy();
    private final Releases releases = Fixture.open(proxy.kubeconfig(fixture.namespace), Heartbeat.STANDARD_PATIENCE);

    @AfterEach
    void close() {
        releases.close();
        proxy.close();
        fixture.close();
    }

    @Test
    void listsEveryObjectAndWritesNothing() {
        releases.upgrade(upgrade("maps={stays,dropped},claim=true"));
        assertThatThrownBy(() -> releases.upgrade(upgrade("maps={stays,orphan},broken=true")))
                .isInstanceOf(ReleaseException.class);
        Upgrade next = upgrade("maps={stays,new}");
        int earlier = proxy.exchanges().size();

        ObjectPlan plan = releases.run(wiring -> {
            History history = wiring.records.history("r");
            UpgradePlanner.Options options = next.upgradeOptions(wiring.optionsOf(next, ChartOptions.Assumptions.NONE));
            UpgradePlanner planner = new UpgradePlanner(
                    wiring.cluster, wiring.records, wiring.events, options, history, history.upgradeBase());
            return planner.plan(planner.render()).objects();
        });

        assertThat(proxy.exchanges().stream().skip(earlier))
                .isNotEmpty()
                .allMatch(exchange -> exchange.request().method().equals("GET"));
        assertThat(plan.changes())
                .map(change -> change.target().name() + " " + change.existed())
                .containsExactly("stays true", "new false");
        assertThat(plan.removals().deletions())
                .map(deletion -> deletion.object().name() + " " + deletion.cause())
                .containsExactlyInAnyOrder("dropped DROPPED", "orphan ORPHANED");
        assertThat(plan.removals().kept().entrySet())
                .map(kept -> kept.getKey().name() + " " + kept.getValue())
                .containsExactly("data HOLDS_DATA");

        releases.upgrade(next);
        assertThat(fixture.objects()).containsExactly("new", "stays");
    }

    @Test
    void anObjectIsJudgedAgainJustBeforeItIsDeleted() {
        releases.upgrade(upgrade("maps={kept-before,kept-after,dropped}"));
        setPolicy("kept-before", "\"keep\"");
        proxy.before(
                request -> request.method().equals("PATCH") && request.path().endsWith("/new"), () -> {
                    setPolicy("kept-before", "null");
                    setPolicy("kept-after", "\"keep\"");
                });

        releases.upgrade(upgrade("maps={new}"));

        assertThat(fixture.objects()).containsExactly("kept-after", "new");
    }

    @Test
    void aDryRunDoesNotReadTheSecretsThatItHides() {
        Chart secret = Fixture.chart("{apiVersion: v1, kind: Secret, metadata: {name: hidden}}");

        releases.install(Install.of("r", secret).dryRun(DryRun.SERVER).hideSecrets(true));

        assertThat(proxy.exchanges())
                .isNotEmpty()
                .noneMatch(exchange -> exchange.request().path().endsWith("/hidden"));
    }

    private void setPolicy(String name, String json) {
        fixture.cluster
                .api()
                .patch(
                        fixture.path("configmaps/" + name),
                        "{\"metadata\": {\"annotations\": {\"helm.sh/resource-policy\": " + json + "}}}");
    }

    private static Upgrade upgrade(String values) {
        return Upgrade.of("r", CHART).installIfAbsent(true).values(Fixture.values(values));
    }
}
