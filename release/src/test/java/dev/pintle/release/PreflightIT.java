package dev.pintle.release;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pintle.chart.Chart;
import dev.pintle.chart.Location;
import dev.pintle.testbed.Scratch;
import dev.pintle.testbed.cluster.Fault;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the dry runs before a change refuse, and what they let pass. */
class PreflightIT {
    private static final Chart CHART = Fixture.chart("""
            {apiVersion: v1, kind: Service, metadata: {name: web}, spec: {selector: {app: {{ .Values.app }} }, ports: [{port: {{ .Values.port | default 80 }} }]}}
            ---
            apiVersion: apps/v1
            kind: Deployment
            metadata: {name: web}
            spec:
              selector:
                matchLabels: {app: {{ .Values.app }} }
              template:
                metadata: {labels: {app: {{ .Values.app }} }}
                spec: {containers: [{name: web, image: web}]}
            {{- with .Values.hook }}
            ---
            {apiVersion: v1, kind: ConfigMap, metadata: {name: hook, annotations: {helm.sh/hook: {{ . }} }}, {{ $.Values.hookField | default "data" }}: {}}
            {{- end }}
            """);

    @AutoClose
    private final LiveRelease release = new LiveRelease();

    private final Releases releases = release.releases;

    @ParameterizedTest
    @EnumSource(ApplyMethod.class)
    void anImmutableFieldStopsAnUpgradeBeforeItsFirstWrite(ApplyMethod method) {
        releases.upgrade(to("app=old").applyMethod(method));

        List<String> writes = release.writesOf(() -> assertThatExceptionOfType(ReleaseException.class)
                .isThrownBy(() -> releases.upgrade(to("app=new")))
                .withMessageContainingAll(
                        "field is immutable", "Deployment/web: spec.selector.matchLabels.app cannot change")
                .satisfies(e -> {
                    assertThat(e.reason()).isEqualTo(ReleaseException.Reason.REJECTED);
                    assertThat(e.remedies()).containsExactly(Remedy.RECREATE_IMMUTABLE);
                    assertThat(e.explanations().get(0).location().line()).isEqualTo(8);
                    assertThat(e.explanations().get(0).valueLocation().map(Location::file))
                            .contains("--set app");
                }));

        assertThat(writes).isEmpty();
        assertThat(release.statuses()).containsExactly(Status.DEPLOYED);
    }

    @Test
    void withoutItTheUpgradeStopsHalfWayAndTheLastGoodRevisionIsFound() {
        releases.upgrade(to("app=old"));
        for (String app : List.of("new", "newer")) {
            assertThatThrownBy(() -> releases.upgrade(to("app=" + app).preflight(false)))
                    .hasMessageContaining("immutable");
        }
        assertThat(release.live("services/web", "/spec/selector/app")).isEqualTo("newer");
        assertThatThrownBy(() -> releases.rollback(Rollback.of("r"))).hasMessageContaining("nothing was applied");

        assertThat(releases.rollback(Rollback.of("r").toLastGood()).description())
                .isEqualTo("Rollback to 1");
        assertThat(release.live("services/web", "/spec/selector/app")).isEqualTo("old");
    }

    @Test
    void anInvalidFieldStopsAnInstallEvenInANamespaceThatItCreates() {
        Releases elsewhere = releases.in(release.namespace + "-new");

        assertThatThrownBy(() -> elsewhere.upgrade(to("app=a,port=99999").createNamespace(true)))
                .hasMessageContaining("Service/web: spec.ports[0].port: Invalid value: 99999");
        assertThat(elsewhere.find("r")).isEmpty();
    }

    @Test
    void aPostHookThatIsSureToFailStopsItToo() {
        assertThatThrownBy(() -> releases.upgrade(to("app=a,hook=post-install,hookField=dta")))
                .hasMessageContaining("ConfigMap/hook: dta is not a known field");
        assertThat(release.exists("services/web")).isFalse();
    }

    @Test
    void noPreHookRunsForAnObjectThatCannotBeDecoded() {
        assertThat(release.writesOf(
                        () -> assertThatThrownBy(() -> releases.upgrade(to("app=a,port=http,hook=pre-install")))
                                .hasMessageContaining("no revision was made")))
                .isEmpty();
    }

