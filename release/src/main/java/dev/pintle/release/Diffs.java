package dev.pintle.release;

import dev.pintle.chart.Rendering;
import dev.pintle.release.internal.diff.Document;
import dev.pintle.release.internal.diff.Drift;
import dev.pintle.release.internal.diff.LineDiff;
import dev.pintle.release.internal.diff.ObjectPair;
import dev.pintle.release.internal.diff.SecretMask;
import dev.pintle.release.internal.history.DeployedRevisions;
import dev.pintle.release.internal.history.History;
import dev.pintle.release.internal.history.HookRecord;
import dev.pintle.release.internal.history.InterruptedRevision;
import dev.pintle.release.internal.history.ReleaseLister;
import dev.pintle.release.internal.history.Revision;
import dev.pintle.release.internal.history.RevisionStatus;
import dev.pintle.release.internal.lock.Heartbeat;
import dev.pintle.release.internal.plan.ChartOptions;
import dev.pintle.release.internal.plan.RollbackPlanner;
import dev.pintle.release.internal.storage.StoredRevision;
import dev.pintle.support.internal.json.JsonValue;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Compares releases, and changes nothing. It is thread-safe, and fails as {@link Releases} does.
 *
 * <p>Each method returns the objects that differ: the changed, the removed and then the added, each by namespace and name.
 */
public final class Diffs {
    private final Releases releases;
    private final DiffOptions options;

    Diffs(Releases releases, DiffOptions options) {
        this.releases = releases;
        this.options = options;
    }

    /**
     * From the latest revision, even a failed one, to what the upgrade would render. If that is what has failed, the
     * upgrade still has work to do, so the comparison is with the last good revision. With {@link DryRun#CLIENT} no
     * cluster is asked, and all is new, as it is if the request would install.
     */
    public List<Difference> upgrade(Upgrade request) {
        ChartOptions.Assumptions assumptions = options.assumptions();
        Upgrade preview = request.hideSecrets(false);
        return compare(wiring -> {
            if (request.dryRun == DryRun.CLIENT) {
                Upgrade offline = preview.rendering(request.renderOptions.andThen(
                        render -> assumptions.setKubeVersion(render.apiVersions(assumptions.apiVersions()))));
                return match(
                        List.of(), wiring.rollouts().install(wiring.optionsOf(offline, assumptions), false), wiring);
            }
            Revision next = wiring.rollouts()
                    .upgrade(request.upgradeOptions(wiring.optionsOf(preview.dryRun(DryRun.SERVER), assumptions)));
            return next.status() == RevisionStatus.PENDING_INSTALL
                    ? match(List.of(), next, wiring)
                    : sinceLatest(next, wiring);
        });
    }

    private List<ObjectPair> sinceLatest(Revision next, OperationWiring wiring) {
        History history = wiring.records.history(next.name());
        Revision latest = Revision.of(history.last());
        List<ObjectPair> pairs = match(documents(latest), next, wiring);
        if (latest.status() == RevisionStatus.DEPLOYED || !shown(pairs).isEmpty()) {
            return pairs;
        }
        Optional<StoredRevision> good = DeployedRevisions.of(history.without(latest.number()), wiring.records)
                .lastGood();
        List<ObjectPair> sinceGood =
                match(good.map(Revision::of).map(this::documents).orElse(List.of()), next, wiring);
        boolean differs = good.isPresent() && !shown(sinceGood).isEmpty();
        wiring.events.warn("revision " + latest.number() + " has the same manifest, but is " + latest.status()
                + (differs
                        ? ", so the comparison is with revision "
                                + good.orElseThrow().revision()
                        : ", so all is shown as new"));
        return differs ? sinceGood : match(List.of(), next, wiring);
    }

    /** From the latest revision to the one that the rollback would restore. */
    public List<Difference> rollback(Rollback request) {
        return compare(wiring -> {
            History history = wiring.records.history(request.name);
            Revision target = new RollbackPlanner(
                            wiring.cluster,
                            wiring.records,
                            wiring.events,
                            request.rolloutOptions(false, 0),
                            history,
                            request.revision)
                    .target();
            return match(documents(Revision.of(history.last())), target, wiring);
        });
    }

