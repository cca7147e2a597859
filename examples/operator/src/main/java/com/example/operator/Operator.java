package com.example.operator;

import dev.pintle.chart.Event;
import dev.pintle.library.Pintle;
import dev.pintle.release.ReleaseEvent;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;

/**
 * Keeps a release for each line of {@code tenants.properties}, in the cluster of the current kubeconfig. It makes a pass
 * every ten seconds or, with {@code --once}, a single one.
 */
public final class Operator {
    private Operator() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        ExecutorService threads = Executors.newFixedThreadPool(8);
        try (Pintle pintle = Pintle.builder().onEvent(Operator::log).build()) {
            Reconciler reconciler = new Reconciler(pintle.releases(), pintle.charts().loadResource("charts/site"));
            pass(reconciler, threads);
            while (!List.of(args).contains("--once")) {
                TimeUnit.SECONDS.sleep(10);
                pass(reconciler, threads);
            }
        } finally {
            threads.shutdownNow();
        }
    }

    private static void pass(Reconciler reconciler, ExecutorService threads) throws IOException {
        Tenant.readAll(Path.of("tenants.properties")).stream()
                .map(tenant -> CompletableFuture.runAsync(
                        () -> System.out.println(tenant.namespace() + ": " + reconciler.reconcile(tenant)), threads))
                .toList()
                .forEach(CompletableFuture::join);
    }

    /** One listener serves all tenants, since each event names its release. */
    private static void log(Event event) {
        if (event instanceof ReleaseEvent.Progressed step) {
            log(step, Reconciler.name(step.object()) + " " + step.state());
        } else if (event instanceof ReleaseEvent.Warned warning) {
            log(warning, warning.message());
        }
    }

    private static void log(ReleaseEvent event, String text) {
        System.err.println("[" + event.namespace() + "/" + event.release() + "] " + text);
    }
}
