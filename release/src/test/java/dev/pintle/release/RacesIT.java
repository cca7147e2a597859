package dev.pintle.release;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.pintle.testbed.cluster.Fault;
import dev.pintle.testbed.cluster.Proxy;
import dev.pintle.testbed.loopback.Background;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Operations that meet on one release. */
class RacesIT {
    @AutoClose
    private final Fixture fixture = new Fixture();

    /** An upgrade in a process of its own, which stays in its hook until the test lets that end. */
    static final class OtherProcess {
        private OtherProcess() {}

        public static void main(String[] kubeconfig) {
            try (Releases releases = Fixture.open(Path.of(kubeconfig[0]), Duration.ofSeconds(8))) {
                releases.upgrade(
                        Upgrade.of("r", Fixture.chart()).values(Fixture.values("edition=paused,fate=pending")));
            }
        }
    }

    @BeforeEach
    void install() {
        fixture.releases.install(fixture.install("a").hooks(false));
    }

    @Test
    void whileOneRunsTheOthersFailSayingWhichAndSinceWhen() {
        CompletableFuture<Release> upgrade =
                Background.call(() -> fixture.releases.upgrade(fixture.upgrade("b,fate=pending")));
        fixture.awaitHook();

        // Each waits for the next renewal, so they go at once.
        List<CompletableFuture<Throwable>> refusals = Stream.<Runnable>of(
                        () -> fixture.releases.upgrade(fixture.upgrade("c")),
                        () -> fixture.releases.rollback(Rollback.of("r").to(1)),
                        () -> fixture.releases.uninstall(Uninstall.of("r")),
                        () -> fixture.releases.recover("r"))
                .map(other -> Background.call(() -> catchThrowable(other::run)))
                .toList();

        for (CompletableFuture<Throwable> refusal : refusals) {
            assertThat(refusal.join())
                    .hasMessageMatching(
                            "another operation .* is in progress: the upgrade of revision 2 has held release \"r\" since 20.*");
        }
        fixture.endHook();
        upgrade.join();
        fixture.assertSound("b", "in the end");
    }

    @Test
    void racingOperationsNeverLeaveTwoDeployedRevisions() {
        for (int round = 0; round < 12; round++) {
            List<Runnable> racers = List.of(
                    () -> fixture.releases.upgrade(
                            fixture.upgrade("b").hooks(false).installIfAbsent(true)),
                    () -> fixture.releases.upgrade(
                            fixture.upgrade("c").hooks(false).installIfAbsent(true)),
                    () -> fixture.releases.rollback(Rollback.of("r").hooks(false)),
                    round % 3 == 0
                            ? () -> fixture.releases.uninstall(Uninstall.of("r").hooks(false))
                            : () -> fixture.releases.test(TestRun.of("r")));
            racers.stream()
                    .map(racer -> Background.call(() -> Optional.ofNullable(catchThrowable(racer::run))))
                    .toList()
                    .forEach(run ->
                            run.join().ifPresent(failure -> assertThat(failure).isInstanceOf(ReleaseException.class)));
            List<Status> statuses = fixture.statuses();
            assertThat(statuses)
                    .noneMatch(status -> status.internal().isUnfinished())
                    .filteredOn(Status.DEPLOYED::equals)
                    .hasSizeLessThan(2);
            if (statuses.isEmpty()) {
                assertThat(fixture.objects()).isEmpty();
            } else {
                fixture.assertSound(
                        String.valueOf(fixture.releases
                                .find("r")
                                .orElseThrow()
                                .values()
                                .toMap()
                                .get("edition")),
                        "round " + round);
            }
        }
    }

