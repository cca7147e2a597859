package dev.pintle.release.internal.lifecycle;

import dev.pintle.release.internal.api.ApiClient;
import dev.pintle.release.internal.apply.Remover;
import dev.pintle.release.internal.apply.StatefulSetClaims;
import dev.pintle.release.internal.objects.KubeObject;
import dev.pintle.release.internal.objects.ObjectFailure;
import dev.pintle.release.internal.plan.RemovalPlanner;
import dev.pintle.release.internal.report.Events;
import dev.pintle.support.internal.report.OperationFailure;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;

/** Deletes the objects that a {@link RemovalPlanner} has chosen, and tells of those that stay. No other code deletes any, hooks aside. */
public record Pruner(ApiClient api, Remover remover, Events events) {
    /** The objects that were deleted, and a failure for each that could not be. */
    record Result(List<KubeObject> deleted, List<OperationFailure> failures) {}

    Result prune(RemovalPlanner.Removals removals, String propagation) {
        removals.kept().forEach(events::kept);
        List<OperationFailure> failures = new ArrayList<>();
        BiConsumer<RemovalPlanner.Candidate, OperationFailure> report = (candidate, failure) -> {
            if (candidate.cause() == RemovalPlanner.Cause.ORPHANED) {
                events.warn("an object of a failed revision stays: " + failure.getMessage());
            } else {
                failures.add(failure);
            }
        };
        removals.failures().forEach(report);
        List<KubeObject> ready = new ArrayList<>();
        for (RemovalPlanner.Candidate candidate : removals.deletions()) {
            try {
                keepClaimsOf(candidate);
                ready.add(candidate.object());
            } catch (OperationFailure e) {
                report.accept(
                        candidate,
                        new ObjectFailure(
                                candidate.object(),
                                e.during("cannot delete " + candidate.object() + " and keep its claims")));
            }
        }
        Remover.Result removed = remover.delete(ready, propagation);
        for (RemovalPlanner.Candidate candidate : removals.deletions()) {
            Optional.ofNullable(removed.failures().get(candidate.object().key()))
                    .ifPresent(failure -> report.accept(candidate, failure));
        }
        return new Result(removed.deleted(), failures);
    }

    private void keepClaimsOf(RemovalPlanner.Candidate candidate) {
        if (!candidate.cause().mayDeleteData()) {
            StatefulSetClaims.detachFrom(candidate.object(), api)
                    .forEach(claim -> events.kept(claim, Events.Keep.HOLDS_DATA));
        }
    }
}
