package dev.pintle.release.internal.readiness;

import static dev.pintle.release.internal.patch.Terse.json;
import static dev.pintle.release.internal.readiness.Samples.object;
import static dev.pintle.release.internal.readiness.Samples.verdict;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KStatusTest {
    private static final Instant NOW = Instant.parse("2030-01-01T00:00:20Z");
    private static final String CRASHING =
            "status: {phase: Running, containerStatuses: [{name: a, state: {waiting: {reason: CrashLoopBackOff}}}]}";
    private static final String UNSCHEDULABLE =
            "status: {phase: Pending, conditions: [{type: PodScheduled, status: False, reason: Unschedulable}]}";

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            metadata: {generation: 2} | Current: Resource is current
            metadata: {deletionTimestamp: soon} | Terminating: Resource scheduled for deletion
            metadata: {generation: 2}, status: {observedGeneration: 1} \
                | InProgress: Thing generation is 2, but latest observed generation is 1
            metadata: {generation: 2}, status: {observedGeneration: "1"} \
                | InProgress: Thing generation is 2, but latest observed generation is 1
            metadata: {generation: 2}, status: {observedGeneration: "2"} | Current: Resource is current
            metadata: {generation: 2}, status: {observedGeneration: 5f7b9c} | Current: Resource is current
            status: {conditions: [{type: Ready, status: True}]} | Current: Resource is Ready
            status: {conditions: [{type: Ready, status: Unknown, message: m}]} | InProgress: m
            status: {conditions: [{type: Ready, status: True}, {type: Stalled, status: True, message: m}]} | Failed: m
            status: {conditions: [{type: Reconciling, status: True, message: m}]} | InProgress: m
            status: {conditions: [{type: Stalled, status: False}]} | Current: Resource is current
            """)
    void customResources(String fields, String expected) {
        assertThat(judge("example.com/v1/Thing", fields)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Deployment | spec: {replicas: 2} | InProgress: Replicas: 0/2
            Deployment | status: {replicas: 1} | InProgress: Updated: 0/1
            Deployment | status: {replicas: 3, updatedReplicas: 1} | InProgress: Pending termination: 2
            Deployment | status: {replicas: 1, updatedReplicas: 1} | InProgress: Available: 0/1
            Deployment | status: {replicas: 1, updatedReplicas: 1, availableReplicas: 1} | InProgress: Ready: 0/1
            Deployment | spec: {replicas: 0, progressDeadlineSeconds: 9} | InProgress: ReplicaSet not Available
            Deployment | spec: {replicas: 0} | InProgress: Deployment not Available
            Deployment | spec: {replicas: 0, progressDeadlineSeconds: 9}, status: {conditions: [ \
                {type: Available, status: True}, {type: Progressing, status: True, reason: NewReplicaSetAvailable}]} \
                | Current: Deployment is available. Replicas: 0
            Deployment | status: {conditions: [{type: Progressing, reason: ProgressDeadlineExceeded}]} \
                | Failed: Progress deadline exceeded
            ReplicaSet | spec: {} | InProgress: Labelled: 0/1
            ReplicaSet | status: {conditions: [{type: ReplicaFailure, status: True}]} \
                | InProgress: Replica Failure condition. Check Pods
            ReplicaSet | spec: {replicas: 0} | Current: ReplicaSet is available. Replicas: 0
            DaemonSet | metadata: {generation: 1} | InProgress: DaemonSet status.observedGeneration not found
            DaemonSet | metadata: {generation: 1}, status: {observedGeneration: 1, desiredNumberScheduled: 2} \
                | InProgress: Current: 0/2
            DaemonSet | metadata: {generation: 1}, status: {observedGeneration: 1, desiredNumberScheduled: 0} \
                | Current: All replicas scheduled as expected. Replicas: 0
            StatefulSet | spec: {updateStrategy: {type: OnDelete}} \
                | Current: StatefulSet is using the ondelete update strategy
            StatefulSet | status: {replicas: 1, readyReplicas: 1} | InProgress: current: 0/1
            StatefulSet | spec: {replicas: 0}, status: {updateRevision: b} \
                | InProgress: Waiting for updated revision to match current
            StatefulSet | spec: {replicas: 3, updateStrategy: {rollingUpdate: {partition: 1}}}, \
                status: {replicas: 3, readyReplicas: 3, updatedReplicas: 1} | InProgress: updated: 1/2
            """)
    void workloads(String kind, String fields, String expected) {
        assertThat(judge("apps/v1/" + kind, fields)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            v1/Pod | status: {} | InProgress: Pod phase not available
            v1/Pod | status: {phase: Pending} | InProgress: Pod is in the Pending phase
            v1/Pod | status: {phase: Running} | InProgress: Pod is running but is not Ready
            v1/Pod | status: {phase: Running, conditions: [{type: Ready, status: True}]} | Current: Pod is Ready
            v1/Pod | status: {phase: Failed} | Current: Pod has completed, but not successfully
            v1/Service | spec: {type: LoadBalancer} | InProgress: ClusterIP not set. Service type: LoadBalancer
            v1/Service | spec: {type: LoadBalancer, clusterIP: x} | Current: Service is ready
            v1/PersistentVolumeClaim | status: {} | InProgress: PVC is not Bound. phase: unknown
            v1/PersistentVolumeClaim | status: {phase: Bound} | Current: PVC is Bound
            batch/v1/Job | status: {} | InProgress: Job not started
            batch/v1/Job | status: {startTime: t, active: 1} | Current: Job in progress. success:0, active: 1, failed: 0
            batch/v1/Job | status: {failed: 2, conditions: [{type: Failed, status: True}]} | Failed: Job Failed. failed: 2/1
            example.com/v1/Job | status: {} | Current: Resource is current
            """)
    void otherKinds(String type, String fields, String expected) {
        assertThat(judge(type, fields)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {type: Established, status: False, reason: Installing} | InProgress: Install in progress
            {type: Established, status: True} | Current: CRD is established
            {type: NamesAccepted, status: False, message: taken}, {type: Established, status: True} | Failed: taken
            """)
    void definitions(String conditions, String expected) {
        assertThat(judge(
                        "apiextensions.k8s.io/v1/CustomResourceDefinition",
                        "status: {conditions: [" + conditions + "]}"))
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({"06, InProgress: Pod has not been scheduled", "05, Failed: Pod could not be scheduled"})
    void aPodHasFifteenSecondsToBeScheduled(String second, String expected) {
        assertThat(judge(
                        "v1/Pod",
                        "metadata: {creationTimestamp: \"2030-01-01T00:00:" + second + "Z\"}, " + UNSCHEDULABLE))
                .isEqualTo(expected);
    }

    @Test
    void aCrashingPodHasFailed() {
        assertThat(judge("v1/Pod", CRASHING)).isEqualTo("Failed: Containers in CrashLoop state: a");
    }

    @ParameterizedTest
    @CsvSource({
        "StatefulSet, Failed: 1 pods have failed",
        "ReplicaSet, Failed: 1 pods have failed",
        "Deployment, InProgress: Replicas: 0/1"
    })
    void crashingPodsFailTheirDirectOwner(String kind, String expected) {
        RelatedObjects pods =
                (apiVersion, listed, selector) -> List.of(json("{" + CRASHING + "}"), json("{" + UNSCHEDULABLE + "}"));
        assertThat(verdict(KStatus.of(object("apps/v1/" + kind, ""), NOW, pods)))
                .isEqualTo(expected);
    }

    private static String judge(String type, String fields) {
        return verdict(KStatus.of(object(type, fields), NOW));
    }
}
