package dev.pintle.release;

import dev.pintle.release.internal.diff.Document;
import dev.pintle.release.internal.diff.Drift;
import dev.pintle.release.internal.diff.LineDiff;
import dev.pintle.release.internal.diff.Pair;
import dev.pintle.release.internal.diff.SecretMask;
import dev.pintle.release.internal.objects.Ownership;
import dev.pintle.release.internal.storage.StoredRevision;
import dev.pintle.support.internal.json.JsonValue;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Compares releases, and changes nothing. It is thread-safe, and fails as {@link Releases} does.
 *
 * <p>Each method returns the objects that differ: the changed, the removed and then the added, each by namespace and name.
 */
public final class Diffs {
    private final Supplier<ReleaseContext> sessions;
    private final DiffOptions options;

    Diffs(Supplier<ReleaseContext> sessions, DiffOptions options) {
        this.sessions = sessions;
        this.options = options;
    }

    /**
     * From the latest revision, even a failed one, to what the upgrade would render. If that is what has failed, the
     * upgrade still has work to do, so the comparison is with the last good revision. With {@link DryRun#CLIENT} no
     * cluster is asked, and all is new, as it is if the request would install.
     */
    public List<Difference> upgrade(Upgrade request) {
        Assumptions assumptions = options.assumptions();
        Upgrade preview = request.hideSecrets(false).with(copy -> copy.assumptions = assumptions);
        return compare(context -> {
            if (request.dryRun == DryRun.CLIENT) {
                Install offline = Install.insteadOf(preview)
                        .rendering(request.renderOptions.andThen(
                                render -> assumptions.setKubeVersion(render.apiVersions(assumptions.apiVersions()))));
                return match(List.of(), new Installer(context, offline).install(), context);
            }
            Release next = new Upgrader(context, preview.dryRun(DryRun.SERVER)).upgrade();
            return next.status() == Status.PENDING_INSTALL
                    ? match(List.of(), next, context)
                    : sinceLatest(next, context);
        });
    }

    private List<Pair> sinceLatest(Release next, ReleaseContext context) {
        History history = context.history(next.name());
        Release latest = Release.of(history.last());
        List<Pair> pairs = match(documents(latest), next, context);
        if (latest.status() == Status.DEPLOYED || !shown(pairs).isEmpty()) {
            return pairs;
        }
        Optional<StoredRevision> good = DeployedRevisions.of(history.without(latest.revision()), context)
                .lastGood();
        List<Pair> sinceGood = match(good.map(Release::of).map(this::documents).orElse(List.of()), next, context);
        boolean differs = good.isPresent() && !shown(sinceGood).isEmpty();
        context.warn("revision " + latest.revision() + " has the same manifest, but is " + latest.status()
                + (differs
                        ? ", so the comparison is with revision "
                                + good.orElseThrow().revision()
                        : ", so all is shown as new"));
        return differs ? sinceGood : match(List.of(), next, context);
    }

    /** From the latest revision to the one that the rollback would restore. */
    public List<Difference> rollback(Rollback request) {
        return compare(context -> {
            History history = context.history(request.name);
            Release target = Release.of(history.rollbackTarget(request.revision));
            return match(documents(Release.of(history.last())), target, context);
        });
    }

    /** From one revision to another, which may be of another release. */
    public List<Difference> between(Release before, Release after) {
        return compare(context -> match(documents(before), after, context));
    }

    /**
     * From the deployed revision to its live objects, so that a deleted object is {@link Difference.Kind#REMOVED}. Only
     * the fields of the manifest count, and hooks do not. It takes the right to patch the objects, for a dry run.
     */
    public List<Difference> drift(String name) {
        return compare(context -> {
            Release release = deployed(name, context);
            boolean wasServerSide = release.applyMethod().equals(Optional.of(ApplyMethod.SERVER_SIDE));
            Ownership ownership = new Ownership(name, context.namespace());
            return new Drift(context.api(), context.discovery(), ownership, context::warn)
                    .from(release.manifest(), wasServerSide);
        });
    }

    private static Release deployed(String name, ReleaseContext context) {
        History history = context.history(name);
        StoredRevision last = history.last();
        // A run that was killed has not failed yet, but the upgrade would find that it has.
        StoredRevision base = (Heartbeat.of(last).isEmpty()
                        ? history
                        : history.with(context.records().changed(InterruptedRevision.of(Release.of(last)))))
                .upgradeBase();
        if (base.revision() != last.revision()) {
            context.warn("revision " + last.revision() + " is " + last.status()
                    + ", so the comparison is with revision " + base.revision());
        }
        return Release.of(base);
    }

    private List<Pair> match(List<Document> before, Release after, ReleaseContext context) {
        return Pair.match(before, documents(after), context.namespace());
    }

    private List<Document> documents(Release release) {
        List<Document> documents = new ArrayList<>(Document.allIn(release.manifest()));
        for (Hook hook : release.hooks()) {
            if (options.includesHooks
                    && (options.includesTests || !hook.events().equals(List.of("test")))) {
                documents.addAll(Document.allIn("# Source: " + hook.source() + "\n" + hook.manifest()));
            }
        }
        return documents;
    }

    private List<Difference> compare(Function<ReleaseContext, List<Pair>> pairing) {
        ReleaseContext context = sessions.get();
        return ReleaseException.guard(() -> shown(pairing.apply(context)).stream()
                .sorted(Comparator.comparing(Diffs::kindOf).thenComparing(Pair.byName(context.namespace())))
                .map(Diffs::difference)
                .toList());
    }

    /** The pairs that differ, in the form that the options ask for. */
    private List<Pair> shown(List<Pair> pairs) {
        return pairs.stream()
                .filter(Pair::differs)
                .map(pair -> options.normalises ? pair.normalised() : pair)
                .map(pair -> options.stripsCarriageReturns ? pair.withoutCarriageReturns() : pair)
                .map(pair -> options.showsSecrets ? pair : SecretMask.over(pair))
                .filter(Pair::differs)
                .toList();
    }

    private static Difference difference(Pair pair) {
        JsonValue body = pair.latest().body();
        ObjectId id = new ObjectId(
                body.text("apiVersion"),
                body.text("kind"),
                body.text("metadata", "namespace"),
                pair.latest().name());
        return new Difference(
                id, kindOf(pair), pair.edits().stream().map(Diffs::line).toList());
    }

    private static Difference.Kind kindOf(Pair pair) {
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