    /** From one revision to another, which may be of another release. */
    public List<Difference> between(Release before, Release after) {
        return compare(wiring -> match(documents(before.internal()), after.internal(), wiring));
    }

    /** From what one chart has rendered to what another has. No cluster is asked. */
    public List<Difference> between(Rendering before, Rendering after) {
        return compare(wiring -> ObjectPair.match(documents(before), documents(after), wiring.cluster.namespace()));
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
                .run(wiring -> new ReleaseLister(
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
        return compare(wiring -> {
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
        if (base.revision() != last.revision()) {
            warnings.accept("revision " + last.revision() + " is " + last.status()
                    + ", so the comparison is with revision " + base.revision());
        }
        return Revision.of(base);
    }

    private List<ObjectPair> match(List<Document> before, Revision after, OperationWiring wiring) {
        return ObjectPair.match(before, documents(after), wiring.cluster.namespace());
    }

    private List<Document> documents(Revision release) {
        List<Document> documents = new ArrayList<>(Document.allIn(release.manifest()));
        documents.addAll(documentsOfHooks(release.hooks()));
        return documents;
    }

    private List<Document> documents(Rendering rendering) {
        List<Document> documents = new ArrayList<>(Document.allIn(rendering.manifests()));
        documents.addAll(
                documentsOfHooks(rendering.hooks().stream().map(HookRecord::of).toList()));
        documents.addAll(Document.allIn(options.includesCrds ? rendering.crds() : List.of()));
        return documents;
    }

    private List<Document> documentsOfHooks(List<HookRecord> hooks) {
        return hooks.stream()
                .filter(hook -> options.includesHooks && (options.includesTests || !hook.isOnlyTest()))
                .flatMap(hook -> Document.allIn(hook.source(), hook.manifest()).stream())
                .toList();
    }

    private List<Difference> compare(Function<OperationWiring, List<ObjectPair>> pairing) {
        return releases.run(wiring -> shown(pairing.apply(wiring)).stream()
                .sorted(Comparator.comparing(Diffs::kindOf)
                        .thenComparing(ObjectPair.byName(wiring.cluster.namespace())))
                .map(Diffs::difference)
                .toList());
    }

    /** The pairs that differ, in the form that the options ask for. */
    private List<ObjectPair> shown(List<ObjectPair> pairs) {
        return pairs.stream()
                .filter(ObjectPair::differs)
                .map(pair -> options.normalises ? pair.normalised() : pair)
                .map(pair -> options.stripsCarriageReturns ? pair.withoutCarriageReturns() : pair)
                .map(pair -> options.showsSecrets ? pair : SecretMask.over(pair))
                .filter(ObjectPair::differs)
                .toList();
    }

    private static Difference difference(ObjectPair pair) {
        JsonValue body = pair.latest().body();
        ObjectId id = new ObjectId(
                body.text("apiVersion"),
                body.text("kind"),
                body.text("metadata", "namespace"),
                pair.latest().name());
        return new Difference(
                id,
                kindOf(pair),
                pair.edits().stream().map(Diffs::line).toList(),
                pair.fieldEdits().stream()
                        .map(edit -> new Difference.Field(
                                edit.path(), edit.before().value(), edit.after().value()))
                        .toList());
    }

    private static Difference.Kind kindOf(ObjectPair pair) {
        return pair.before() == null
                ? Difference.Kind.ADDED
                : pair.after() == null ? Difference.Kind.REMOVED : Difference.Kind.CHANGED;
    }

    private static Difference.Line line(LineDiff.Edit edit) {
        Difference.Mark mark =
                switch (edit.side()) {
                    case BOTH -> Difference.Mark.KEPT;
                    case BEFORE -> Difference.Mark.REMOVED;
                    case AFTER -> Difference.Mark.ADDED;
                };
        return new Difference.Line(mark, edit.text());
    }
}