    @Test
    void aProcessThatIsResumedAfterATakeoverWritesNothing(@TempDir Path folder)
            throws IOException, InterruptedException {
        Process paused = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-cp",
                        System.getProperty("java.class.path"),
                        OtherProcess.class.getName(),
                        fixture.cluster.kubeconfig(fixture.namespace).toString())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("output").toFile())
                .start();
        try {
            fixture.awaitHook();
            signal("STOP", paused);
            assertThat(refusalOnceSilent(fixture.upgrade("c").timeout(Duration.ofMillis(300))))
                    .hasMessageContaining("of a run that was stopped is still running");
            fixture.endHook();
            fixture.releases.recover("r");
            fixture.releases.upgrade(fixture.upgrade("c").hooks(false));
            signal("CONT", paused);
            assertThat(paused.waitFor(1, TimeUnit.MINUTES)).isTrue();
        } finally {
            paused.destroyForcibly();
        }
        assertThat(Files.readString(folder.resolve("output"))).contains("another operation has taken over");
        fixture.assertSound("c", "in the end");
    }

    @Test
    void aHolderThatCannotRenewStopsWriting() {
        try (Proxy proxy = fixture.cluster.proxy();
                Releases holder = Fixture.open(proxy.kubeconfig(fixture.namespace), Fixture.QUICK)) {
            CompletableFuture<Throwable> upgrade =
                    Background.call(() -> catchThrowable(() -> holder.upgrade(fixture.upgrade("b,fate=pending"))));
            fixture.awaitHook();
            proxy.inject(
                    request -> request.method().matches("PUT|PATCH")
                            && request.path().contains("/secrets/"),
                    Integer.MAX_VALUE,
                    Fault.refusal(403, "Forbidden", "frozen"));
            assertThat(upgrade.join()).hasMessageContaining("could not be renewed in time");
        }
        assertThat(fixture.objects()).containsExactly("only-a", "shared=a");

        CompletableFuture<Release> next = Background.call(() -> fixture.releases.upgrade(fixture.upgrade("c")));
        Background.await(
                "the takeover",
                () -> fixture.cluster
                        .api()
                        .get(fixture.path("secrets"))
                        .toString()
                        .contains("takeover"));
        assertThat(fixture.objects()).as("while the old hook runs").containsExactly("only-a", "shared=a");
        fixture.endHook();
        next.join();
        fixture.assertSound("c", "in the end");
    }

    @Test
    void anUninstallWhoseRecordHasGoneLeavesANewInstallAlone() {
        fixture.releases.upgrade(fixture.upgrade("b,fate=pending").hooks(false));
        try (Releases slow = Fixture.open(fixture.cluster.kubeconfig(fixture.namespace), Fixture.QUICK)) {
            CompletableFuture<Throwable> uninstall =
                    Background.call(() -> catchThrowable(() -> slow.uninstall(Uninstall.of("r"))));
            fixture.awaitHook();
            List.of(1, 2)
                    .forEach(revision ->
                            fixture.cluster.api().delete(fixture.path("secrets/sh.helm.release.v1.r.v" + revision)));
            fixture.releases.install(fixture.install("b").hooks(false));
            assertThat(uninstall.join()).hasMessageContaining("taken over or removed");
        }
        fixture.assertSound("b", "in the end");
    }

    @Test
    void aRollbackThatWasInterruptedIsRepeatedToItsTarget() {
        fixture.releases.upgrade(fixture.upgrade("good,fate=pending").hooks(false));
        fixture.releases.upgrade(fixture.upgrade("bad").hooks(false));
        FutureTask<Release> outcome = new FutureTask<>(() -> fixture.releases.rollback(Rollback.of("r")));
        Thread rollback = new Thread(outcome);
        rollback.start();
        fixture.awaitHook();
        rollback.interrupt();
        assertThatThrownBy(outcome::get).hasCauseInstanceOf(CancellationException.class);
        fixture.releases.rollback(Rollback.of("r").hooks(false));
        fixture.assertSound("good", "in the end");
    }

    @Test
    void aTakeoverNeedsNoRightToGetRecords() {
        try (Proxy proxy = fixture.cluster.proxy();
                Proxy frozen = fixture.cluster.proxy();
                Releases limited = Fixture.open(proxy.kubeconfig(fixture.namespace), Fixture.QUICK)) {
            proxy.inject(
                    request -> request.method().equals("GET") && request.path().contains("/secrets/"),
                    Integer.MAX_VALUE,
                    Fault.refusal(403, "Forbidden", "no getting"));
            frozen.inject(
                    request -> request.method().matches("PUT|PATCH")
                            && request.path().contains("/secrets/"),
                    Integer.MAX_VALUE,
                    Fault.refusal(403, "Forbidden", "frozen"));
            try (Releases killed = Fixture.open(frozen.kubeconfig(fixture.namespace), Fixture.QUICK)) {
                assertThatThrownBy(() -> killed.upgrade(fixture.upgrade("b"))).hasMessageContaining("frozen");
            }
            assertThat(fixture.statuses()).endsWith(Status.PENDING_UPGRADE);
            limited.upgrade(fixture.upgrade("c"));
        }
        fixture.assertSound("c", "in the end");
    }

    /** A renewal that was on its way when its holder stopped still counts as a sign of life. */
    private ReleaseException refusalOnceSilent(Upgrade upgrade) {
        try (Releases taker = Fixture.open(fixture.cluster.kubeconfig(fixture.namespace), Fixture.QUICK)) {
            return Stream.generate(() -> catchThrowableOfType(ReleaseException.class, () -> taker.upgrade(upgrade)))
                    .limit(10)
                    .filter(refusal -> refusal.reason() != ReleaseException.Reason.IN_PROGRESS)
                    .findFirst()
                    .orElseThrow();
        }
    }

    private static void signal(String name, Process process) throws IOException, InterruptedException {
        assertThat(new ProcessBuilder("sh", "-c", "kill -" + name + " " + process.pid())
                        .start()
                        .waitFor())
                .isZero();
    }
}
