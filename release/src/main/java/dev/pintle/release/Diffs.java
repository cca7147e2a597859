package dev.pintle.release;

import dev.pintle.net.internal.json.Tree;
import dev.pintle.release.internal.diff.Document;
import dev.pintle.release.internal.diff.Drift;
import dev.pintle.release.internal.diff.LineDiff;
import dev.pintle.release.internal.diff.Pair;
import dev.pintle.release.internal.diff.SecretMask;
import dev.pintle.release.internal.objects.Ownership;
import dev.pintle.release.internal.storage.Stored;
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
    private final Supplier<Session> sessions;
    private final DiffOptions options;

    Diffs(Supplier<Session> sessions, DiffOptions options) {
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
        return compare(session -> {
            if (request.dryRun == DryRun.CLIENT) {
                Install offline = Install.insteadOf(preview)
                        .rendering(request.renderOptions.andThen(
                                render -> assumptions.setKubeVersion(render.apiVersions(assumptions.apiVersions()))));
                return match(List.of(), new Installer(session, offline).install(), session);
            }
            Release next = new Upgrader(session, preview.dryRun(DryRun.SERVER)).upgrade();
            return next.status() == Status.PENDING_INSTALL
                    ? match(List.of(), next, session)
                    : sinceLatest(next, session);
        });
    }

    private List<Pair> sinceLatest(Release next, Session session) {
        History history = session.history(next.name());
        Release latest = Release.of(history.last());
        List<Pair> pairs = match(documents(latest), next, session);
        if (latest.status() == Status.DEPLOYED || !shown(pairs).isEmpty()) {
            return pairs;
        }
        Optional<Stored> good = DeployedRevisions.of(history.without(latest.revision()), session)
                .lastGood();
        List<Pair> sinceGood = match(good.map(Release::of).map(this::documents).orElse(List.of()), next, session);
        boolean differs = good.isPresent() && !shown(sinceGood).isEmpty();
        session.warn("revision " + latest.revision() + " has the same manifest, but is " + latest.status()
                + (differs
                        ? ", so the comparison is with revision "
                                + good.orElseThrow().revision()
                        : ", so all is shown as new"));
        return differs ? sinceGood : match(List.of(), next, session);
    }

    /** From the latest revision to the one that the rollback would restore. */
    public List<Difference> rollback(Rollback request) {
        return compare(session -> {
            History history = session.history(request.name);
            Release target = Release.of(history.rollbackTarget(request.revision));
            return match(documents(Release.of(history.last())), target, session);
        });
    }

    /** From one revision to another, which may be of another release. */
    public List<Difference> between(Release before, Release after) {
        return compare(session -> match(documents(before), after, session));
    }

    /**
     * From the deployed revision to its live objects, so that a deleted object is {@link Difference.Kind#REMOVED}. Only
     * the fields of the manifest count, and hooks do not. It takes the right to patch the objects, for a dry run.
     */
    public List<Difference> drift(String name) {
        return compare(session -> {
            Release release = deployed(name, session);
            boolean wasServerSide = release.applyMethod().equals(Optional.of(ApplyMethod.SERVER_SIDE));
            Ownership ownership = new Ownership(name, session.namespace());
            return new Drift(session.api(), session.discovery(), ownership, session::warn)
                    .from(release.manifest(), wasServerSide);
        });
    }

    private static Release deployed(String name, Session session) {
        History history = session.history(name);
        Stored last = history.last();
        // A run that was killed has not failed yet, but the upgrade would find that it has.
        Stored base = (Heartbeat.of(last).isEmpty()
                        ? history
                        : history.with(session.records().changed(Abandonment.of(Release.of(last)))))
                .upgradeBase();
        if (base.revision() != last.revision()) {
            session.warn("revision " + last.revision() + " is " + last.status()
                    + ", so the comparison is with revision " + base.revision());
        }
        return Release.of(base);
    }

    private List<Pair> match(List<Document> before, Release after, Session session) {
        return Pair.match(before, documents(after), session.namespace());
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

    private List<Difference> compare(Function<Session, List<Pair>> pairing) {
        Session session = sessions.get();
        return ReleaseException.guard(() -> shown(pairing.apply(session)).stream()
                .sorted(Comparator.comparing(Diffs::kindOf).thenComparing(Pair.byName(session.namespace())))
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
        Tree body = pair.latest().body();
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
