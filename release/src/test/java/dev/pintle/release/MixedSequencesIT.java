package dev.pintle.release;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.pintle.chart.Values;
import dev.pintle.release.internal.lock.Heartbeat;
import dev.pintle.testbed.Program;
import dev.pintle.testbed.Programs;
import dev.pintle.testbed.Scratch;
import dev.pintle.testbed.cluster.Fault;
import dev.pintle.testbed.cluster.Proxy;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Helm and Pintle take random turns on one release, and some of their runs fail, are cancelled or are killed. {@code
 * -Dpintle.seed} picks other sequences, and {@code -Dpintle.scale} plays more of them.
 */
class MixedSequencesIT {
    private static final int STEPS = 30;

    private enum Action {
        INSTALL,
        UPGRADE,
        FAILED_UPGRADE,
        ROLLBACK,
        RECOVER,
        UNINSTALL
    }

    private enum Ending {
        LEFT_ALONE,
        CANCELLED,
        KILLED
    }

    /** A run that is stopped is stopped at the given request. */
    private record Step(
            boolean byHelm,
            Action action,
            Ending ending,
            int request,
            String values,
            boolean undoes,
            boolean cleansUp) {}

    @AutoClose
    private final Fixture fixture = new Fixture();

    @AutoClose
    private final Scratch folder = new Scratch();

    private final Path helm = Programs.locate("helm");
    private final ShiftingChart shifting = new ShiftingChart(fixture, folder);
    private final List<String> log = new ArrayList<>();

    /** What Helm has left in the cluster beside its manifest, which Pintle has no right to prune. */
    private final Set<String> helmsLeftovers = new HashSet<>();

    private boolean serverSide;