    @Test
    void aPreviewFailsForANamespaceThatIsMissing() {
        assertThatExceptionOfType(ReleaseException.class)
                .isThrownBy(() -> releases.in(release.namespace + "-missing").plan(to("app=a")))
                .satisfies(e -> assertThat(e.remedies()).containsExactly(Remedy.CREATE_NAMESPACE));
    }

    @ParameterizedTest
    @EnumSource(ApplyMethod.class)
    void aRefusalQuotesNeitherASecretNorAPodTemplate(ApplyMethod method) {
        Chart chart = Fixture.chart("""
                {apiVersion: v1, kind: Secret, metadata: {name: s}, stringData: {pin: {{ .Values.pin }} }}
                ---
                {apiVersion: batch/v1, kind: Job, metadata: {name: j}, spec: {template: {spec: {restartPolicy: Never, containers: [{name: c, image: "c{{ .Values.pin }}", args: [unnamed-word]}]}}}}
                """);
        releases.upgrade(LiveRelease.to(chart, "pin=text").applyMethod(method));

        assertThatThrownBy(() -> releases.upgrade(LiveRelease.to(chart, "pin=73914628")))
                .hasMessageContainingAll("Secret/s", "field is immutable")
                .hasMessageNotContainingAny("73914628", "unnamed-word");
    }

    @Test
    void aPreHookMayCureWhatIsRejected() {
        releases.upgrade(to("app=old"));
        release.proxy.before(
                request -> request.method().equals("PATCH") && request.path().endsWith("/hook"),
                () -> release.cluster.api().delete(release.path("deployments/web")));

        releases.upgrade(to("app=new,hook=pre-upgrade"));

        assertThat(release.events)
                .contains(
                        new ReleaseEvent.Warned(
                                "r",
                                release.namespace,
                                "unless a pre-upgrade hook cures it, the server will reject Deployment/web: spec.selector.matchLabels.app cannot change"));
        assertThat(release.live("deployments/web", "/spec/selector/matchLabels/app"))
                .isEqualTo("new");
    }

    @Test
    void anUnchangedObjectThatAPreHookDeletesComesBack() {
        releases.upgrade(to("app=a"));
        release.proxy.before(
                request -> request.method().equals("PATCH") && request.path().endsWith("/hook"),
                () -> release.cluster.api().delete(release.path("services/web")));

        releases.upgrade(to("app=a,hook=pre-upgrade"));

        assertThat(release.exists("services/web")).isTrue();
    }

    @Test
    void whatAPreHookDoesNotCureIsRefusedBeforeAnyObject() {
        releases.upgrade(to("app=old"));

        assertThat(release.writesOf(() -> assertThatThrownBy(() -> releases.upgrade(to("app=new,hook=pre-upgrade")))
                        .hasMessageContaining("the hooks have run, but no object was applied")))
                .containsExactly("PATCH configmaps/hook");
        assertThat(release.statuses()).containsExactly(Status.DEPLOYED, Status.FAILED);
    }

    @ParameterizedTest
    @ValueSource(ints = {400, 403, 404})
    void aDryRunThatCannotBeMadeRefusesNothing(int status) {
        release.proxy.inject(LiveRelease::isDryRun, 99, Fault.refusal(status, "Refused", "not now"));

        assertThat(releases.upgrade(to("app=a")).status()).isEqualTo(Status.DEPLOYED);
    }

    @Test
    void aQuotaThatTheRunRaisesRefusesNothing() {
        Chart chart = Fixture.chart("""
                {apiVersion: v1, kind: ResourceQuota, metadata: {name: q}, spec: {hard: {services: {{ .Values.most }} }}}
                {{- if .Values.most }}
                ---
                {apiVersion: v1, kind: Service, metadata: {name: web}, spec: {ports: [{port: 80}]}}
                {{- end }}
                """);
        releases.upgrade(LiveRelease.to(chart, "most=0"));
        release.cluster
                .api()
                .patch(
                        release.path("resourcequotas/q/status"),
                        "{\"status\": {\"hard\": {\"services\": \"0\"}, \"used\": {\"services\": \"0\"}}}");

        ReleasePlan plan = releases.plan(LiveRelease.to(chart, "most=1"));

        assertThat(plan.isRejected()).isFalse();
        assertThat(plan.steps(ReleasePlan.Create.class).get(0).unchecked().orElseThrow())
                .contains("exceeded quota");
    }

