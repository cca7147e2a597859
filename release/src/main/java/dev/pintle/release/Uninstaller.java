package dev.pintle.release;

import dev.pintle.net.internal.json.Tree;
import dev.pintle.net.internal.report.OperationFailure;
import dev.pintle.net.internal.work.Interruption;
import dev.pintle.release.ReleaseException.Reason;
import dev.pintle.release.internal.apply.Remover;
import dev.pintle.release.internal.objects.KindOrder;
import dev.pintle.release.internal.objects.KubeObject;
import dev.pintle.release.internal.objects.ManifestReader;
import dev.pintle.release.internal.objects.Ownership;
import dev.pintle.release.internal.storage.Stored;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.Predicate;

/** Runs an uninstall. It can be repeated after any failure. */
record Uninstaller(Session session, Uninstall request) {

    Uninstall.Result uninstall() {
        Custody custody = new Custody(session, request.name);
        History history = custody.freed(request);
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
            purge(history.revisions());
            return Uninstall.Result.NOTHING_LEFT;
        } else if (Status.of(history.last().status()).isPending()) {
            session.warn(custody.describe(history.last()) + ". It is uninstalled all the same");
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
        Stored held = history.find(release.revision()).orElse(history.last());
        Orphans orphans = Orphans.find(
                session,
                request.name,
                history.unsettled().stream()
                        .filter(other -> !other.equals(held))
                        .toList(),
                session.manifests().resolveStored(documents, gone -> {}));
        try (Lease lease = Lease.on(session, "uninstall", held, release, history)) {
            return run(lease, release, history, documents, doomed, orphans);
        }
    }

    private Uninstall.Result run(
            Lease lease,
            Release release,
            History history,
            List<Tree> documents,
            List<KubeObject> doomed,
            Orphans orphans) {
        HookRunner hooks = new HookRunner(session, release, true, request.waitStrategy, request.timeout, lease::write);
        try {
            List<KubeObject> notOwned = remove(doomed, orphans, hooks, lease, history);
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
                lease.finish(failed);
                return failed;
            });
            throw e;
        } catch (OperationFailure e) {
            leave(lease);
            throw e;
        }
    }

    /** As in Helm the record stays uninstalling. If even this fails, its heartbeat stands still, which is as good. */
    private void leave(Lease lease) {
        try {
            lease.leave();
        } catch (OperationFailure e) {
            session.warn(e.getMessage());
        }
    }

    /** As in Helm, any policy spares an object, but only {@code keep} is reported. */
    private List<KubeObject> doomedAmong(List<Tree> documents) {
        try {
            return session.manifests()
                    .resolveStored(
                            documents.stream()
                                    .filter(document -> !policyOf(document).isPresent())
                                    .toList(),
                            session::warn);
        } catch (OperationFailure e) {
            throw e.during(
                    "failed to delete release: " + request.name + ": unable to build kubernetes objects for delete");
        }
    }

    /** Returns the objects that are no longer the release's. */
    private List<KubeObject> remove(
            List<KubeObject> doomed, Orphans orphans, HookRunner hooks, Lease lease, History history) {
        if (request.runsHooks) {
            hooks.run("pre-delete");
        }
        Ownership ownership = new Ownership(request.name, session.namespace());
        List<KubeObject> deleted = new ArrayList<>(orphans.remove(request.cascade.policy));

        Predicate<Tree> mayDelete = live -> {
            if (live.text("kind").equals("Namespace")
                    && live.text("metadata", "name").equals(session.namespace())
                    && ownership.mayDelete(live)) {
                lease.expectRecordToGo();
            }
            return ownership.mayDelete(live);
        };
        Remover.Result removed = session.remover().deleteIf(doomed, mayDelete, request.cascade.policy);
        deleted.addAll(removed.deleted());
        if (!removed.failures().isEmpty()) {
            throw new OperationFailure(
                    "failed to delete release: " + request.name + ": " + String.join("; ", removed.failures()));
        }
        List<String> problems = new ArrayList<>();
        if (request.waitStrategy != WaitStrategy.HOOK_ONLY) {
            attempt(
                    problems,
                    () -> session.waiter(request.waitStrategy, request.timeout).untilGone(deleted));
        }
        if (request.runsHooks) {
            attempt(problems, () -> hooks.run("post-delete"));
        }
        attempt(problems, () -> finish(lease, hooks.release(), history));
        if (!problems.isEmpty()) {
            throw new OperationFailure(
                    "uninstallation completed with " + problems.size() + " error(s): " + String.join("; ", problems));
        }
        return removed.spared();
    }

    /** The record that is held goes last, so that what a failure leaves is still known as being uninstalled. */
    private void finish(Lease lease, Release release, History history) {
        History others = history.without(release.revision());
        if (request.keepsHistory) {
            others.deployed().stream()
                    .filter(earlier -> session.records().readable(earlier).isPresent())
                    .forEach(session.records()::supersede);
            lease.finish(release.with(Status.UNINSTALLED, request.descriptionOr("Uninstallation complete")));
        } else {
            purge(others.revisions());
            session.requireHold();
            lease.close();
            purge(history.find(release.revision()).stream().toList());
        }
    }

    private void purge(List<Stored> records) {
        try {
            records.forEach(session.records()::delete);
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