    static LongStream seeds() {
        long count = Math.max(2, Math.round(10 * Double.parseDouble(System.getProperty("pintle.scale", "1"))));
        long first = Long.getLong("pintle.seed", 1) * 1000;
        return LongStream.range(first, first + count);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void noClaimIsLostAndEachSuccessMatchesItsManifest(long seed) {
        Random random = new Random(seed);
        serverSide = seed % 2 == 0;
        for (int i = 0; i < STEPS; i++) {
            Step step = nextStep(random);
            log.add(fixture.statuses() + " " + step);
            if (step.byHelm()) {
                takeWithHelm(step);
            } else {
                takeWithPintle(step);
            }
        }
        takeWithPintle(new Step(false, Action.UPGRADE, Ending.LEFT_ALONE, 0, shifting.values(random), false, false));
    }

    private Step nextStep(Random random) {
        List<Action> weighted = List.of(
                Action.UPGRADE,
                Action.UPGRADE,
                Action.UPGRADE,
                Action.UPGRADE,
                Action.FAILED_UPGRADE,
                Action.FAILED_UPGRADE,
                Action.FAILED_UPGRADE,
                Action.ROLLBACK,
                Action.ROLLBACK,
                Action.INSTALL,
                Action.RECOVER,
                Action.UNINSTALL);
        Action action = weighted.get(random.nextInt(weighted.size()));
        boolean fails = action == Action.FAILED_UPGRADE || (action == Action.INSTALL && random.nextBoolean());
        int luck = random.nextInt(6);
        return new Step(
                action != Action.RECOVER && random.nextInt(3) == 0,
                action,
                luck == 0 ? Ending.CANCELLED : luck == 1 ? Ending.KILLED : Ending.LEFT_ALONE,
                4 + random.nextInt(30),
                shifting.values(random) + (fails ? shifting.failure(random) : ""),
                random.nextInt(3) == 0,
                random.nextInt(3) == 0);
    }

    private void takeWithPintle(Step step) {
        Set<String> claims = shifting.claimIds();
        Throwable failure = step.ending() == Ending.LEFT_ALONE ? runToTheEnd(step) : runUntilStopped(step);
        log.add("  " + (failure == null ? "ok" : failure.getMessage()));
        String story = String.join("\n", log);
        if (failure != null) {
            assertThat(failure).as(story).isInstanceOfAny(ReleaseException.class, CancellationException.class);
        }
        if (step.action() != Action.UNINSTALL) {
            assertThat(shifting.claimIds()).as(story).containsAll(claims);
        }
        if (step.action() == Action.UPGRADE && step.ending() == Ending.LEFT_ALONE) {
            assertThat(failure).as(story).isNull();
        }
        Set<String> live = shifting.liveFacts();
        helmsLeftovers.retainAll(live);
        if (failure == null && step.action() != Action.RECOVER && step.action() != Action.UNINSTALL) {
            Set<String> wanted = shifting.factsOf(fixture.releases.find("r").orElseThrow());
            assertThat(live).as(story).containsAll(wanted);
            live.removeAll(wanted);
            live.removeIf(fact -> fact.startsWith("PersistentVolumeClaim/"));
            assertThat(live).as(story).isSubsetOf(helmsLeftovers);
            assertThat(fixture.releases.diffs(DiffOptions.standard()).drift("r"))
                    .as(story)
                    .isEmpty();
        }
    }

    /** What Helm has left unfinished has no heartbeat, so an upgrade needs a recovery first. */
    private Throwable runToTheEnd(Step step) {
        Throwable failure = catchThrowable(() -> run(step, fixture.releases));
        if (step.action() == Action.UPGRADE
                && failure != null
                && failure.getMessage().contains("pintle recover")) {
            fixture.releases.recover("r");
            return catchThrowable(() -> run(step, fixture.releases));
        }
        return failure;
    }

    private Throwable runUntilStopped(Step step) {
        try (Proxy proxy = fixture.cluster.proxy()) {
            CompletableFuture<Throwable> end = new CompletableFuture<>();
            CompletableFuture<Void> killed = new CompletableFuture<>();
            Duration patience = step.ending() == Ending.KILLED ? Fixture.QUICK : Heartbeat.STANDARD_PATIENCE;
            // Closing its connections leaves it as helpless as a kill would.
            try (Releases victim = Fixture.open(proxy.kubeconfig(fixture.namespace), patience)) {
                Thread thread = new Thread(() -> end.complete(catchThrowable(() -> run(step, victim))));
                at(
                        step.request(),
                        proxy,
                        step.ending() == Ending.KILLED ? () -> killed.complete(null) : thread::interrupt);
                proxy.inject(request -> killed.isDone(), Integer.MAX_VALUE, Fault.DROPPED);
                thread.start();
                CompletableFuture.anyOf(end, killed).join();
                proxy.drain();
            }
            return end.join();
        }
    }

    private void run(Step step, Releases releases) {
        ApplyMethod method = serverSide ? ApplyMethod.SERVER_SIDE : ApplyMethod.CLIENT_SIDE;
        Values values = Fixture.values(step.values());
        switch (step.action()) {
            case INSTALL ->
                releases.install(Install.of("r", shifting.chart())
                        .values(values)
                        .applyMethod(method)
                        .replace(true)
                        .rollbackOnFailure(step.undoes()));
            case UPGRADE, FAILED_UPGRADE ->
                releases.upgrade(Upgrade.of("r", shifting.chart())
                        .values(values)
                        .applyMethod(method)
                        .installIfAbsent(true)
                        .maxHistory(0)
                        .rollbackOnFailure(step.undoes())
                        .cleanupOnFailure(step.cleansUp()));
            case ROLLBACK -> releases.rollback(Rollback.of("r").maxHistory(0).cleanupOnFailure(step.cleansUp()));
            case RECOVER -> releases.recover("r");
            case UNINSTALL -> releases.uninstall(Uninstall.of("r").keepHistory(step.cleansUp()));
        }
    }

    private void takeWithHelm(Step step) {
        int exit = runHelm(step);
        log.add("  exit " + exit);
        List<Status> statuses = fixture.statuses();
        Set<String> live = shifting.liveFacts();
        // After a failure, Pintle is to clean up. Only what Helm has declared finished is beyond its reach.
        if (statuses.isEmpty() || statuses.get(statuses.size() - 1) == Status.UNINSTALLED) {
            helmsLeftovers.addAll(live);
        } else if (statuses.get(statuses.size() - 1) == Status.DEPLOYED) {
            live.removeAll(shifting.factsOf(fixture.releases.find("r").orElseThrow()));
            helmsLeftovers.addAll(live);
        }
    }

    private int runHelm(Step step) {
        String chart = shifting.path() + " --set " + step.values() + " --server-side=" + serverSide;
        String command =
                switch (step.action()) {
                    case INSTALL -> "install r --replace " + chart;
                    case UPGRADE, FAILED_UPGRADE -> "upgrade --install r --history-max 0 " + chart;
                    case ROLLBACK -> "rollback r --history-max 0";
                    case UNINSTALL, RECOVER -> "uninstall r --keep-history=" + step.cleansUp();
                };
        try (Proxy proxy = fixture.cluster.proxy()) {
            ProcessBuilder builder = new ProcessBuilder(
                            List.of((helm + " " + command + " --timeout 20s").split(" ", -1)))
                    .redirectErrorStream(true)
                    .redirectOutput(folder.path().resolve("helm.log").toFile());
            builder.environment().clear();
            builder.environment()
                    .putAll(Program.Call.in(folder.path(), List.of())
                            .with(
                                    "KUBECONFIG",
                                    proxy.kubeconfig(fixture.namespace).toString())
                            .environment());
            Process process = builder.start();
            if (step.ending() != Ending.LEFT_ALONE) {
                at(step.request(), proxy, step.ending() == Ending.KILLED ? process::destroyForcibly : process::destroy);
            }
            int exit = process.onExit().join().exitValue();
            proxy.drain();
            return exit;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void at(int fatal, Proxy proxy, Runnable stop) {
        AtomicInteger count = new AtomicInteger();
        proxy.before(request -> count.incrementAndGet() == fatal, stop);
    }
}
