package dev.pintle.release;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.pintle.testbed.cluster.Cluster;
import dev.pintle.testbed.cluster.Fault;
import dev.pintle.testbed.cluster.Proxy;
import dev.pintle.testbed.loopback.Background;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each operation is cut off at every request in turn, before and after the server commits it, and is then run again. */
class CutOffIT {
    /** Much of a run is waiting for a heartbeat to stand still. */
    private static final int AT_ONCE = 4;

    /** Here, and not on a run's thread, so that the tests skip without the cluster's programs. */
    private final Cluster cluster = Cluster.shared();

    /** The edition is what is to be deployed in the end, or empty for nothing. */
    private record Script(
            Consumer<Fixture> prepare,
            BiConsumer<Fixture, Releases> run,
            Predicate<List<Status>> hasCompleted,
            String edition) {}

    private static Script script(String operation) {
        Consumer<Fixture> twoRevisions = fixture -> {
            fixture.releases.install(fixture.install("a").hooks(false).applyMethod(ApplyMethod.CLIENT_SIDE));
            fixture.releases.upgrade(fixture.upgrade("b").hooks(false));
        };
        Predicate<List<Status>> hasThird = statuses -> statuses.size() == 3 && statuses.get(2) == Status.DEPLOYED;
        return switch (operation) {
            case "install" ->
                new Script(
                        fixture -> {},
                        (fixture, releases) -> releases.install(fixture.install("a")),
                        statuses -> statuses.contains(Status.DEPLOYED),
                        "a");
            case "upgrade" ->
                new Script(twoRevisions, (fixture, releases) -> releases.upgrade(fixture.upgrade("c")), hasThird, "c");
            case "rollback" ->
                new Script(twoRevisions, (fixture, releases) -> releases.rollback(Rollback.of("r")), hasThird, "a");
            default ->
                new Script(
                        twoRevisions, (fixture, releases) -> releases.uninstall(Uninstall.of("r")), List::isEmpty, "");
        };
    }

    @ParameterizedTest
    @CsvSource({
        "install, false",
        "install, true",
        "upgrade, false",
        "upgrade, true",
        "rollback, false",
        "rollback, true",
        "uninstall, false",
        "uninstall, true"
    })
    void runningItAgainEndsWell(String operation, boolean isCommitted) {
        Fault fault = isCommitted ? Fault.LOST_REPLY : Fault.DROPPED;
        int cuts = 0;
        for (int tried = 0; cuts == tried; tried += AT_ONCE) {
            cuts += IntStream.rangeClosed(tried + 1, tried + AT_ONCE)
                    .mapToObj(request -> Background.call(() -> isCutOff(script(operation), request, fault)))
                    .toList()
                    .stream()
                    .mapToInt(run -> run.join() ? 1 : 0)
                    .sum();
        }
        assertThat(cuts).as("the requests of one run").isGreaterThan(10);
    }

    private boolean isCutOff(Script script, int fatal, Fault fault) {
        try (Fixture fixture = new Fixture();
                Proxy proxy = cluster.proxy()) {
            script.prepare().accept(fixture);
            CompletableFuture<String> cut = new CompletableFuture<>();
            AtomicInteger count = new AtomicInteger();
            proxy.inject(request -> cut.isDone(), Integer.MAX_VALUE, Fault.DROPPED);
            proxy.inject(
                    request -> count.incrementAndGet() == fatal && cut.complete(request.method() + " " + request.uri()),
                    1,
                    fault);
            CompletableFuture<Throwable> run;
            // Closing its connections leaves it as helpless as a kill would.
            try (Releases victim = Fixture.open(proxy.kubeconfig(fixture.namespace), Fixture.QUICK)) {
                run = Background.call(() -> requireNonNullElse(
                        catchThrowable(() -> script.run().accept(fixture, victim)), new Error("completed")));
                CompletableFuture.anyOf(cut, run).join();
                proxy.drain();
            }
            run.join();
            String when = "after " + fault.body() + " request " + fatal + ", " + cut.getNow("");
            if (!script.hasCompleted().test(fixture.statuses())) {
                assertThat(cut).as("%s: %s", when, run.join()).isDone();
                assertThatCode(() -> script.run().accept(fixture, fixture.releases))
                        .as(when)
                        .doesNotThrowAnyException();
            }
            if (script.edition().isEmpty()) {
                assertThat(fixture.objects()).as(when).isEmpty();
                assertThat(fixture.statuses()).as(when).isEmpty();
            } else {
                fixture.assertSound(script.edition(), when);
            }
            return cut.isDone();
        }
    }
}
