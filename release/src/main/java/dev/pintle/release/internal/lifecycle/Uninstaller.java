package dev.pintle.release.internal.lifecycle;

import dev.pintle.chart.HookEvent;
import dev.pintle.release.internal.apply.ClusterWriter;
import dev.pintle.release.internal.history.History;
import dev.pintle.release.internal.history.Records;
import dev.pintle.release.internal.history.Revision;
import dev.pintle.release.internal.history.RevisionStatus;
import dev.pintle.release.internal.history.Timestamps;
import dev.pintle.release.internal.hook.HookRunner;
import dev.pintle.release.internal.hook.Hooks;
import dev.pintle.release.internal.lock.Lease;
import dev.pintle.release.internal.lock.Leases;
import dev.pintle.release.internal.lock.Takeover;
import dev.pintle.release.internal.objects.ClusterReader;
import dev.pintle.release.internal.objects.KindOrder;
import dev.pintle.release.internal.objects.KubeObject;
import dev.pintle.release.internal.objects.ManifestReader;
import dev.pintle.release.internal.objects.ResourcePolicy;
import dev.pintle.release.internal.plan.ChangeOptions;
import dev.pintle.release.internal.plan.EarlierObjects;
import dev.pintle.release.internal.plan.RemovalPlanner;
import dev.pintle.release.internal.plan.UninstallPlanner;
import dev.pintle.release.internal.report.Events;
import dev.pintle.release.internal.report.ReleaseFailure;
import dev.pintle.release.internal.storage.StoredRevision;
import dev.pintle.support.internal.concurrent.Interruption;
import dev.pintle.support.internal.json.JsonValue;
import dev.pintle.support.internal.report.OperationFailure;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.stream.Collectors;

