package dev.pintle.release.internal.preflight;

import dev.pintle.release.internal.api.ApiClient;
import dev.pintle.release.internal.api.ApiFailure;
import dev.pintle.release.internal.api.ResourceType;
import dev.pintle.release.internal.apply.DryRunWriter;
import dev.pintle.release.internal.apply.ObjectChange;
import dev.pintle.release.internal.apply.WriteMethod;
import dev.pintle.release.internal.objects.ClusterReader;
import dev.pintle.support.internal.json.JsonValue;
import dev.pintle.support.internal.report.OperationFailure;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Checks the write of one object by a dry run, against the cluster as it is now. Thread-safe. */
final class ObjectChecker {
    private static final int ATTEMPTS = 3;

    private final ClusterReader cluster;
    private final DryRunWriter writer;
    private final Recreation recreation;
    private final boolean recreates;
    private final Map<String, Boolean> aggregatedVersions = new ConcurrentHashMap<>();

    /** If asked, it chooses to recreate an object where that helps and is safe. */
    ObjectChecker(ClusterReader cluster, boolean recreates) {
        this.cluster = cluster;
        this.writer = new DryRunWriter(cluster.api());
        this.recreation = new Recreation(cluster.api(), writer);
        this.recreates = recreates;
    }

    /** If somebody writes to the object meanwhile, it is read and checked again, or that write would show as a change. */
    CheckedObject check(ObjectChange change, WriteMethod method) {
        CheckedObject checked = checkOnce(change, method);
        for (int attempt = 1; attempt < ATTEMPTS && hasMovedOn(checked); attempt++) {
            checked = checkOnce(change.withLive(cluster.live(change.target())), method);
        }
        return checked;
    }

    private static boolean hasMovedOn(CheckedObject checked) {
        return !checked.isNew()
                && checked.verdict() instanceof Verdict.Accepted
                && !checked.after()
                        .at("metadata", "resourceVersion")
                        .equals(checked.change().live().at("metadata", "resourceVersion"));
    }

    /** Compares with the live object of the change, however old that is. */
    CheckedObject checkOnce(ObjectChange change, WriteMethod method) {
        if (change.live().equals(ApiClient.UNREADABLE)) {
            return CheckedObject.unchecked(change, "the user may not read it", false);
        } else if (change.isLeaving()) {
            return CheckedObject.unchecked(change, "it is being deleted", false);
        } else if (DryRunWriter.isProvenIdle(change, method)) {
            return new CheckedObject(change, change.live(), new Verdict.Accepted(true));
        } else if (isAggregated(change.target().type())) {
            return CheckedObject.unchecked(
                    change, "an aggregated API server might carry out a dry run for real", false);
        }
        try {
            JsonValue after = writer.write(change, method);
            return new CheckedObject(
                    change,
                    after,
                    new Verdict.Accepted(change.existed() && DryRunWriter.isIdle(change, method, after)));
        } catch (OperationFailure e) {
            if (ApiFailure.meansUnreachable(e)) {
                throw e;
            }
            return refused(change, method, e);
        }
    }

    private CheckedObject refused(ObjectChange change, WriteMethod method, OperationFailure failure) {
        CheckedObject doubted = CheckedObject.unchecked(
                change, ApiFailure.behind(failure).map(Throwable::getMessage).orElse(""), true);
        List<Problem> problems = Refusals.problemsIn(failure, change.target().type(), doubted.fields());
        if (problems.isEmpty() || mayComeFromStandIn(change, method, problems)) {
            return doubted;
        } else if (problems.get(0).kind() == Problem.Kind.CONFLICT) {
            return inConflict(change, problems, failure);
        }
        boolean isRecreatable = change.existed()
                && problems.stream().anyMatch(problem -> problem.kind() == Problem.Kind.IMMUTABLE)
                && recreation.isSafe(change);
        return new CheckedObject(
                change,
                doubted.after(),
                isRecreatable && recreates
                        ? new Verdict.Recreated(problems)
                        : new Verdict.Rejected(problems, failure, isRecreatable));
    }

    /** A dry run that only stands in for the write may keep a field that the write removes, and so fail for a manifest that is valid. */
    private boolean mayComeFromStandIn(ObjectChange change, WriteMethod method, List<Problem> problems) {
        return DryRunWriter.needsStandIn(change, method)
                && problems.stream().allMatch(problem -> problem.kind() == Problem.Kind.INVALID)
                && recreation.canBeCreated(change);
    }

    /** The server stops at a conflict. An apply by force shows what would be overwritten, and what else is wrong. */
    private CheckedObject inConflict(ObjectChange change, List<Problem> conflicts, OperationFailure failure) {
        CheckedObject forced = checkOnce(change, new WriteMethod.ServerSide(true));
        List<Problem> problems = new ArrayList<>(conflicts);
        if (forced.verdict() instanceof Verdict.Rejected rejected) {
            problems.addAll(rejected.problems());
        }
        return new CheckedObject(change, forced.after(), new Verdict.Rejected(List.copyOf(problems), failure, false));
    }

    /** A user who may not read the APIService most likely has a definition, which is what most groups come from. */
    private boolean isAggregated(ResourceType type) {
        return !type.isBuiltIn()
                && aggregatedVersions.computeIfAbsent(
                        type.version() + "." + type.group(),
                        name -> cluster.api()
                                .findUnlessForbidden(ResourceType.root("apiregistration.k8s.io", "v1")
                                        .child("apiservices")
                                        .child(name))
                                .at("spec", "service")
                                .isPresent());
    }
}
