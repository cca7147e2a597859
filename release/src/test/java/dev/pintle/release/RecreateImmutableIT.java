package dev.pintle.release;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pintle.chart.Chart;
import dev.pintle.testbed.loopback.Background;
import java.time.Duration;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Which objects are deleted and created again for a field that cannot change, and what outlives that. */
class RecreateImmutableIT {
    private static final Chart DATABASE = Fixture.chart("""
            apiVersion: apps/v1
            kind: StatefulSet
            metadata: {name: db}
            spec:
              serviceName: db
              podManagementPolicy: Parallel
              persistentVolumeClaimRetentionPolicy: {whenDeleted: Delete, whenScaled: Delete}
              selector: {matchLabels: {app: {{ .Values.app | default "db" }} }}
              template:
                metadata: {labels: {app: {{ .Values.app | default "db" }} }}
                spec: {containers: [{name: db, image: "{{ .Values.image | default "db" }}", ports: [{containerPort: {{ .Values.port | default 1 }} }]}]}
              volumeClaimTemplates:
              - {metadata: {name: data}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: {{ .Values.size }} }}}}
            ---
            {apiVersion: v1, kind: ConfigMap, metadata: {name: beside}}
            {{- if .Values.fail }}
            ---
            apiVersion: v1
            kind: Pod
            metadata: {name: hook, annotations: {helm.sh/hook: post-upgrade, testbed/fate: fail}}
            spec: {restartPolicy: Never, containers: [{name: c, image: c}]}
            {{- end }}
            """);

    @AutoClose
    private final LiveRelease release = new LiveRelease();

    private final Releases releases = release.releases;

    @ParameterizedTest
    @EnumSource(ApplyMethod.class)
    void aStatefulSetKeepsItsPodsItsClaimsAndItsScale(ApplyMethod method) {
        releases.upgrade(recreating(DATABASE, "size=1Gi").applyMethod(method));
        release.cluster.api().patch(release.path("statefulsets/db"), "{\"spec\": {\"replicas\": 2}}");
        Background.await("the pods", () -> release.exists("pods/db-0") && release.exists("pods/db-1"));
        String[] staying = {"pods/db-0", "pods/db-1", "persistentvolumeclaims/data-db-1", "configmaps/beside"};
        List<String> before = uids(staying);

        releases.upgrade(recreating(DATABASE, "size=2Gi"));
        releases.upgrade(recreating(DATABASE, "size=2Gi").preflight(false).recreateImmutable(false));

        assertThat(release.live("statefulsets/db", "/spec/volumeClaimTemplates/0/spec/resources/requests/storage"))
                .isEqualTo("2Gi");
        assertThat(release.live("statefulsets/db", "/spec/replicas")).isEqualTo("2");
        awaitOwnedBySet("pods/db-1");
        assertThat(uids(staying)).isEqualTo(before);
    }

    @Test
    void withAnotherSelectorOnlyItsClaimsStay() {
        releases.upgrade(recreating(DATABASE, "size=1Gi"));
        Background.await("the pod", () -> release.exists("pods/db-0"));
        List<String> claim = uids("persistentvolumeclaims/data-db-0");

        releases.upgrade(recreating(DATABASE, "size=1Gi,app=other").waitUpTo(Duration.ofMinutes(1)));

        assertThat(release.live("pods/db-0", "/metadata/labels/app")).isEqualTo("other");
        assertThat(uids("persistentvolumeclaims/data-db-0")).isEqualTo(claim);
    }

    @Test
    void aFailedUpgradeIsUndoneByRecreatingAgain() {
        releases.upgrade(recreating(DATABASE, "size=1Gi"));

        assertThatThrownBy(() -> releases.upgrade(recreating(DATABASE, "size=2Gi,fail=true")
                        .rollbackOnFailure(true)
                        .cleanupOnFailure(true)))
                .hasMessageContaining("has been rolled back");

        assertThat(release.events).contains(new ReleaseEvent.RollingBack("r", release.namespace, OptionalInt.of(1)));
        assertThat(release.live("statefulsets/db", "/spec/volumeClaimTemplates/0/spec/resources/requests/storage"))
                .isEqualTo("1Gi");
    }

