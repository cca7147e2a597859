package dev.pintle.release;

import static dev.pintle.release.FailureKindsIT.factsOf;
import static dev.pintle.release.FailureKindsIT.failureOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pintle.chart.Chart;
import dev.pintle.chart.PintleException.Kind;
import dev.pintle.testbed.cluster.Proxy;
import dev.pintle.testbed.loopback.Background;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Wherever a deadline strikes, the operation ends as a timeout and the next one can begin at once. */
class DeadlineIT {
    /** Long enough for an operation to reach the step that never ends. */
    private static final Duration ENOUGH = Duration.ofSeconds(3);

    @AutoClose
    private final Fixture fixture = new Fixture();

    private final Releases releases = fixture.releases;

    @Test
    void aHookThatNeverEndsIsCutOffAndRolledBack() {
        releases.install(fixture.install("a"));
        ReleaseException failure = failureOf(() -> releases.upgrade(fixture.upgrade("b")
                .values(Fixture.values("edition=b,fate=pending"))
                .rollbackOnFailure(true)
                .deadline(ENOUGH)));

        assertThat(factsOf(failure)).isEqualTo("TIMEOUT revision 2 [Pod/hook] rolled back");
        assertThat(failure).hasMessageEndingWith("context deadline exceeded: the deadline of 3s has passed");
        assertThat(Thread.currentThread().isInterrupted()).isFalse();
        fixture.assertSound("a", "after the rollback");
    }

    @Test
    void noDeadlineLeavesARevisionPending() {
        releases.install(fixture.install("a"));
        for (long millis = 0; millis < 700; millis = millis * 3 / 2 + 5) {
            Duration deadline = Duration.ofMillis(millis);
            Upgrade upgrade = fixture.upgrade("e" + millis)
                    .cleanupOnFailure(true)
                    .rollbackOnFailure(millis % 2 == 0)
                    .deadline(deadline);
            for (Runnable operation : List.<Runnable>of(
                    () -> releases.upgrade(upgrade),
                    () -> releases.rollback(Rollback.of("r").toLastGood().deadline(deadline)))) {
                try {
                    operation.run();
                } catch (ReleaseException e) {
                    assertThat(e.kind()).as(e.getMessage()).isEqualTo(Kind.TIMEOUT);
                }
                assertThat(fixture.statuses())
                        .as(deadline.toString())
                        .noneMatch(status -> status.internal().isUnfinished());
            }
        }
        releases.upgrade(fixture.upgrade("z"));
        fixture.assertSound("z", "at the end");
    }

    @Test
    void anInterruptDuringTheCleanupStillRecordsTheFailure() {
        try (LiveRelease release = new LiveRelease()) {
            release.releases.upgrade(LiveRelease.to(Fixture.chart(""), ""));
            Chart halfValid = Fixture.chart(
                    "{apiVersion: v1, kind: ConfigMap, metadata: {name: a}}\n---\n{apiVersion: v1, kind: Service, metadata: {name: b}}");
            Thread caller = Thread.currentThread();
            CompletableFuture<Boolean> ended = new CompletableFuture<>();
            release.proxy.before(request -> request.method().equals("DELETE"), () -> {
                caller.interrupt();
                ended.join();
            });

            assertThatThrownBy(() -> release.releases.upgrade(LiveRelease.to(halfValid, "")
                            .preflight(false)
                            .cleanupOnFailure(true)
                            .deadline(Duration.ofHours(1))))
                    .isInstanceOf(CancellationException.class);
            ended.complete(true);
            assertThat(Thread.interrupted()).isTrue();
            assertThat(release.statuses()).containsExactly(Status.DEPLOYED, Status.FAILED);
        }
    }

    @Test
    void theDefaultDeadlineEndsAReadThatGetsNoAnswer() {
        CompletableFuture<Boolean> ended = new CompletableFuture<>();
        try (Proxy proxy = fixture.cluster.proxy();
                Releases limited = Releases.builder(ClusterAccess.builder()
                                .kubeconfig(proxy.kubeconfig(fixture.namespace))
                                .build())
                        .deadline(Duration.ofMillis(300))
                        .build()) {
            proxy.before(request -> true, ended::join);
            assertThat(failureOf(() -> limited.find("r")))
                    .hasMessage("context deadline exceeded: the deadline of 0.3s has passed");
            ended.complete(true);
        }
    }

    @Test
    void attemptsThatAreEachShorterThanThePatienceStillTakeOver() {
        releases.install(fixture.install("a"));
        Releases killed = Fixture.open(fixture.cluster.kubeconfig(fixture.namespace), Duration.ofSeconds(2));
        assertThatThrownBy(
                        () -> killed.upgrade(fixture.upgrade("b").hooks(false).onEvent(event -> killed.close())))
                .isInstanceOf(ReleaseException.class);
        assertThat(fixture.statuses()).endsWith(Status.PENDING_UPGRADE);

        Background.await("the takeover", () -> {
            try {
                releases.upgrade(fixture.upgrade("c").hooks(false).deadline(Duration.ofSeconds(1)));
                return true;
            } catch (ReleaseException e) {
                assertThat(e.kind()).isEqualTo(Kind.TIMEOUT);
                return false;
            }
        });
        fixture.assertSound("c", "after the takeover");
    }
}
