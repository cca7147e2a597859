package dev.pintle.release.internal.plan;

import static java.util.Objects.requireNonNullElseGet;

import dev.pintle.release.internal.apply.ObjectChange;
import dev.pintle.release.internal.history.Revision;
import dev.pintle.release.internal.inspect.Autoscalers;
import dev.pintle.release.internal.objects.BulkReader;
import dev.pintle.release.internal.objects.ClusterReader;
import dev.pintle.release.internal.objects.KubeObject;
import dev.pintle.release.internal.objects.ObjectFailure;
import dev.pintle.release.internal.objects.Ownership;
import dev.pintle.release.internal.patch.EarlierManifests;
import dev.pintle.release.internal.patch.FieldManagers;
import dev.pintle.release.internal.report.ReleaseFailure;
import dev.pintle.support.internal.json.JsonValue;
import dev.pintle.support.internal.report.OperationFailure;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Compares the objects of a new revision with the live ones, and with those of the revisions before it.
 *
 * @param activity Helm's word for the operation, such as {@code update}
 * @param adoptedByUndone if a failed upgrade is being undone, the objects that were there before it adopted them
 */
record ObjectPlanner(
        ClusterReader cluster,
        RolloutOptions options,
        EarlierObjects earlier,
        String activity,
        Set<KubeObject.Key> adoptedByUndone) {
    /** The live state of each object. Fails for the first that is somebody else's, unless ownership is to be taken. */
    List<JsonValue> requireOwnable(List<KubeObject> target) {
        Map<KubeObject.Key, JsonValue> listed = BulkReader.read(
                cluster.api(), target.stream().filter(earlier::lists).toList());
        try {
            return cluster.api()
                    .workers()
                    .map(
                            target,
                            object -> ownable(
                                    object, requireNonNullElseGet(listed.get(object.key()), () -> live(object))));
        } catch (OperationFailure e) {
            throw e.during("unable to continue with " + activity);
        }
    }

    ObjectPlan plan(Revision pending, List<KubeObject> target) {
        List<JsonValue> live = requireOwnable(target);
        List<EarlierObjects.Listed> unwanted = unwantedBy(pending, target);
        Set<KubeObject.Key> ofBase = KubeObject.keysOf(earlier.ofBase());
        List<RemovalPlanner.Candidate> candidates = unwanted.stream()
                .map(listed -> candidate(listed, ofBase.contains(listed.object().key())))
                .toList();
        Autoscalers autoscalers = new Autoscalers(
                cluster.api(),
                target,
                unwanted.stream().map(EarlierObjects.Listed::object).toList());
        return new ObjectPlan(
                IntStream.range(0, target.size())
                        .mapToObj(i -> change(target.get(i), live.get(i), autoscalers))
                        .toList(),
                new RemovalPlanner(cluster.api(), ownership()).plan(candidates),
                unwanted.stream().map(EarlierObjects.Listed::record).collect(Collectors.toSet()),
                earlier);
    }

    /** The earlier objects that the new revision has neither as objects nor as hooks. */
    private List<EarlierObjects.Listed> unwantedBy(Revision pending, List<KubeObject> target) {
        Set<KubeObject.Key> staying = KubeObject.keysOf(Stream.concat(
                        target.stream(),
                        pending.hooks().stream().flatMap(hook -> EarlierObjects.objectsOf(hook, cluster).stream()))
                .toList());
        return earlier.all().stream()
                .filter(listed -> !staying.contains(listed.object().key()))
                .toList();
    }

    private RemovalPlanner.Candidate candidate(EarlierObjects.Listed listed, boolean isInBase) {
        RemovalPlanner.Cause ifDropped =
                options.deletesData() ? RemovalPlanner.Cause.REQUESTED : RemovalPlanner.Cause.DROPPED;
        RemovalPlanner.Candidate candidate =
                earlier.candidate(listed, isInBase ? ifDropped : RemovalPlanner.Cause.ORPHANED);
        return adoptedByUndone.contains(listed.object().key()) ? candidate.knownAsAdopted() : candidate;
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
                && (options.forcesReplace()
                        || FieldManagers.of(live, FieldManagers.HELM).owns("spec", "replicas")
                        || Stream.concat(manifests.all().stream(), Stream.of(target.body()))
                                .anyMatch(manifest -> manifest.fields("spec").containsKey("replicas")));

        return new ObjectChange(target, live, manifests, resetsReplicas && autoscalers.mayScale(target));
    }

    private JsonValue ownable(KubeObject object, JsonValue live) {
        cluster.secrets().noteObject(live);
        // Helm before 3.2 set no marks, and a hook has none.
        boolean isOurs =
                switch (ownership().ownerOf(live)) {
                    case THIS_RELEASE -> true;
                    case ANOTHER_RELEASE -> false;
                    case SOME_HOOK -> earlier.wasDeployed(object) || earlier.wasHook(object);
                    case NOBODY -> earlier.wasDeployed(object);
                };
        if (live.isPresent() && !isOurs && !options.takesOwnership()) {
            throw new ObjectFailure(
                    object,
                    new ReleaseFailure(
                            ReleaseFailure.Kind.OBJECT_NOT_OWNED,
                            object
                                    + " exists and cannot be imported into the current release: invalid ownership metadata; "
                                    + String.join("; ", ownership().objections(live))));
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
                    ? cluster.api().findUnlessForbidden(object.target())
                    : cluster.api().find(object.target()).orElse(JsonValue.MISSING);
        } catch (OperationFailure e) {
            throw new ObjectFailure(object, e.during("could not get information about the resource " + object));
        }
    }

    private Ownership ownership() {
        return cluster.ownership(options.change().name());
    }
}
