package dev.pintle.release;

import dev.pintle.chart.Explanation;
import dev.pintle.chart.HookEvent;
import dev.pintle.release.internal.api.ApiClient;
import dev.pintle.release.internal.apply.Recreator;
import dev.pintle.release.internal.diff.LineDiff;
import dev.pintle.release.internal.history.History;
import dev.pintle.release.internal.history.HookRecord;
import dev.pintle.release.internal.history.Operation;
import dev.pintle.release.internal.history.Revision;
import dev.pintle.release.internal.objects.ClusterReader;
import dev.pintle.release.internal.objects.KubeObject;
import dev.pintle.release.internal.objects.ManifestReader;
import dev.pintle.release.internal.objects.ObjectScopes;
import dev.pintle.release.internal.objects.RejectedObjects;
import dev.pintle.release.internal.plan.Plan;
import dev.pintle.release.internal.plan.RemovalPlanner;
import dev.pintle.release.internal.preflight.CheckedObject;
import dev.pintle.release.internal.preflight.FieldChange;
import dev.pintle.release.internal.preflight.PlanSecrets;
import dev.pintle.release.internal.preflight.PreflightReport;
import dev.pintle.release.internal.preflight.Problem;
import dev.pintle.release.internal.preflight.Verdict;
import dev.pintle.support.internal.json.JsonValue;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Turns a checked plan into the public {@link ReleasePlan}. */
final class PlanSteps {
    /** Finding a template's line costs a render. */
    private static final int MOST_LOCATED = 20;

    private final PreflightReport report;
    private final Plan plan;
    private final ClusterReader cluster;
    private final PlanSecrets secrets;
    private final boolean masksFields;
    private final List<ReleasePlan.Step> steps = new ArrayList<>();
    private int located;

    PlanSteps(PreflightReport report, ClusterReader cluster, boolean masksFields) {
        this.masksFields = masksFields;
        this.report = report;
        this.plan = report.plan();
        this.cluster = cluster;
        this.secrets = new PlanSecrets(cluster.secrets());
    }

    /** The repeated revision stays in place of a new one, if no object changes either. */
    ReleasePlan toPlan(Optional<Revision> repeated) {
        Optional<Revision> staying = repeated.filter(deployed -> report.changesNoObject());
        addObjects(report.crds());
        plan.newNamespace()
                .filter(namespace -> !namespace.existed())
                .ifPresent(namespace -> steps.add(new ReleasePlan.Create(idOf(namespace.target()), Optional.empty())));
        if (staying.isEmpty()) {
            addHooks(plan.operation().event(Operation.Stage.PRE_HOOKS));
        }
        addObjects(report.objects());
        addRemovals(plan.objects().removals());
        if (plan.owesPostInstallHooks()) {
            addHooks(HookEvent.POST_INSTALL);
        }
        if (staying.isEmpty()) {
            addHooks(plan.operation().event(Operation.Stage.POST_HOOKS));
        }
        History history = plan.transition().history();
        return new ReleasePlan(
                history.name(),
                cluster.namespace(),
                history.isEmpty() ? Optional.empty() : Optional.of(idOf(Revision.of(history.last()))),
                idOf(staying.orElse(plan.pending())),
                steps);
    }

    private void addHooks(HookEvent event) {
        ObjectScopes scopes = new ObjectScopes(
                Optional.of(cluster.discovery()),
                Stream.concat(report.crds().stream(), report.objects().stream())
                        .map(checked -> checked.target().body())
                        .toList());
        for (HookRecord hook : plan.hooksOf(event)) {
            for (JsonValue document : ManifestReader.documents(hook.manifest())) {
                ObjectId id = ObjectId.of(scopes.placed(document, cluster.namespace()));
                steps.add(report.rejectedHooks().stream()
                        .filter(rejected -> rejected.target().type().kind().equals(id.kind())
                                && rejected.target().name().equals(id.name()))
                        .findFirst()
                        .map(this::stepOf)
                        .orElse(new ReleasePlan.RunHook(id, event)));
            }
        }
    }

    /** Of an object that the manifest has twice, the later one counts, unless the earlier is rejected. */
    private void addObjects(List<CheckedObject> objects) {
        Map<Object, CheckedObject> distinct = new LinkedHashMap<>();
        for (CheckedObject checked : objects) {
            distinct.merge(
                    checked.target().name().isEmpty()
                            ? new Object()
                            : checked.target().key(),
                    checked,
                    (earlier, later) -> earlier.verdict() instanceof Verdict.Rejected ? earlier : later);
        }
        distinct.values().forEach(checked -> steps.add(stepOf(checked)));
    }

