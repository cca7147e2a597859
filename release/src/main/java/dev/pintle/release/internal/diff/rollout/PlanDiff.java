package dev.pintle.release.internal.diff.rollout;

import dev.pintle.release.internal.api.ApiClient;
import dev.pintle.release.internal.apply.ObjectChange;
import dev.pintle.release.internal.diff.Comparison;
import dev.pintle.release.internal.diff.Document;
import dev.pintle.release.internal.diff.LiveStates;
import dev.pintle.release.internal.diff.ObjectPair;
import dev.pintle.release.internal.history.DeployedRevisions;
import dev.pintle.release.internal.history.History;
import dev.pintle.release.internal.history.Operation;
import dev.pintle.release.internal.history.Records;
import dev.pintle.release.internal.history.Revision;
import dev.pintle.release.internal.history.RevisionStatus;
import dev.pintle.release.internal.objects.ClusterReader;
import dev.pintle.release.internal.objects.KubeObject;
import dev.pintle.release.internal.plan.Plan;
import dev.pintle.release.internal.plan.RemovalPlanner;
import dev.pintle.release.internal.preflight.CheckedObject;
import dev.pintle.release.internal.preflight.Preflight;
import dev.pintle.release.internal.preflight.PreflightReport;
import dev.pintle.release.internal.preflight.RejectionText;
import dev.pintle.release.internal.preflight.Verdict;
import dev.pintle.release.internal.storage.StoredRevision;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Pairs the objects before and after a planned rollout, and the definitions of {@code crds/} if those are compared. */
public record PlanDiff(Comparison comparison, ClusterReader cluster, Records records) {
    /**
     * From the manifest of the latest revision to that of the planned one.
     *
     * @param hasObjects whether the plan has looked at the cluster's objects
     */
    public List<ObjectPair> ofManifests(Plan plan, boolean hasObjects) {
        List<Document> after = comparison.documents(plan.pending());
        List<ObjectPair> pairs = plan.operation() == Operation.UPGRADE
                ? sinceLatest(plan.transition().history(), after)
                : match(latest(plan).map(comparison::documents).orElse(List.of()), after);
        RemovalPlanner.Removals removals =
                hasObjects ? plan.objects().removals() : PlannedRemovals.judge(pairs, cluster, plan.options());
        List<ObjectPair> all = new ArrayList<>(PlannedRemovals.over(pairs, removals, cluster.namespace()));
        if (comparison.includesCrds()) {
            all.addAll(pairsOf(check(plan.withChanges(List.of())).crds()));
        }
        return all;
    }

    /** From the live objects to what the server's dry runs make of them. Hooks come and go, so their manifests are compared. */
    public List<ObjectPair> ofLiveObjects(Plan plan) {
        PreflightReport report = check(plan);
        Optional<Revision> latest = latest(plan);
        List<ObjectPair> pairs = new ArrayList<>(pairsOf(report.objects()));
        pairs.addAll(manifestsOfUnreadable(plan));
        pairs.addAll(PlannedRemovals.over(List.of(), plan.objects().removals(), cluster.namespace()));
        pairs.addAll(match(
                comparison.documentsOfHooks(latest.map(Revision::hooks).orElse(List.of())),
                comparison.documentsOfHooks(plan.pending().hooks())));
        pairs.addAll(pairsOf(comparison.includesCrds() ? report.crds() : List.of()));
        boolean mustRunAnyway = plan.operation() != Operation.ROLLBACK
                && latest.filter(revision -> revision.status() == RevisionStatus.DEPLOYED)
                        .isEmpty();
        return mustRunAnyway && comparison.shown(pairs).isEmpty() ? ofManifests(plan, true) : pairs;
    }

    /** If the latest revision has failed with this very manifest, the upgrade still has work to do, and must show some. */
    private List<ObjectPair> sinceLatest(History history, List<Document> after) {
        Revision latest = Revision.of(history.last());
        List<ObjectPair> pairs = match(comparison.documents(latest), after);
        if (latest.status() == RevisionStatus.DEPLOYED
                || !comparison.shown(pairs).isEmpty()) {
            return pairs;
        }
        Optional<StoredRevision> good =
                DeployedRevisions.of(history.without(latest.number()), records).lastGood();
        List<ObjectPair> sinceGood =
                match(good.map(Revision::of).map(comparison::documents).orElse(List.of()), after);
        boolean differs = good.isPresent() && !comparison.shown(sinceGood).isEmpty();
        warn("revision " + latest.number() + " has the same manifest, but is " + latest.status()
                + (differs
                        ? ", so the comparison is with revision "
                                + good.orElseThrow().revision()
                        : ", so all is shown as new"));
        return differs ? sinceGood : match(List.of(), after);
    }

    /** A rejection is only a warning, since helmfile does not pass a diff the flags that get the upgrade past it. */
    private PreflightReport check(Plan plan) {
        PreflightReport report = new Preflight(cluster).check(plan);
        new RejectionText(report).lines().forEach(rejection -> warn("the server would reject " + rejection));
        long refused = Stream.concat(report.crds().stream(), report.objects().stream())
                .filter(checked -> checked.verdict() instanceof Verdict.Unchecked unchecked && unchecked.wasRefused())
                .count();
        if (refused > 0) {
            warn("the server refused " + refused
                    + " of the dry runs, so those changes are worked out from the manifests");
        }
        return report;
    }

    /** Of an object that comes twice, the later one is written last. */
    private static List<ObjectPair> pairsOf(List<CheckedObject> objects) {
        Map<Object, CheckedObject> distinct = new LinkedHashMap<>();
        objects.forEach(checked -> distinct.put(
                checked.target().name().isEmpty()
                        ? new Object()
                        : checked.target().key(),
                checked));
        return distinct.values().stream()
                .flatMap(checked -> pairOf(checked).stream())
                .toList();
    }

    private static Optional<ObjectPair> pairOf(CheckedObject checked) {
        if (checked.isNew()) {
            return Optional.of(new ObjectPair(null, Document.of(checked.target().body())));
        }
        return checked.fields().isEmpty()
                ? Optional.empty()
                : LiveStates.pair(checked.change().live(), checked.after(), checked.target());
    }

    private List<ObjectPair> manifestsOfUnreadable(Plan plan) {
        Set<KubeObject.Key> unreadable = KubeObject.keysOf(plan.objects().changes().stream()
                .filter(change -> change.live().equals(ApiClient.UNREADABLE))
                .map(ObjectChange::target)
                .toList());
        if (unreadable.isEmpty()) {
            return List.of();
        }
        warn("the user may not read " + unreadable.size() + " of the objects, so their manifests are compared");
        return match(
                        Document.allIn(latest(plan).map(Revision::manifest).orElse("")),
                        Document.allIn(plan.pending().manifest()))
                .stream()
                .filter(pair ->
                        pair.latest().keyAmong(unreadable, cluster.namespace()).isPresent())
                .toList();
    }

    /** An install starts from nothing, whatever records its name has. */
    private static Optional<Revision> latest(Plan plan) {
        return plan.operation() == Operation.INSTALL
                ? Optional.empty()
                : Optional.of(Revision.of(plan.transition().history().last()));
    }

    private List<ObjectPair> match(List<Document> before, List<Document> after) {
        return ObjectPair.match(before, after, cluster.namespace());
    }

    private void warn(String message) {
        cluster.warnings().accept(message);
    }
}
