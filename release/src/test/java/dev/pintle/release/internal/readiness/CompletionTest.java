package dev.pintle.release.internal.readiness;

import static dev.pintle.release.internal.readiness.Samples.object;
import static dev.pintle.release.internal.readiness.Samples.verdict;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pintle.support.internal.json.JsonValue;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CompletionTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            status: {startTime: t, conditions: [{type: Failed, status: False}]} | InProgress: Job in progress
            status: {failed: 1, conditions: [{type: Failed, status: True}]} | Failed: Job Failed. failed: 1/1
            spec: {parallelism: 3}, status: {succeeded: 2, conditions: [{type: Complete, status: True}]} \
                | Current: Job Completed. succeeded: 2/3
            """)
    void jobs(String fields, String expected) {
        assertThat(verdict(JobCompletion.ofJob(object("batch/v1/Job", fields)))).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({
        "Running, InProgress: Pod in progress",
        "Succeeded, Current: pod t succeeded",
        "Failed, Failed: pod t failed"
    })
    void pods(String phase, String expected) {
        JsonValue pod = object("v1/Pod", "metadata: {name: t}, status: {phase: " + phase + "}");
        assertThat(verdict(JobCompletion.ofPod(pod))).isEqualTo(expected);
    }
}
