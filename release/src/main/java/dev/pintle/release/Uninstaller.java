package dev.pintle.release;

import dev.pintle.release.ReleaseException.Reason;
import dev.pintle.release.internal.objects.KindOrder;
import dev.pintle.release.internal.objects.KubeObject;
import dev.pintle.release.internal.objects.ManifestReader;
import dev.pintle.release.internal.objects.ResourcePolicy;
import dev.pintle.release.internal.storage.StoredRevision;
import dev.pintle.support.internal.concurrent.Interruption;
import dev.pintle.support.internal.json.JsonValue;
import dev.pintle.support.internal.report.OperationFailure;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.stream.Collectors;

/** Runs an uninstall. It can be repeated after any failure. */
record Uninstaller(ReleaseContext context, Uninstall request) {
    Uninstall.Result uninstall() {
        Takeover takeover = new Takeover(context, request.name);
        History history = takeover.freeRelease(request);
        if (history.isEmpty() && !request.ignoresNotFound) {
            throw new ReasonedFailure(
                    Reason.NOT_FOUND,
                    (request.isDryRun() ? "" : "uninstall: Release not loaded: " + request.name + ": ")
                            + History.NOT_FOUND);
        } else if (history.isEmpty() || (request.isDryRun() && history.endsIn(Status.UNINSTALLED))) {
            return Uninstall.Result.NOTHING_LEFT;
        } else if (history.endsIn(Status.UNINSTALLED)) {
            if (request.keepsHistory) {
                throw new OperationFailure("the release named \"" + request.name + "\" is already deleted");
            }
            purge(history.revisions());
            return Uninstall.Result.NOTHING_LEFT;
        } else if (Status.of(history.last().status()).isPending() && !request.isDryRun()) {
            context.warn(takeover.describe(history.last()) + ". It is uninstalled all the same");
        }
        Release release = context.records()
                .lastReadable(history)
                .orElseGet(() -> Release.of(history.last()))
                .with(Status.UNINSTALLING, "Deletion in progress (or silently failed)")
                .withInfo("deleted", context.now());
        List<JsonValue> documents = KindOrder.forUninstall(ManifestReader.documents(release.manifest()));
        EarlierObjects earlier = EarlierObjects.of(context, history, null);
        List<Pruner.Candidate> candidates = candidates(documents, earlier);
        if (request.isDryRun()) {
            return result(documents, context.pruner(request.name).decide(candidates));
        }
        StoredRevision held = history.find(release.revision()).orElse(history.last());
        try (Lease lease = Lease.on(context, "uninstall", held, release, history)) {
            return result(documents, run(lease, release, history, earlier, candidates));
        }
    }

    /** Orphans come first. As in Helm, any resource policy in the manifest spares an object, not only {@code keep}. */
    private List<Pruner.Candidate> candidates(List<JsonValue> documents, EarlierObjects earlier) {
        List<KubeObject> objects = objectsOf(documents);
        Set<KubeObject.Key> created = request.createdByInstall;
        Set<KubeObject.Key> listed = KubeObject.keysOf(objects);
        List<Pruner.Candidate> candidates = new ArrayList<>();
        earlier.all().stream()
                .filter(orphan ->
                        created == null && !listed.contains(orphan.object().key()))
                .forEach(orphan -> candidates.add(earlier.candidate(orphan, Pruner.Cause.ORPHANED)));

        for (KubeObject object : objects) {
            boolean saysKeep = ResourcePolicy.saysKeep(object.body()) || earlier.saysKeep(object);
            if (object.name().isEmpty()) {
                context.warn("the " + object.type().kind() + " with the generated name "
                        + object.body().text("metadata", "generateName")
                        + "* is not deleted, since its full name is not recorded");
            } else if ((saysKeep || !ResourcePolicy.isSet(object.body()))
                    && (created == null || created.contains(object.key()))) {
                candidates.add(new Pruner.Candidate(object, Pruner.Cause.REQUESTED, saysKeep));
            }
        }
        return candidates;
    }

