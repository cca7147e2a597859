package dev.pintle.release.internal.readiness;

import static dev.pintle.release.internal.patch.Terse.json;
import static dev.pintle.release.internal.readiness.Samples.object;
import static dev.pintle.release.internal.readiness.Samples.verdict;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pintle.release.internal.readiness.Readiness.State;
import dev.pintle.support.internal.json.JsonValue;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LegacyReadinessTest {
    private static final RelatedObjects NOTHING = (apiVersion, kind, selector) -> List.of();
    private static final JsonValue FAILED_JOB = object("batch/v1/Job", """
            metadata: {name: j, namespace: n}, spec: {backoffLimit: 0},
            status: {failed: 1, conditions: [{type: Failed, status: True, reason: BackoffLimitExceeded}]}
            """);

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            v1/Pod | status: {phase: Succeeded} | IN_PROGRESS
            v1/Pod | status: {conditions: [{type: Ready, status: True}]} | CURRENT
            v1/Service | spec: {type: ExternalName} | CURRENT
            v1/Service | spec: {type: ClusterIP} | IN_PROGRESS
            v1/Service | spec: {type: LoadBalancer, clusterIP: x} | IN_PROGRESS
            v1/Service | spec: {type: LoadBalancer, clusterIP: x, externalIPs: [y]} | CURRENT
            v1/Service | spec: {type: LoadBalancer, clusterIP: x}, status: {loadBalancer: {ingress: [{}]}} | CURRENT
            v1/PersistentVolumeClaim | status: {phase: Pending} | IN_PROGRESS
            batch/v1/Job | spec: {completions: 2, backoffLimit: 1}, status: {succeeded: 1, failed: 1} | IN_PROGRESS
            batch/v1/Job | spec: {parallelism: 2} | CURRENT
            apps/v1/Deployment | spec: {paused: true} | CURRENT
            apps/v1/Deployment | spec: {replicas: 0} | IN_PROGRESS
            apps/v1/DaemonSet | metadata: {generation: 1}, spec: {updateStrategy: {type: OnDelete}} | IN_PROGRESS
            apps/v1/DaemonSet | spec: {updateStrategy: {type: RollingUpdate, rollingUpdate: {maxUnavailable: 10%}}}, \
                status: {desiredNumberScheduled: 3, updatedNumberScheduled: 3, numberReady: 2} | CURRENT
            apps/v1/StatefulSet | spec: {updateStrategy: {type: OnDelete}} | CURRENT
            apps/v1/StatefulSet | spec: {updateStrategy: {type: RollingUpdate}}, \
                status: {updatedReplicas: 1, readyReplicas: 1, updateRevision: b} | IN_PROGRESS
            apps/v1/StatefulSet | spec: {updateStrategy: {type: RollingUpdate, rollingUpdate: {partition: 1}}}, \
                status: {readyReplicas: 1, updateRevision: b} | CURRENT
            apiextensions.k8s.io/v1/CustomResourceDefinition | status: {} | IN_PROGRESS
            apiextensions.k8s.io/v1/CustomResourceDefinition \
                | status: {conditions: [{type: NamesAccepted, status: False}]} | CURRENT
            example.com/v1/Pod | status: {conditions: [{type: Ready, status: False}]} | CURRENT
            """)
    void objectsOnTheirOwn(String type, String fields, State expected) {
        assertThat(LegacyReadiness.of(object(type, fields), true, NOTHING).state())
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {type: Recreate} | InProgress: Ready: 0/5
            {type: RollingUpdate, rollingUpdate: {maxUnavailable: 50%, maxSurge: 1}} | InProgress: Ready: 0/3
            {type: RollingUpdate, rollingUpdate: {maxUnavailable: 10%, maxSurge: 1%}} | InProgress: Ready: 0/5
            {type: RollingUpdate, rollingUpdate: {maxUnavailable: 10%, maxSurge: 0}} | InProgress: Ready: 0/4
            {type: RollingUpdate, rollingUpdate: {maxUnavailable: 9}} | Current: Enough pods are ready
            """)
    void aDeploymentGoesByItsOwnReplicaSetWithTheNewTemplate(String strategy, String expected) {
        JsonValue deployment = object(
                "apps/v1/Deployment",
                "metadata: {uid: mine}, spec: {replicas: 5, template: {spec: new}, strategy: " + strategy + "}");
        RelatedObjects sets = (apiVersion, kind, selector) ->
                List.of(replicaSet("mine", "old", 5), replicaSet("foreign", "new", 5), replicaSet("mine", "new", 0));
        assertThat(verdict(LegacyReadiness.of(deployment, false, sets))).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({"apps/v1/ReplicaSet, {matchLabels: {a: b}}", "v1/ReplicationController, {a: b}"})
    void everySelectedPodHasToBeReady(String type, String written) {
        RelatedObjects pods = (apiVersion, kind, selector) ->
                selector.equals(json("{matchLabels: {a: b}}")) ? List.of(object("v1/Pod", "")) : List.of();
        assertThat(verdict(LegacyReadiness.of(object(type, "spec: {selector: " + written + "}"), false, pods)))
                .isEqualTo("InProgress: Ready: 0/1");
    }

    @Test
    void aFailedJobCountsOnlyWhenItIsWaitedFor() {
        assertThat(LegacyReadiness.of(FAILED_JOB, false, NOTHING).state()).isEqualTo(State.CURRENT);
        assertThat(verdict(LegacyReadiness.of(FAILED_JOB, true, NOTHING))).isEqualTo("Failed: job is failed: n/j");
        assertThat(verdict(LegacyReadiness.ofHookJob(FAILED_JOB)))
                .isEqualTo("Failed: job j failed: BackoffLimitExceeded");
    }

    @ParameterizedTest
    @CsvSource({"'', Pod, true", "batch, Job, true", "'', ConfigMap, false", "example.com, Deployment, false"})
    void mostKindsNeedNoLook(String group, String kind, boolean expected) {
        assertThat(LegacyReadiness.appliesTo(group, kind)).isEqualTo(expected);
    }

    private static JsonValue replicaSet(String owner, String spec, int ready) {
        return json("{metadata: {ownerReferences: [{controller: true, uid: " + owner + "}]},"
                + "spec: {template: {metadata: {labels: {pod-template-hash: h}}, spec: " + spec + "}},"
                + "status: {readyReplicas: " + ready + "}}");
    }
}