    @ParameterizedTest
    @EnumSource(ApplyMethod.class)
    void aFieldThatTheRunAddsToItsDefinitionIsNeitherRefusedNorMissed(ApplyMethod method) {
        Chart chart = customResources();
        releases.upgrade(LiveRelease.to(chart, "field=size").applyMethod(method));
        Upgrade next = LiveRelease.to(chart, "field=colour");

        assertThat(releases.plan(next).steps(ReleasePlan.Change.class))
                .map(step -> step.object().kind() + " " + step.unchecked().orElse("checked"))
                .containsExactly(
                        "CustomResourceDefinition checked", "Widget its CustomResourceDefinition changes first");
        assertThat(releases.upgrade(next.dryRun(DryRun.SERVER)).revision()).isEqualTo(2);
    }

    @Test
    void definitionsAreNotAppliedForAnInstallThatIsSureToFail() {
        String group = release.namespace + ".example.com";
        Chart chart;
        try (Scratch folder = new Scratch()) {
            folder.write("Chart.yaml", "{apiVersion: v2, name: c, version: 1.0.0}");
            folder.write("crds/widget.yaml", definition(group, "size"));
            folder.write(
                    "templates/all.yaml",
                    "{apiVersion: " + group + "/v1, kind: Widget, metadata: {name: w}}\n---\n"
                            + "{apiVersion: v1, kind: Service, metadata: {name: s}, spec: {ports: [{port: {{ .Values.port }} }]}}");
            chart = Chart.load(folder.path());
        }

        assertThat(release.writesOf(() -> assertThatThrownBy(() -> releases.upgrade(LiveRelease.to(chart, "port=0")))
                        .hasMessageContaining("Service/s")))
                .isEmpty();
        assertThat(release.plan(LiveRelease.to(chart, "port=80")))
                .containsExactly("Create widgets." + group, "Create s", "Create w");
        assertThat(releases.upgrade(LiveRelease.to(chart, "port=80")).status()).isEqualTo(Status.DEPLOYED);
    }

    @Test
    void anUpgradeThatChangesNothingCanBeSkipped() {
        Upgrade same = to("app=a,hook=pre-upgrade").skipUnchanged(true);
        releases.upgrade(same);

        assertThat(release.writesOf(
                        () -> assertThat(releases.upgrade(same).revision()).isEqualTo(1)))
                .isEmpty();
        assertThat(release.events).contains(new ReleaseEvent.Skipped("r", release.namespace, 1));
        assertThat(release.plan(same)).containsExactly("Unchanged web", "Unchanged web");
    }

    @Test
    void anyDifferenceKeepsAnUpgradeFromBeingSkipped() {
        releases.upgrade(to("app=a"));
        Upgrade other = to("app=a,unread=1").skipUnchanged(true);
        assertThat(releases.upgrade(other).revision()).as("other values").isEqualTo(2);

        release.cluster.api().patch(release.path("services/web"), "{\"spec\": {\"selector\": null}}");
        assertThat(releases.upgrade(other).revision())
                .as("a field that was removed by hand")
                .isEqualTo(3);

        release.cluster.api().delete(release.path("deployments/web"));
        assertThat(releases.upgrade(other).revision()).as("a deleted object").isEqualTo(4);
        assertThat(releases.upgrade(other.labels(Map.of("a", "b"))).revision())
                .as("other labels")
                .isEqualTo(5);
        assertThat(releases.upgrade(other).revision()).isEqualTo(5);
    }

    private Chart customResources() {
        String group = release.namespace + ".example.com";
        return Fixture.chart(definition(group, "{{ .Values.field }}") + "\n---\n{apiVersion: " + group
                + "/v1, kind: Widget, metadata: {name: w}, spec: { {{ .Values.field }}: x}}");
    }

    private static String definition(String group, String field) {
        return """
                apiVersion: apiextensions.k8s.io/v1
                kind: CustomResourceDefinition
                metadata: {name: widgets.GROUP}
                spec:
                  group: GROUP
                  scope: Namespaced
                  names: {kind: Widget, plural: widgets}
                  versions:
                  - {name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, properties: {spec: {type: object, properties: { FIELD: {type: string}}}}}}}
                """.replace("GROUP", group).replace("FIELD", field);
    }

    private static Upgrade to(String values) {
        return LiveRelease.to(CHART, values);
    }
}
