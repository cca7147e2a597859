package com.example.operator;

import dev.pintle.chart.Chart;
import dev.pintle.chart.PintleException;
import dev.pintle.chart.Values;
import dev.pintle.release.ObjectId;
import dev.pintle.release.Release;
import dev.pintle.release.ReleaseEvent;
import dev.pintle.release.ReleaseException;
import dev.pintle.release.ReleasePlan;
import dev.pintle.release.Releases;
import dev.pintle.release.Upgrade;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;

/** Brings one tenant's release to what the tenant should have. All threads share one. */
record Reconciler(Releases allReleases, Chart chart) {
    /** Returns the tenant's status, which a real operator would write to its custom resource. */
    String reconcile(Tenant tenant) {
        Releases releases = allReleases.in(tenant.namespace());
        Upgrade request = Upgrade.of("site", chart)
                .values(Values.builder().record(tenant.settings()).build())
                .installIfAbsent(true)
                .createNamespace(true)
                .skipUnchanged(true)
                // What somebody has edited by hand is put back.
                .forceConflicts(true)
                .rollbackOnFailure(true)
                .deadline(Duration.ofMinutes(3));
        try {
            ReleasePlan plan = releases.plan(request);
            if (plan.isRejected()) {
                return "refused: " + problemsOf(plan);
            }
            AtomicBoolean isSkipped = new AtomicBoolean();
            Release release = releases.upgrade(
                    request.onEvent(event -> isSkipped.compareAndSet(false, event instanceof ReleaseEvent.Skipped)));
            return (isSkipped.get() ? "unchanged at revision " : "deployed revision ") + release.revision();
        } catch (PintleException e) {
            return describe(e);
        }
    }

    private static List<String> problemsOf(ReleasePlan plan) {
        return plan.steps(ReleasePlan.Reject.class).stream()
                .flatMap(step -> step.problems().stream().map(problem -> name(step.object()) + " " + problem.message()))
                .toList();
    }

    private static String describe(PintleException failure) {
        String outlook =
                switch (failure.kind()) {
                    case TIMEOUT, CONFLICT, UNAVAILABLE -> "may pass";
                    default -> "needs a person";
                };
        String status = "failed (" + failure.kind() + ", " + outlook + ")";
        if (failure instanceof ReleaseException ofRelease) {
            status += " at " + ofRelease.objects().stream().map(Reconciler::name).toList()
                    + (ofRelease.rolledBack() ? ", and rolled back" : "");
        }
        return status + ": " + failure.getMessage();
    }

    static String name(ObjectId object) {
        return object.kind() + "/" + object.name();
    }
}
