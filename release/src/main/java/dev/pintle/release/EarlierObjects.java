package dev.pintle.release;

import dev.pintle.release.internal.api.ApiClient;
import dev.pintle.release.internal.api.ApiFailure;
import dev.pintle.release.internal.objects.KubeObject;
import dev.pintle.release.internal.objects.Ownership;
import dev.pintle.release.internal.objects.ResourcePolicy;
import dev.pintle.release.internal.patch.EarlierManifests;
import dev.pintle.release.internal.storage.StoredRevision;
import dev.pintle.support.internal.json.JsonValue;
import dev.pintle.support.internal.report.OperationFailure;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The objects that a release may have in the cluster before a change, as its records name them. */
final class EarlierObjects {
    /**
     * An object in the manifests of those revisions.
     *
     * @param record the oldest of them that lists it
     * @param attemptedAt when that one began, if only failed revisions list the object
     */
    record Listed(KubeObject object, StoredRevision record, Optional<Instant> attemptedAt) {}

    private final ReleaseContext context;
    private final Map<KubeObject.Key, Listed> listed = new LinkedHashMap<>();
    private final Map<KubeObject.Key, EarlierManifests> manifests = new HashMap<>();

    private final Set<KubeObject.Key> deployed = new HashSet<>();
    private final Set<KubeObject.Key> hooks = new HashSet<>();

    /** Revisions before the last deployed one, newest first. They are read only for an object that is taken back. */
    private final Deque<StoredRevision> older;

    private final Map<KubeObject.Key, JsonValue> olderManifests = new HashMap<>();
    private List<KubeObject> ofBase = List.of();

    private EarlierObjects(ReleaseContext context, List<StoredRevision> older) {
        this.context = context;
        this.older = new ArrayDeque<>(older);
    }

    /** For an operation that does not read the history. */
    static EarlierObjects none(ReleaseContext context) {
        return new EarlierObjects(context, List.of());
    }

    /**
     * Reads the last deployed revision and the failed ones after it.
     *
     * @param base the only revision that Helm would look at, and so the only one that has to be readable
     */
    static EarlierObjects of(ReleaseContext context, History history, @Nullable StoredRevision base) {
        List<StoredRevision> recent = DeployedRevisions.of(history, context).sinceLastDeployed();
        EarlierObjects earlier = new EarlierObjects(
                context, history.newestFirst().stream().skip(recent.size()).toList());
        if (base != null) {
            Release release = Release.of(base);
            earlier.ofBase = context.objects(release.manifest(), "current release manifest");
            earlier.add(base, release, earlier.ofBase);
        }
        for (StoredRevision stored : recent) {
            if (!stored.equals(base)) {
                context.records()
                        .readable(stored)
                        .ifPresent(release -> earlier.add(stored, release, earlier.objectsIfReadable(release)));
            }
        }
        return earlier;
    }

    List<KubeObject> ofBase() {
        return ofBase;
    }

    Collection<Listed> all() {
        return listed.values();
    }

    EarlierManifests manifestsOf(KubeObject object) {
        return manifests.getOrDefault(object.key(), EarlierManifests.NONE);
    }

    /** Whether any of them is in the cluster as the release's. */
    boolean anyIsLive(Ownership ownership) {
        return context
                .api()
                .workers()
                .map(
                        listed.values().stream()
                                .map(Listed::object)
                                .filter(object -> !object.name().isEmpty())
                                .toList(),
                        object -> context.api().findUnlessForbidden(object.target()))
                .stream()
                .anyMatch(live ->
                        live.equals(ApiClient.UNREADABLE) || ownership.ownerOf(live) == Ownership.Owner.THIS_RELEASE);
    }

    /** The object as one to delete. */
    Pruner.Candidate candidate(Listed each, Pruner.Cause cause) {
        return new Pruner.Candidate(each.object(), cause, saysKeep(each.object()), each.attemptedAt());
    }

    /** For an object that an older revision had, and that was kept when the chart dropped it. */
    Optional<JsonValue> olderManifestOf(KubeObject object) {
        while (!olderManifests.containsKey(object.key()) && !older.isEmpty()) {
            context.records()
                    .readable(older.remove())
                    .map(this::objectsIfReadable)
                    .orElse(List.of())
                    .forEach(found -> olderManifests.putIfAbsent(found.key(), found.body()));
        }
        return Optional.ofNullable(olderManifests.get(object.key()));
    }

    boolean saysKeep(KubeObject object) {
        return manifestsOf(object).all().stream().anyMatch(ResourcePolicy::saysKeep);
    }

    /** Whether a rollout or a hook that succeeded has written it, so that it was the release's then. */
    boolean wasDeployed(KubeObject object) {
        return deployed.contains(object.key());
    }

    boolean lists(KubeObject object) {
        return listed.containsKey(object.key());
    }

    boolean wasHook(KubeObject object) {
        return hooks.contains(object.key());
    }

    private void add(StoredRevision stored, Release release, List<KubeObject> objects) {
        boolean succeeded = release.status() != Status.UNINSTALLED && !DeployedRevisions.hasFailed(release);
        for (KubeObject object : objects) {
            // Objects are dated by the server, so the client's clock serves only for a record in a database.
            Optional<Instant> began = Timestamps.read(new JsonValue(stored.created()))
                    .or(release::lastDeployed)
                    .map(OffsetDateTime::toInstant)
                    .filter(time -> !succeeded);
            listed.merge(
                    object.key(),
                    new Listed(object, stored, began),
                    (one, other) -> one.record().revision() <= other.record().revision() ? one : other);
            addManifest(object, succeeded);
            if (succeeded) {
                deployed.add(object.key());
            }
        }
        for (Hook hook : release.hooks()) {
            for (KubeObject object : context.objectsOf(hook)) {
                hooks.add(object.key());
                addManifest(object, false);
                // A hook leaves somebody else's data alone, and still succeeds.
                if (hook.hasSucceeded() && !object.type().holdsData()) {
                    deployed.add(object.key());
                }
            }
        }
    }

    private void addManifest(KubeObject object, boolean wasApplied) {
        manifests.put(object.key(), manifestsOf(object).plus(object.body(), wasApplied));
    }

    private List<KubeObject> objectsIfReadable(Release release) {
        try {
            return context.manifests().readStored(release.manifest(), gone -> {});
        } catch (OperationFailure e) {
            if (ApiFailure.meansUnreachable(e)) {
                throw e;
            }
            context.warn("cannot look for what revision " + release.revision() + " has left: " + e.getMessage());
            return List.of();
        }
    }
}
