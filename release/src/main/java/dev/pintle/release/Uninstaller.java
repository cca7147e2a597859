package dev.pintle.release;

import dev.pintle.net.internal.json.Tree;
import dev.pintle.net.internal.report.OperationFailure;
import dev.pintle.net.internal.work.Interruption;
import dev.pintle.release.ReleaseException.Reason;
import dev.pintle.release.internal.api.ApiFailure;
import dev.pintle.release.internal.apply.Remover;
import dev.pintle.release.internal.objects.KindOrder;
import dev.pintle.release.internal.objects.KubeObject;
import dev.pintle.release.internal.objects.ManifestReader;
import dev.pintle.release.internal.objects.Ownership;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;

/** Runs an uninstall. It can be repeated after any failure. */
record Uninstaller(Session session, Uninstall request) {
    Uninstall.Result uninstall() {
        History history = session.history(request.name);
        if (history.isEmpty() && !request.ignoresNotFound) {
            throw new ReasonedFailure(
                    Reason.NOT_FOUND,
                    (request.isDryRun() ? "" : "uninstall: Release not loaded: " + request.name + ": ")
                            + History.NOT_FOUND);
        } else if (history.isEmpty() || request.isDryRun()) {
            return Uninstall.Result.NOTHING_LEFT;
        } else if (history.endsIn(Status.UNINSTALLED)) {
            if (request.keepsHistory) {
                throw new OperationFailure("the release named \"" + request.name + "\" is already deleted");
            }
            purge(history);
            return Uninstall.Result.NOTHING_LEFT;
        }
        Release release = session.records()
                .lastReadable(history)
                .orElseGet(() -> Release.of(history.last()))
                .with(Status.UNINSTALLING, "Deletion in progress (or silently failed)")
                .withInfo("deleted", session.now());
        List<Tree> documents = KindOrder.forUninstall(ManifestReader.documents(release.manifest()));
        List<KubeObject> doomed = doomedAmong(documents);
        doomed.stream()
                .filter(object -> object.name().isEmpty())
                .forEach(object -> session.warn("the " + object.type().kind() + " with the generated name "
                        + object.body().text("metadata", "generateName")
                        + "* is not deleted, since its full name is not recorded"));
        HookRunner hooks = new HookRunner(session, release, true, request.waitStrategy, request.timeout);
        try {
            List<KubeObject> notOwned = remove(doomed, hooks, history);
            return new Uninstall.Result(
                    documents.stream()
                            .filter(Uninstaller::isKept)
                            .map(ObjectId::of)
                            .toList(),
                    notOwned.stream().map(object -> ObjectId.of(object.body())).toList());
        } catch (CancellationException e) {
            Release failed = hooks.release()
                    .with(Status.FAILED, "Uninstall \"" + request.name + "\" failed: " + Interruption.MESSAGE)
                    .withInfo("deleted", null);
            Interruption.suspendedFor(() -> {
                session.records().update(failed);
                return failed;
            });
            throw e;
        }
    }

    /** As in Helm, any policy spares an object, but only {@code keep} is reported. */
    private List<KubeObject> doomedAmong(List<Tree> documents) {
        try {
            return session.manifests()
                    .resolve(documents.stream()
                            .filter(document -> !policyOf(document).isPresent())
                            .toList());
        } catch (OperationFailure e) {
            throw e.during(
                    "failed to delete release: " + request.name + ": unable to build kubernetes objects for delete");
        }
    }

    /** Returns the objects that are no longer the release's. */
    private List<KubeObject> remove(List<KubeObject> doomed, HookRunner hooks, History history) {
        if (request.runsHooks) {
            hooks.run("pre-delete");
        }
        session.records().update(hooks.release());
        Ownership ownership = new Ownership(request.name, session.namespace());
        Remover.Result removed =
                new Remover(session.api()).deleteIf(doomed, ownership::mayDelete, request.cascade.policy);
        if (!removed.failures().isEmpty()) {
            throw new OperationFailure(
                    "failed to delete release: " + request.name + ": " + String.join("; ", removed.failures()));
        }
        List<String> problems = new ArrayList<>();
        if (request.waitStrategy != WaitStrategy.HOOK_ONLY) {
            attempt(
                    problems,
                    () -> session.waiter(request.waitStrategy, request.timeout).untilGone(removed.deleted()));
        }
        if (request.runsHooks) {
            attempt(problems, () -> hooks.run("post-delete"));
        }
        attempt(problems, () -> finish(hooks.release(), history));
        if (!problems.isEmpty()) {
            throw new OperationFailure(
                    "uninstallation completed with " + problems.size() + " error(s): " + String.join("; ", problems));
        }
        return removed.spared();
    }

    private void finish(Release release, History history) {
        if (!request.keepsHistory) {
            purge(history);
            return;
        }
        try {
            session.records()
                    .update(release.with(Status.UNINSTALLED, request.descriptionOr("Uninstallation complete")));
            history.deployed().stream()
                    .filter(earlier -> earlier.revision() != release.revision())
                    .flatMap(earlier -> session.records().readable(earlier).stream())
                    .forEach(earlier -> session.records().update(earlier.with(Status.SUPERSEDED)));
        } catch (OperationFailure e) {
            if (!ApiFailure.meansNotFound(e)) {
                throw e;
            }
            session.warn("the history is not kept: its records have gone, as they do with their namespace");
        }
    }

    /** Oldest first, so that what a failure leaves is still known as being uninstalled. */
    private void purge(History history) {
        try {
            history.revisions().forEach(session.records()::delete);
        } catch (OperationFailure e) {
            throw e.during("uninstall: Failed to purge the release");
        }
    }

    private static void attempt(List<String> problems, Runnable step) {
        try {
            step.run();
        } catch (OperationFailure e) {
            problems.add(e.getMessage());
        }
    }

    private static Tree policyOf(Tree document) {
        return document.at("metadata", "annotations", Remover.POLICY);
    }

    private static boolean isKept(Tree document) {
        return policyOf(document).text().strip().equalsIgnoreCase(Remover.KEEP);
    }
}
