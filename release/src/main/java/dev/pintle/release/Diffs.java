package dev.pintle.release;

import static java.util.Objects.requireNonNull;

import dev.pintle.chart.Rendering;
import dev.pintle.chart.internal.masking.SecretValues;
import dev.pintle.release.OperationWiring.Call;
import dev.pintle.release.internal.api.ApiFailure;
import dev.pintle.release.internal.diff.Comparison;
import dev.pintle.release.internal.diff.Document;
import dev.pintle.release.internal.diff.Drift;
import dev.pintle.release.internal.diff.JsonDiff;
import dev.pintle.release.internal.diff.LineDiff;
import dev.pintle.release.internal.diff.ObjectPair;
import dev.pintle.release.internal.diff.rollout.PlanDiff;
import dev.pintle.release.internal.history.History;
import dev.pintle.release.internal.history.InterruptedRevision;
import dev.pintle.release.internal.history.ReleaseLister;
import dev.pintle.release.internal.history.Revision;
import dev.pintle.release.internal.history.RevisionStatus;
import dev.pintle.release.internal.lock.Heartbeat;
import dev.pintle.release.internal.objects.ObjectScopes;
import dev.pintle.release.internal.plan.ChartOptions;
import dev.pintle.release.internal.plan.Plan;
import dev.pintle.release.internal.plan.RolloutOptions;
import dev.pintle.release.internal.storage.StoredRevision;
import dev.pintle.support.internal.json.JsonValue;
import dev.pintle.support.internal.report.OperationFailure;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Compares releases, and changes nothing. It is thread-safe, and fails as {@link Releases} does.
 *
 * <p>Each method returns the objects that differ: the changed, the removed, the added and then the kept, each by namespace and name.
 */
public final class Diffs {
    /**
     * What it takes to tell the namespace of an object whose manifest names none.
     *
     * @param before the default namespace of the earlier side; empty for that of the {@link Releases}
     */
    private record Sides(boolean asksCluster, Optional<String> before, Optional<String> after) {
        static final Sides OFFLINE = new Sides(false, Optional.empty(), Optional.empty());
        static final Sides ON_CLUSTER = new Sides(true, Optional.empty(), Optional.empty());
    }

    private final Releases releases;
    private final DiffOptions options;
    private final Comparison comparison;

    Diffs(Releases releases, DiffOptions options) {
        this.releases = releases;
        this.options = options;
        this.comparison = options.comparison();
    }

    /**
     * From the latest revision, even a failed one, to what the upgrade would render. If that is what has failed, the
     * upgrade still has work to do, so the comparison is with the last good revision. With {@link DryRun#CLIENT} no
     * cluster is asked, and all is new, as it is if the request would install.
     */
    public List<Difference> upgrade(Upgrade request) {
        Upgrade preview = request.hideSecrets(false).hooks(false);
        return request.dryRun == DryRun.CLIENT
                ? compare(request.call(), Sides.OFFLINE, wiring -> offline(preview, wiring))
                : compare(request.call(), Sides.ON_CLUSTER, wiring -> planned(preview, wiring));
    }

    private List<ObjectPair> offline(Upgrade request, OperationWiring wiring) {
        ChartOptions.Assumptions assumptions = options.assumptions();
        Upgrade assuming = request.rendering(request.renderOptions.andThen(
                render -> assumptions.setKubeVersion(render.apiVersions(assumptions.apiVersions()))));
        Revision first = wiring.rollouts().install(wiring.optionsOf(assuming, assumptions), false);
        return match(List.of(), comparison.documents(requireNonNull(first.rendering())), wiring);
    }

    private List<ObjectPair> planned(Upgrade request, OperationWiring wiring) {
        Upgrade preview = request.dryRun(DryRun.SERVER).upgradeCrds(request.upgradesCrds || comparison.includesCrds());
        Function<DiffOptions, Plan> planner = given ->
                wiring.rollouts().planUpgrade(preview.upgradeOptions(wiring.optionsOf(preview, given.assumptions())));
        if (options.comparesLiveObjects) {
            try {
                return planDiff(wiring).ofLiveObjects(planner.apply(options.validate(true)));
            } catch (OperationFailure e) {
                if (options.validates || ApiFailure.meansUnreachable(e)) {
                    throw e;
                }
                wiring.events.warn("the manifests are compared in place of the live objects: " + e.getMessage());
            }
        }
        return planDiff(wiring).ofManifests(planner.apply(options), options.validates);
    }

