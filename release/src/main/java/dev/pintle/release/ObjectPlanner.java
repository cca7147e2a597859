package dev.pintle.release;

import dev.pintle.release.internal.apply.ObjectChange;
import dev.pintle.release.internal.inspect.Autoscalers;
import dev.pintle.release.internal.objects.KubeObject;
import dev.pintle.release.internal.objects.Ownership;
import dev.pintle.release.internal.patch.EarlierManifests;
import dev.pintle.release.internal.patch.FieldManagers;
import dev.pintle.release.internal.storage.StoredRevision;
import dev.pintle.support.internal.json.JsonValue;
import dev.pintle.support.internal.report.OperationFailure;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Works out what a rollout does to each object. It reads the cluster, and changes nothing. */
record ObjectPlanner(ReleaseContext context, Rollout<?> request, EarlierObjects earlier) {
    /**
     * Fails for the first object that exists and is somebody else's, unless ownership is to be taken.
     *
     * @param operation Helm's word for it, such as {@code update}
     */
    List<JsonValue> requireOwnable(List<KubeObject> target, String operation) {
        try {
            return context.api().workers().map(target, this::ownableLive);
        } catch (OperationFailure e) {
            throw e.during("unable to continue with " + operation);
        }
    }

    ObjectPlan plan(Release pending, List<KubeObject> target, String operation) {
        List<JsonValue> live = requireOwnable(target, operation);
        if (awaitDeletions(target, live)) {
            live = requireOwnable(target, operation);
        }
        List<EarlierObjects.Listed> unwanted = unwantedBy(pending, target);
        Set<KubeObject.Key> ofBase = KubeObject.keysOf(earlier.ofBase());
        List<Pruner.Candidate> removals = unwanted.stream()
                .map(listed -> removal(listed, ofBase.contains(listed.object().key())))
                .toList();

        Autoscalers autoscalers = new Autoscalers(
                context.api(),
                target,
                removals.stream().map(Pruner.Candidate::object).toList());
        List<ObjectChange> changes = new ArrayList<>();
        for (int i = 0; i < target.size(); i++) {
            changes.add(change(target.get(i), live.get(i), autoscalers));
        }
        Set<StoredRevision> recordsInUse =
                unwanted.stream().map(EarlierObjects.Listed::record).collect(Collectors.toSet());
        return new ObjectPlan(changes, removals, recordsInUse, earlier);
    }

    /** The earlier objects that the new revision has neither as objects nor as hooks. */
    private List<EarlierObjects.Listed> unwantedBy(Release pending, List<KubeObject> target) {
        Set<KubeObject.Key> staying = KubeObject.keysOf(Stream.concat(
                        target.stream(), pending.hooks().stream().flatMap(hook -> context.objectsOf(hook).stream()))
                .toList());
        return earlier.all().stream()
                .filter(listed -> !staying.contains(listed.object().key()))
                .toList();
    }

    private Pruner.Candidate removal(EarlierObjects.Listed listed, boolean isInBase) {
        Pruner.Cause ifDropped = request.deletesData ? Pruner.Cause.REQUESTED : Pruner.Cause.DROPPED;
        Pruner.Candidate candidate = earlier.candidate(listed, isInBase ? ifDropped : Pruner.Cause.ORPHANED);
        return request.adoptedByUndone.contains(listed.object().key()) ? candidate.knownAsAdopted() : candidate;
    }

    private ObjectChange change(KubeObject target, JsonValue live, Autoscalers autoscalers) {
        EarlierManifests manifests = earlier.manifestsOf(target);
        if (manifests.applied().isEmpty() && ownership().ownerOf(live) == Ownership.Owner.THIS_RELEASE) {
            for (JsonValue older : earlier.olderManifestOf(target).stream().toList()) {
                manifests = manifests.plus(older, false);
            }
        }
        boolean resetsReplicas = live.at("spec", "replicas").isPresent()
                && !target.body().at("spec", "replicas").isPresent()
                && (request.forcesReplace
                        || FieldManagers.of(live, FieldManagers.HELM).owns("spec", "replicas")
                        || Stream.concat(manifests.all().stream(), Stream.of(target.body()))
                                .anyMatch(manifest -> manifest.fields("spec").containsKey("replicas")));

        return new ObjectChange(target, live, manifests, resetsReplicas && autoscalers.mayScale(target));
    }

    /** A write to an object that is being deleted succeeds, and is lost with it. Returns whether there was any. */
    private boolean awaitDeletions(List<KubeObject> target, List<JsonValue> live) {
        List<KubeObject> leaving = IntStream.range(0, target.size())
                .filter(i -> live.get(i).at("metadata", "deletionTimestamp").isPresent())
                .mapToObj(target::get)
                .toList();
        try {
            if (!leaving.isEmpty()) {
                context.waiter(request.waitStrategy(), request.timeout).untilGone(leaving);
            }
        } catch (OperationFailure e) {
            throw new OperationFailure(
                    "an object of the release is being deleted, and cannot be created again until it has gone: "
                            + e.getMessage()
                            + "\nA claim goes when its last pod does, so save its data first. A revision without that object is not held up",
                    e);
        }
        return !leaving.isEmpty();
    }

    private JsonValue ownableLive(KubeObject object) {
        JsonValue live = live(object);
        // Helm before 3.2 set no marks, and a hook has none.
        boolean isOurs =
                switch (ownership().ownerOf(live)) {
                    case THIS_RELEASE -> true;
                    case ANOTHER_RELEASE -> false;
                    case SOME_HOOK -> earlier.wasDeployed(object) || earlier.wasHook(object);
                    case NOBODY -> earlier.wasDeployed(object);
                };
        if (live.isPresent() && !isOurs && !request.takesOwnership) {
            throw new RemediableFailure(
                    Remedy.TAKE_OWNERSHIP,
                    object + " exists and cannot be imported into the current release: invalid ownership metadata; "
                            + String.join("; ", ownership().objections(live)));
        }
        return live;
    }

    private JsonValue live(KubeObject object) {
        if (object.name().isEmpty()
                && !object.body().text("metadata", "generateName").isEmpty()) {
            return JsonValue.MISSING;
        }
        try {
            return earlier.wasDeployed(object)
                    ? context.api().findUnlessForbidden(object.target())
                    : context.api().find(object.target()).orElse(JsonValue.MISSING);
        } catch (OperationFailure e) {
            throw e.during("could not get information about the resource " + object);
        }
    }

    private Ownership ownership() {
        return context.ownership(request.name);
    }
}