    @Test
    void whatCouldNotBeCreatedAgainIsNotDeleted() {
        releases.upgrade(recreating(DATABASE, "size=1Gi"));

        assertRefused(recreating(DATABASE, "size=2Gi,port=99999"));
    }

    @Test
    void aClaimIsNeverRecreated() {
        Chart claim = Fixture.chart(
                "{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data}, spec: {accessModes: [{{ .Values.mode }}], resources: {requests: {storage: 1Gi}}}}");
        releases.upgrade(recreating(claim, "mode=ReadWriteOnce"));

        assertRefused(recreating(claim, "mode=ReadWriteMany"));
    }

    @Test
    void aSecretIsRecreatedOnlyIfTheChartHasAllItsKeys() {
        Chart secret = Fixture.chart(
                "{apiVersion: v1, kind: Secret, metadata: {name: s}, type: {{ .Values.type }}, stringData: {a: b}}");
        releases.upgrade(recreating(secret, "type=first"));
        releases.upgrade(recreating(secret, "type=second"));
        assertThat(release.live("secrets/s", "/type")).isEqualTo("second");

        release.cluster
                .api()
                .patch(release.path("secrets/s"), "{\"stringData\": {\"tls.key\": \"made by a controller\"}}");

        assertRefused(recreating(secret, "type=third"));
    }

    @Test
    void aServiceIsRecreatedOnItsOwnPortAndWithItsEndpoints() {
        Chart service = Fixture.chart("""
                {apiVersion: v1, kind: Service, metadata: {name: s}, spec: {type: NodePort, ipFamilies: [IPv4], ports: [{name: {{ .Values.name }}, port: 80, nodePort: {{ .Values.port }} }], clusterIP: "{{ .Values.ip }}"}}
                ---
                {apiVersion: v1, kind: Endpoints, metadata: {name: s}}
                """);
        releases.upgrade(recreating(service, "name=a,port=0"));
        String port = release.live("services/s", "/spec/ports/0/nodePort");
        String ip = release.live("services/s", "/spec/clusterIP").replaceFirst("\\d+$", "7");

        assertRefused(recreating(service, "name=NOT_VALID,port=" + port + ",ip=" + ip));
        releases.upgrade(recreating(service, "name=a,port=" + port + ",ip=" + ip));

        assertThat(release.live("services/s", "/spec/clusterIP")).isEqualTo(ip);
        assertThat(release.exists("endpoints/s")).isTrue();
    }

    @Test
    void anObjectThatOwnsDataIsNotRecreated() {
        releases.upgrade(recreating(DATABASE, "size=1Gi"));
        release.cluster
                .api()
                .create(
                        release.path("secrets"),
                        "{\"metadata\": {\"name\": \"keys\", \"ownerReferences\": [{\"apiVersion\": \"apps/v1\", \"kind\": \"StatefulSet\", \"name\": \"db\", \"uid\": \""
                                + release.live("statefulsets/db", "/metadata/uid") + "\"}]}}");

        assertRefused(recreating(DATABASE, "size=2Gi"));
    }

    private void assertRefused(Upgrade request) {
        assertThat(release.writesOf(() -> assertThatExceptionOfType(ReleaseException.class)
                        .isThrownBy(() -> releases.upgrade(request))
                        .withMessageContaining("cannot change")
                        .satisfies(e -> assertThat(e.remedies()).isEmpty())))
                .isEmpty();
    }

    private void awaitOwnedBySet(String resource) {
        String uid = release.live("statefulsets/db", "/metadata/uid");
        Background.await(
                "the new set to adopt " + resource,
                () -> release.live(resource, "/metadata/ownerReferences/0/uid").equals(uid));
    }

    private List<String> uids(String... resources) {
        return Stream.of(resources)
                .map(resource -> release.live(resource, "/metadata/uid"))
                .toList();
    }

    private static Upgrade recreating(Chart chart, String values) {
        return LiveRelease.to(chart, values).recreateImmutable(true);
    }
}
