package dev.pintle.release;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintle.release.internal.lock.Heartbeat;
import dev.pintle.testbed.cluster.Fault;
import dev.pintle.testbed.cluster.Proxy;
import dev.pintle.testbed.loopback.Background;
import dev.pintle.testbed.loopback.LoopbackServer;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What stands between a user and the API server: a gateway such as Teleport, or a NAT or a VPN that forgets connections. */
@Timeout(300)
class GatewaysIT {
    private static final String PENDING_POD = """
            apiVersion: v1
            kind: Pod
            metadata: {name: hook, annotations: {testbed/fate: pending}}
            spec: {containers: [{name: c, image: c}]}
            """;

    @AutoClose
    private final Fixture fixture = new Fixture();

    @AutoClose
    private final Proxy proxy = fixture.cluster.proxy();

    @AutoClose
    private final LoopbackServer relay = LoopbackServer.plain();

    /** The relay has forgotten each connection that began at a lower count. */
    private final AtomicInteger forgettings = new AtomicInteger();

    @ParameterizedTest
    @ValueSource(ints = {400, 403, 406})
    void aGatewayThatRefusesMetadataOnlyListsIsAskedForWholeObjects(int status) {
        proxy.inject(
                request -> request.accept().contains("PartialObjectMetadataList"),
                Integer.MAX_VALUE,
                Fault.refusal(status, "BadRequest", "unexpected type received"));
        try (Releases releases = Fixture.open(proxy.kubeconfig(fixture.namespace), Heartbeat.STANDARD_PATIENCE)) {
            releases.install(fixture.install("a"));
            releases.upgrade(fixture.upgrade("b"));
            assertThat(releases.list(ListQuery.all()).releases()).hasSize(1);
            assertThat(releases.history("r", 9)).hasSize(2);
        }
        assertThat(proxy.exchanges()).anyMatch(exchange -> exchange.status() == status);
        fixture.assertSound("b", "behind the gateway");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aHeartbeatSendsTheWholeRecordOnlyIfItMayNotPatch(boolean mayPatch) throws Exception {
        Predicate<Proxy.Request> patch =
                request -> request.method().equals("PATCH") && request.path().contains("/secrets/");
        try (Proxy gateway = fixture.cluster.proxy();
                Releases releases = Fixture.open(gateway.kubeconfig(fixture.namespace), Duration.ofSeconds(4))) {
            gateway.inject(patch, mayPatch ? 0 : Integer.MAX_VALUE, Fault.refusal(403, "Forbidden", "no patching"));
            Background.Task<Release> install = Background.start(() ->
                    releases.install(Install.of("r", fixture.chart).values(Fixture.values("edition=a,fate=pending"))));
            Background.await(
                    "eight heartbeats",
                    () -> gateway.exchanges().stream()
                                    .map(Proxy.Exchange::request)
                                    .filter(patch)
                                    .count()
                            >= 8);
            assertThat(gateway.exchanges().stream()
                                    .filter(exchange ->
                                            exchange.request().method().equals("PUT"))
                                    .count()
                            < 4)
                    .isEqualTo(mayPatch);
            fixture.endHook();
            assertThat(install.result().status()).isEqualTo(Status.DEPLOYED);
        }
    }

    @Test
    void aHeartbeatMovesToANewConnection() throws Exception {
        try (Releases releases = behindTheRelay()) {
            Background.Task<Release> install = Background.start(() ->
                    releases.install(Install.of("r", fixture.chart).values(Fixture.values("edition=a,fate=pending"))));
            awaitWatch();
            forgettings.incrementAndGet();
            Set<String> heartbeats = new HashSet<>();
            Background.await("the heartbeat to go on", () -> {
                heartbeats.add(fixture.cluster
                        .api()
                        .get(fixture.path("secrets"))
                        .at("/items/0/metadata/annotations")
                        .toString());
                return heartbeats.size() > 3 || install.outcome().isDone();
            });
            fixture.endHook();
            assertThat(install.result().status()).isEqualTo(Status.DEPLOYED);
        }
        fixture.assertSound("a", "after the relay forgot");
    }

    @Test
    void aWatchMovesToANewConnection() throws Exception {
        try (Releases releases = behindTheRelay()) {
            Background.Task<Release> install = Background.start(() ->
                    releases.install(Install.of("r", Fixture.chart(PENDING_POD)).waitStrategy(WaitStrategy.WATCHER)));
            awaitWatch();
            forgettings.incrementAndGet();
            fixture.endHook();
            assertThat(install.result().status()).isEqualTo(Status.DEPLOYED);
        }
        assertThat(fixture.statuses()).containsExactly(Status.DEPLOYED);
    }

    private Releases behindTheRelay() {
        relay.serveWith(socket -> {
            int began = forgettings.get();
            LoopbackServer.relay(socket, proxy.server().getPort(), () -> forgettings.get() == began);
        });
        return Releases.builder(ClusterAccess.builder()
                        .kubeconfig(proxy.kubeconfig(fixture.namespace))
                        .apiServer("https://" + relay.address())
                        .build())
                .build();
    }

    private void awaitWatch() {
        Background.await(
                "the watch",
                () -> proxy.exchanges().stream()
                        .anyMatch(exchange -> exchange.request().isWatch()));
    }
}