/** Runs an uninstall. It can be repeated after any failure. */
public record Uninstaller(
        ClusterReader cluster,
        ClusterWriter writer,
        Records records,
        Events events,
        Takeover takeover,
        Leases leases,
        Hooks hooks,
        Pruner pruner) {
    /**
     * What an uninstall is told.
     *
     * @param propagation Kubernetes' word for what happens to an object's dependents
     * @param createdByInstall if a failed install is being undone, the objects that it created
     */
    public record Options(
            ChangeOptions change,
            String propagation,
            boolean keepsHistory,
            boolean ignoresNotFound,
            Optional<Set<KubeObject.Key>> createdByInstall) {}

    /** The objects that stay in the cluster: by their resource policy, or because they are no longer the release's. */
    public record Leftovers(List<JsonValue> kept, List<JsonValue> notOwned) {
        static final Leftovers NONE = new Leftovers(List.of(), List.of());
    }

    public Leftovers uninstall(Options options) {
        ChangeOptions change = options.change();
        History history = takeover.freeRelease(change);
        if (history.isEmpty() && !options.ignoresNotFound()) {
            throw new ReleaseFailure(
                    ReleaseFailure.Kind.NOT_FOUND,
                    (change.isDryRun() ? "" : "uninstall: Release not loaded: " + change.name() + ": ")
                            + History.NOT_FOUND);
        } else if (history.isEmpty() || (change.isDryRun() && history.endsIn(RevisionStatus.UNINSTALLED))) {
            return Leftovers.NONE;
        } else if (history.endsIn(RevisionStatus.UNINSTALLED)) {
            if (options.keepsHistory()) {
                throw new OperationFailure("the release named \"" + change.name() + "\" is already deleted");
            }
            purge(history.revisions());
            return Leftovers.NONE;
        } else if (RevisionStatus.of(history.last()).isPending() && !change.isDryRun()) {
            events.warn(takeover.describe(history.last()) + ". It is uninstalled all the same");
        }
        return uninstall(options, history);
    }

    private Leftovers uninstall(Options options, History history) {
        Revision revision = records.lastReadable(history)
                .orElseGet(() -> Revision.of(history.last()))
                .with(RevisionStatus.UNINSTALLING, "Deletion in progress (or silently failed)")
                .withInfo("deleted", Timestamps.now(records.clock()));
        List<JsonValue> documents = KindOrder.forUninstall(ManifestReader.documents(revision.manifest()));
        EarlierObjects earlier = EarlierObjects.of(cluster, records, history, null);
        List<RemovalPlanner.Candidate> candidates = new UninstallPlanner(cluster, earlier, events)
                .candidates(history.name(), documents, options.createdByInstall());
        if (options.change().isDryRun()) {
            return leftovers(documents, plan(candidates, history));
        }
        StoredRevision held = history.find(revision.number()).orElse(history.last());
        try (Lease lease = leases.on("uninstall", held, revision, history)) {
            events.began(revision.number());
            HookRunner runner = hooks.runner(
                    revision, Hooks.Options.of(true, options.change().waiting(), earlier), lease::write);
            try {
                return leftovers(documents, remove(options, candidates, runner, lease, history));
            } catch (CancellationException e) {
                recordInterrupt(lease, runner.revision());
                throw e;
            } catch (OperationFailure e) {
                leave(lease);
                throw e;
            }
        }
    }

    private RemovalPlanner.Removals plan(List<RemovalPlanner.Candidate> candidates, History history) {
        return new RemovalPlanner(cluster.api(), cluster.ownership(history.name())).plan(candidates);
    }

    /** Helm lists what the manifest says to keep, whether it exists or not. */
    private static Leftovers leftovers(List<JsonValue> documents, RemovalPlanner.Removals removals) {
        List<JsonValue> kept = new ArrayList<>(
                documents.stream().filter(ResourcePolicy::saysKeep).toList());
        Set<List<String>> listed = kept.stream()
                .map(document -> List.of(document.text("kind"), document.text("metadata", "name")))
                .collect(Collectors.toSet());
        List<JsonValue> notOwned = new ArrayList<>();
        removals.kept().forEach((object, reason) -> {
            if (reason == Events.Keep.NOT_OWNED) {
                notOwned.add(object.body());
            } else if (reason == Events.Keep.RESOURCE_POLICY
                    && !listed.contains(List.of(object.type().kind(), object.name()))) {
                kept.add(object.body());
            }
        });
        return new Leftovers(kept, notOwned);
    }

    private static void recordInterrupt(Lease lease, Revision revision) {
        Revision failed = revision.with(
                        RevisionStatus.FAILED, "Uninstall \"" + revision.name() + "\" failed: " + Interruption.MESSAGE)
                .withInfo("deleted", null);
        Interruption.suspendedFor(() -> {
            lease.finish(failed);
            return failed;
        });
    }

    /** Lets go after a failure, and as in Helm the record stays uninstalling. If even that fails, its heartbeat stands still, which is as good. */
    private void leave(Lease lease) {
        try {
            lease.leave();
        } catch (OperationFailure e) {
            events.warn(e.getMessage());
        }
    }

    /** The objects are judged only after the pre-delete hooks, which may delete some or mark them to be kept. */
    private RemovalPlanner.Removals remove(
            Options options,
            List<RemovalPlanner.Candidate> candidates,
            HookRunner runner,
            Lease lease,
            History history) {
        ChangeOptions change = options.change();
        if (change.runsHooks()) {
            runner.run(HookEvent.PRE_DELETE);
        }
        RemovalPlanner.Removals removals = plan(candidates, history);
        if (removals.deletions().stream()
                .map(RemovalPlanner.Candidate::object)
                .anyMatch(object -> object.type().isNamespace() && object.name().equals(cluster.namespace()))) {
            lease.expectRecordToGo();
        }
        Pruner.Result removed = pruner.prune(removals, options.propagation());
        if (!removed.failures().isEmpty()) {
            throw OperationFailure.joining("failed to delete release: " + change.name() + ": ", removed.failures());
        }
        List<OperationFailure> problems = new ArrayList<>();
        if (change.waiting().awaitsObjects()) {
            attempt(problems, () -> writer.waiter(change.waiting()).untilGone(removed.deleted()));
        }
        if (change.runsHooks()) {
            attempt(problems, () -> runner.run(HookEvent.POST_DELETE));
        }
        attempt(problems, () -> finish(options, lease, runner.revision(), history));

        if (!problems.isEmpty()) {
            throw OperationFailure.joining(
                    "uninstallation completed with " + problems.size() + " error(s): ", problems);
        }
        return removals;
    }

    /** The record that is held goes last, so that what a failure leaves is still known as being uninstalled. */
    private void finish(Options options, Lease lease, Revision release, History history) {
        History others = history.without(release.number());
        if (options.keepsHistory()) {
            others.deployed().stream()
                    .filter(earlier -> records.readable(earlier).isPresent())
                    .forEach(records::supersede);
            lease.finish(release.with(
                    RevisionStatus.UNINSTALLED, options.change().descriptionOr("Uninstallation complete")));
        } else {
            purge(others.revisions());
            lease.requireValid();
            lease.close();
            purge(history.find(release.number()).stream().toList());
        }
    }

    private void purge(List<StoredRevision> revisions) {
        try {
            revisions.forEach(records::delete);
        } catch (OperationFailure e) {
            throw e.during("uninstall: Failed to purge the release");
        }
    }

    private static void attempt(List<OperationFailure> problems, Runnable step) {
        try {
            step.run();
        } catch (OperationFailure e) {
            problems.add(e);
        }
    }
}