    private ReleasePlan.Step stepOf(CheckedObject checked) {
        ObjectId id = idOf(checked.target());
        List<ReleasePlan.FieldChange> fields = checked.fields().stream()
                .map(field ->
                        fieldOf(masksFields ? secrets.masked(checked.target().type(), field) : field, field))
                .toList();
        if (checked.verdict() instanceof Verdict.Rejected rejected) {
            return new ReleasePlan.Reject(id, fields, problemsOf(checked, rejected.problems()), remediesFor(rejected));
        } else if (checked.verdict() instanceof Verdict.Recreated recreated) {
            return new ReleasePlan.Recreate(
                    id,
                    fields,
                    problemsOf(checked, recreated.problems()),
                    Recreator.keepsPods(checked.change()) && !checked.restartsPods());
        }
        Optional<String> unchecked = checked.verdict() instanceof Verdict.Unchecked doubt
                ? Optional.of(cluster.secrets().mask(doubt.reason()))
                : Optional.empty();
        if (checked.isNew()) {
            return new ReleasePlan.Create(id, unchecked);
        }
        return fields.isEmpty() && !checked.change().live().equals(ApiClient.UNREADABLE)
                ? new ReleasePlan.Unchanged(id, unchecked)
                : new ReleasePlan.Change(id, fields, checked.restartsPods(), unchecked);
    }

    private static ReleasePlan.FieldChange fieldOf(FieldChange masked, FieldChange plain) {
        List<String> before = linesOf(masked.before());
        List<String> after = linesOf(masked.after());
        List<LineDiff.Edit> edits = before.size() < 2 && after.size() < 2
                ? List.of()
                : LineDiff.withLinesOf(
                        LineDiff.between(linesOf(plain.before()), linesOf(plain.after())), before, after);
        return new ReleasePlan.FieldChange(
                masked.path(),
                masked.before().value(),
                masked.after().value(),
                edits.stream().map(Diffs::line).toList());
    }

    private static List<String> linesOf(JsonValue value) {
        return value.text().lines().toList();
    }

    private List<ReleasePlan.Problem> problemsOf(CheckedObject checked, List<Problem> problems) {
        List<ReleasePlan.Problem> found = new ArrayList<>();
        for (Problem problem : problems) {
            Optional<Explanation> explanation = located++ < MOST_LOCATED
                    ? RejectedObjects.explain(
                            plan.pending().rendering(), checked.target().body(), problem.locator())
                    : Optional.empty();
            found.add(new ReleasePlan.Problem(
                    ReleasePlan.Problem.Kind.valueOf(problem.kind().name()),
                    problem.field(),
                    cluster.secrets().mask(problem.toString()),
                    explanation.map(Explanation::location),
                    explanation.flatMap(Explanation::valueLocation)));
        }
        return List.copyOf(found);
    }

    private static Set<Remedy> remediesFor(Verdict.Rejected rejected) {
        return rejected.isRecreatable()
                ? Set.of(Remedy.RECREATE_IMMUTABLE)
                : ReleaseException.remedyFor(rejected.failure()).map(Set::of).orElse(Set.of());
    }

    private void addRemovals(RemovalPlanner.Removals removals) {
        removals.deletions().forEach(candidate -> steps.add(deletionOf(candidate, Optional.empty())));
        removals.failures()
                .forEach((candidate, failure) -> steps.add(
                        deletionOf(candidate, Optional.of(cluster.secrets().mask(failure.getMessage())))));
        removals.kept()
                .forEach((object, reason) ->
                        steps.add(new ReleasePlan.Keep(idOf(object), KeepReason.valueOf(reason.name()))));
    }

    private static ReleasePlan.Delete deletionOf(RemovalPlanner.Candidate candidate, Optional<String> unchecked) {
        return new ReleasePlan.Delete(
                idOf(candidate.object()), candidate.cause() == RemovalPlanner.Cause.ORPHANED, unchecked);
    }

    private static ObjectId idOf(KubeObject object) {
        return ObjectId.of(object.body());
    }

    private static ReleasePlan.RevisionId idOf(Revision revision) {
        JsonValue chart = revision.record().at("chart", "metadata");
        return new ReleasePlan.RevisionId(revision.number(), chart.text("name"), chart.text("version"));
    }
}