    /** From the latest revision to the one that the rollback would restore. */
    public List<Difference> rollback(Rollback request) {
        RolloutOptions preview = request.dryRun(DryRun.SERVER).hooks(false).rolloutOptions(false, 0);
        return compare(request.call(), Sides.ON_CLUSTER, wiring -> {
            Plan plan = wiring.rollouts().planRollback(preview, request::revisionIn);
            return options.comparesLiveObjects
                    ? planDiff(wiring).ofLiveObjects(plan)
                    : planDiff(wiring).ofManifests(plan, true);
        });
    }

    /** From one revision to another, which may be of another release. */
    public List<Difference> between(Release before, Release after) {
        Sides sides = new Sides(true, Optional.of(before.namespace()), Optional.of(after.namespace()));
        return compare(Call.about(after.name()), sides, wiring -> {
            wiring.secrets.noteRecord(before.internal().record());
            wiring.secrets.noteRecord(after.internal().record());
            return match(comparison.documents(before.internal()), comparison.documents(after.internal()), wiring);
        });
    }

    /** From what one chart has rendered to what another has. No cluster is asked. */
    public List<Difference> between(Rendering before, Rendering after) {
        return compare(Call.GENERAL, Sides.OFFLINE, wiring -> {
            for (Rendering rendering : List.of(before, after)) {
                wiring.secrets.noteValues(rendering.computedValues());
                rendering.hooks().forEach(hook -> wiring.secrets.noteManifest(hook.text()));
            }
            return match(comparison.documents(before), comparison.documents(after), wiring);
        });
    }

    /**
     * From the deployed revision to its live objects, so that a deleted object is {@link Difference.Kind#REMOVED}. The fields
     * of the manifest count, and those that a person has added with a tool such as kubectl. Hooks do not. It takes the right
     * to patch the objects, for a dry run.
     */
    public List<Difference> drift(String name) {
        return drift(name, "");
    }

    /**
     * The {@linkplain #drift drift} of every release that is not uninstalled, by namespace and name. One that cannot be
     * checked is a result, not an exception.
     */
    public List<ReleaseDrift> driftInAllNamespaces() {
        return releases
                .run(
                        Call.GENERAL,
                        wiring -> new ReleaseLister(
                                        wiring.records,
                                        ListQuery.all().allNamespaces(true).internal())
                                .heads())
                .stream()
                .filter(latest -> RevisionStatus.of(latest) != RevisionStatus.UNINSTALLED)
                .sorted(Comparator.comparing(StoredRevision::namespace))
                .map(latest -> driftOrFailure(latest.namespace(), latest.release()))
                .toList();
    }

    private ReleaseDrift driftOrFailure(String namespace, String name) {
        try {
            List<Difference> found =
                    releases.in(namespace).diffs(options).drift(name, "release " + namespace + "/" + name + ": ");
            return new ReleaseDrift(namespace, name, found, Optional.empty());
        } catch (ReleaseException e) {
            return new ReleaseDrift(namespace, name, List.of(), Optional.of(e));
        }
    }

    private List<Difference> drift(String name, String warningPrefix) {
        return compare(Call.about(name), Sides.ON_CLUSTER, wiring -> {
            Consumer<String> warnings = warning -> wiring.events.warn(warningPrefix + warning);
            Revision release = deployed(name, wiring, warnings);
            return new Drift(wiring.cluster.api(), wiring.cluster.discovery(), wiring.cluster.ownership(name), warnings)
                    .from(release.manifest(), release.isServerSide());
        });
    }