    private List<KubeObject> objectsOf(List<JsonValue> documents) {
        try {
            return context.manifests().resolveStored(documents, context::warn);
        } catch (OperationFailure e) {
            throw e.during(
                    "failed to delete release: " + request.name + ": unable to build kubernetes objects for delete");
        }
    }

    /** Helm lists what the manifest says to keep, whether it exists or not. */
    private static Uninstall.Result result(List<JsonValue> documents, Pruner.Decisions decisions) {
        List<ObjectId> kept = new ArrayList<>(documents.stream()
                .filter(ResourcePolicy::saysKeep)
                .map(ObjectId::of)
                .toList());
        Set<List<String>> listed =
                kept.stream().map(id -> List.of(id.kind(), id.name())).collect(Collectors.toSet());
        List<ObjectId> notOwned = new ArrayList<>();
        decisions.kept().forEach((object, reason) -> {
            ObjectId id = ObjectId.of(object.body());
            if (reason == KeepReason.NOT_OWNED) {
                notOwned.add(id);
            } else if (reason == KeepReason.RESOURCE_POLICY && !listed.contains(List.of(id.kind(), id.name()))) {
                kept.add(id);
            }
        });
        return new Uninstall.Result(List.copyOf(kept), List.copyOf(notOwned));
    }

    private Pruner.Decisions run(
            Lease lease, Release release, History history, EarlierObjects earlier, List<Pruner.Candidate> candidates) {
        HookRunner hooks = new HookRunner(
                context,
                release,
                HookRunner.Options.of(true, request.waitStrategy, request.timeout, earlier),
                lease::write);
        try {
            return remove(candidates, hooks, lease, history);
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
            context.warn(e.getMessage());
        }
    }

    private Pruner.Decisions remove(List<Pruner.Candidate> candidates, HookRunner hooks, Lease lease, History history) {
        if (request.runsHooks) {
            hooks.run("pre-delete");
        }
        Pruner pruner = context.pruner(request.name);
        Pruner.Decisions decisions = pruner.decide(candidates);
        if (decisions.deletions().stream()
                .map(Pruner.Candidate::object)
                .anyMatch(object -> object.type().isNamespace() && object.name().equals(context.namespace()))) {
            lease.expectRecordToGo();
        }
        Pruner.Result removed = pruner.execute(decisions, request.cascade.policy);

        if (!removed.failures().isEmpty()) {
            throw new OperationFailure(
                    "failed to delete release: " + request.name + ": " + String.join("; ", removed.failures()));
        }
        List<String> problems = new ArrayList<>();
        if (request.waitStrategy != WaitStrategy.HOOK_ONLY) {
            attempt(
                    problems,
                    () -> context.waiter(request.waitStrategy, request.timeout).untilGone(removed.deleted()));
        }
        if (request.runsHooks) {
            attempt(problems, () -> hooks.run("post-delete"));
        }
        attempt(problems, () -> finish(lease, hooks.release(), history));
        if (!problems.isEmpty()) {
            throw new OperationFailure(
                    "uninstallation completed with " + problems.size() + " error(s): " + String.join("; ", problems));
        }
        return decisions;
    }

    /** The record that is held goes last, so that what a failure leaves is still known as being uninstalled. */
    private void finish(Lease lease, Release release, History history) {
        History others = history.without(release.revision());
        if (request.keepsHistory) {
            others.deployed().stream()
                    .filter(earlier -> context.records().readable(earlier).isPresent())
                    .forEach(context.records()::supersede);
            lease.finish(release.with(Status.UNINSTALLED, request.descriptionOr("Uninstallation complete")));
        } else {
            purge(others.revisions());
            context.requireHold();
            lease.close();
            purge(history.find(release.revision()).stream().toList());
        }
    }

    private void purge(List<StoredRevision> records) {
        try {
            records.forEach(context.records()::delete);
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
}
