package dev.pintle.release;

import dev.pintle.release.internal.diff.Document;
import dev.pintle.release.internal.diff.Drift;
import dev.pintle.release.internal.diff.LineDiff;
import dev.pintle.release.internal.diff.ObjectPair;
import dev.pintle.release.internal.diff.SecretMask;
import dev.pintle.release.internal.history.DeployedRevisions;
import dev.pintle.release.internal.history.History;
import dev.pintle.release.internal.history.HookRecord;
import dev.pintle.release.internal.history.InterruptedRevision;
import dev.pintle.release.internal.history.Revision;
import dev.pintle.release.internal.history.RevisionStatus;
import dev.pintle.release.internal.lock.Heartbeat;
import dev.pintle.release.internal.objects.Ownership;
import dev.pintle.release.internal.plan.ChartOptions;
import dev.pintle.release.internal.plan.RollbackPlanner;
import dev.pintle.release.internal.storage.StoredRevision;
import dev.pintle.support.internal.json.JsonValue;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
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

    /**
     * From the deployed revision to its live objects, so that a deleted object is {@link Difference.Kind#REMOVED}. Only
     * the fields of the manifest count, and hooks do not. It takes the right to patch the objects, for a dry run.
     */
    public List<Difference> drift(String name) {
        return compare(wiring -> {
            Revision release = deployed(name, wiring);
            Ownership ownership = wiring.cluster.ownership(name);
            return new Drift(wiring.cluster.api(), wiring.cluster.discovery(), ownership, wiring.events::warn)
                    .from(release.manifest(), release.isServerSide());
        });
    }

    private static Revision deployed(String name, OperationWiring wiring) {
        History history = wiring.records.history(name);
        StoredRevision last = history.last();
        // A run that was killed has not failed yet, but the upgrade would find that it has.
        StoredRevision base = (Heartbeat.of(last).isEmpty()
                        ? history
                        : history.with(wiring.records.changed(InterruptedRevision.of(Revision.of(last)))))
                .upgradeBase();
        if (base.revision() != last.revision()) {
            wiring.events.warn("revision " + last.revision() + " is " + last.status()
                    + ", so the comparison is with revision " + base.revision());
        }
        return Revision.of(base);
    }

    private List<ObjectPair> match(List<Document> before, Revision after, OperationWiring wiring) {
        return ObjectPair.match(before, documents(after), wiring.cluster.namespace());
    }

    private List<Document> documents(Revision release) {
        List<Document> documents = new ArrayList<>(Document.allIn(release.manifest()));
        for (HookRecord hook : release.hooks()) {
            if (options.includesHooks && (options.includesTests || !hook.isOnlyTest())) {
                documents.addAll(Document.allIn("# Source: " + hook.source() + "\n" + hook.manifest()));
            }
        }
        return documents;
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
                id, kindOf(pair), pair.edits().stream().map(Diffs::line).toList());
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