    private static Revision deployed(String name, OperationWiring wiring, Consumer<String> warnings) {

        History history = wiring.records.history(name);
        StoredRevision last = history.last();
        // A run that was killed has not failed yet, but the upgrade would find that it has.
        StoredRevision base = (Heartbeat.of(last).isEmpty()
                        ? history
                        : history.with(wiring.records.changed(InterruptedRevision.of(Revision.of(last)))))
                .upgradeBase();
        // The revisions that failed after it may have left their own secrets in the live objects.
        history.revisions().stream()
                .filter(stored -> stored.revision() >= base.revision())
                .flatMap(stored -> wiring.records.readable(stored).stream())
                .forEach(revision -> wiring.secrets.noteRecord(revision.record()));
        if (base.revision() != last.revision()) {
            warnings.accept("revision " + last.revision() + " is " + last.status()
                    + ", so the comparison is with revision " + base.revision());
        }
        return Revision.of(base);
    }

    private PlanDiff planDiff(OperationWiring wiring) {
        return new PlanDiff(comparison, wiring.cluster, wiring.records);
    }

    private static List<ObjectPair> match(List<Document> before, List<Document> after, OperationWiring wiring) {
        return ObjectPair.match(before, after, wiring.cluster.namespace());
    }

    private List<Difference> compare(Call call, Sides sides, Function<OperationWiring, List<ObjectPair>> pairing) {
        return releases.run(call, wiring -> {
            List<ObjectPair> pairs = pairing.apply(wiring);
            for (ObjectPair pair : pairs) {
                wiring.secrets.noteObject(ObjectPair.bodyOf(pair.before()));
                wiring.secrets.noteObject(ObjectPair.bodyOf(pair.after()));
            }
            ObjectScopes scopes = new ObjectScopes(
                    Optional.of(wiring.cluster.discovery()).filter(cluster -> sides.asksCluster()),
                    pairs.stream().map(pair -> pair.latest().body()).toList());
            return comparison.shown(pairs).stream()
                    .sorted(Comparator.comparing(Diffs::kindOf)
                            .thenComparing(ObjectPair.byName(wiring.cluster.namespace())))
                    .map(pair -> difference(
                            idOf(
                                    pair,
                                    scopes,
                                    (pair.after() == null ? sides.before() : sides.after())
                                            .orElse(wiring.cluster.namespace())),
                            pair,
                            comparison.showsSecrets() ? new SecretValues() : wiring.secrets.all()))
                    .toList();
        });
    }

    /** A namespace that the manifest names stays, whatever the kind, since the pairs were matched by it. */
    private static ObjectId idOf(ObjectPair pair, ObjectScopes scopes, String defaultNamespace) {
        JsonValue body = pair.latest().body();
        JsonValue placed = body.text("metadata", "namespace").isEmpty() ? scopes.placed(body, defaultNamespace) : body;
        return new ObjectId(
                body.text("apiVersion"),
                body.text("kind"),
                placed.text("metadata", "namespace"),
                pair.latest().name());
    }

    private static Difference difference(ObjectId id, ObjectPair pair, SecretValues secrets) {
        return new Difference(
                id,
                kindOf(pair),
                pair.kept().isPresent()
                        ? List.of()
                        : pair.edits(secrets::mask).stream().map(Diffs::line).toList(),
                pair.fieldEdits().stream().map(edit -> field(edit, secrets)).toList(),
                pair.kept().map(reason -> KeepReason.valueOf(reason.name())));
    }

    private static Difference.Kind kindOf(ObjectPair pair) {
        if (pair.after() == null) {
            return pair.kept().isPresent() ? Difference.Kind.KEPT : Difference.Kind.REMOVED;
        }
        return pair.before() == null ? Difference.Kind.ADDED : Difference.Kind.CHANGED;
    }

    private static Difference.Field field(JsonDiff.Edit edit, SecretValues secrets) {
        return new Difference.Field(
                edit.path(),
                secrets.maskTree(edit.before().value()),
                secrets.maskTree(edit.after().value()));
    }

    static Difference.Line line(LineDiff.Edit edit) {
        Difference.Mark mark =
                switch (edit.side()) {
                    case BOTH -> Difference.Mark.KEPT;
                    case BEFORE -> Difference.Mark.REMOVED;
                    case AFTER -> Difference.Mark.ADDED;
                };
        return new Difference.Line(mark, edit.text());
    }
}
