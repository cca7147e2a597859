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
     * From the deployed revision to what the upgrade would render. With {@link DryRun#CLIENT} no cluster is asked, and
     * all is new, as it is if the request would install.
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
            boolean installs = next.status() == Status.PENDING_INSTALL;
            return match(installs ? List.of() : documents(deployed(request.name, session)), next, session);
        });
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
        return ReleaseException.guard(() -> pairing.apply(session).stream()
                .filter(Pair::differs)
                .map(pair -> options.normalises ? pair.normalised() : pair)
                .map(pair -> options.stripsCarriageReturns ? pair.withoutCarriageReturns() : pair)
                .map(pair -> options.showsSecrets ? pair : SecretMask.over(pair))
                .filter(Pair::differs)
                .sorted(Comparator.comparing(Diffs::kindOf).thenComparing(Pair.byName(session.namespace())))
                .map(Diffs::difference)
                .toList());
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
