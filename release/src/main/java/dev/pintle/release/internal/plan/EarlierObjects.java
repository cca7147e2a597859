package dev.pintle.release.internal.plan;

import dev.pintle.release.internal.api.ApiClient;
import dev.pintle.release.internal.history.DeployedRevisions;
import dev.pintle.release.internal.history.History;
import dev.pintle.release.internal.history.HookRecord;
import dev.pintle.release.internal.history.Records;
import dev.pintle.release.internal.history.Revision;
import dev.pintle.release.internal.history.RevisionStatus;
import dev.pintle.release.internal.history.Timestamps;
import dev.pintle.release.internal.objects.ClusterReader;
import dev.pintle.release.internal.objects.KubeObject;
import dev.pintle.release.internal.objects.Ownership;
import dev.pintle.release.internal.objects.ResourcePolicy;
import dev.pintle.release.internal.patch.EarlierManifests;
import dev.pintle.release.internal.storage.StoredRevision;
import dev.pintle.support.internal.json.JsonValue;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The objects that a release may have in the cluster before a change, as its records name them. */
public final class EarlierObjects {
    /**
     * An object that one of the earlier manifests has.
     *
     * @param record the oldest revision that lists it
     * @param attemptedAt when that one began, if only failed revisions list the object
     */
    record Listed(KubeObject object, StoredRevision record, Optional<Instant> attemptedAt) {}

    /** For an operation that does not read the history. */
    public static final EarlierObjects NONE = new EarlierObjects(Collections.emptyIterator());

    private final Map<KubeObject.Key, Listed> listed = new LinkedHashMap<>();
    private final Map<KubeObject.Key, EarlierManifests> manifests = new HashMap<>();

    private final Set<KubeObject.Key> deployed = new HashSet<>();
    private final Set<KubeObject.Key> hooks = new HashSet<>();

    /** Gives the objects of each revision before the last deployed one, newest first. Only an object that is taken back needs them. */
    private final Iterator<Supplier<List<KubeObject>>> older;

    private final Map<KubeObject.Key, JsonValue> olderManifests = new HashMap<>();
    private List<KubeObject> ofBase = List.of();

    private EarlierObjects(Iterator<Supplier<List<KubeObject>>> older) {
        this.older = older;
    }

    /**
     * Reads the last deployed revision and the failed ones after it.
     *
     * @param base the only revision that Helm would look at, and so the only one that has to be readable
     */
    public static EarlierObjects of(
            ClusterReader cluster, Records records, History history, @Nullable StoredRevision base) {
        List<StoredRevision> recent = DeployedRevisions.of(history, records).sinceLastDeployed();
        EarlierObjects earlier = new EarlierObjects(history.newestFirst().stream()
                .skip(recent.size())
                .<Supplier<List<KubeObject>>>map(stored -> () -> records.readable(stored)
                        .map(revision -> objectsOf(revision, cluster))
                        .orElse(List.of()))
                .iterator());
        if (base != null) {
            Revision revision = Revision.of(base);
            earlier.ofBase = cluster.storedObjects(revision.manifest(), "current release manifest");
            earlier.add(base, revision, earlier.ofBase, cluster);
        }
        for (StoredRevision stored : recent) {
            if (!stored.equals(base)) {
                records.readable(stored)
                        .ifPresent(revision -> earlier.add(stored, revision, objectsOf(revision, cluster), cluster));
            }
        }
        return earlier;
    }

    /** The objects of a hook that can exist. A malformed hook has none, and fails only when it is run. */
    public static List<KubeObject> objectsOf(HookRecord hook, ClusterReader cluster) {
        return cluster.storedObjectsIfSound(hook.manifest(), reason -> {});
    }

    private static List<KubeObject> objectsOf(Revision revision, ClusterReader cluster) {
        return cluster.storedObjectsIfSound(
                revision.manifest(),
                reason -> cluster.warnings()
                        .accept("cannot look for what revision " + revision.number() + " has left: " + reason));
    }

    List<KubeObject> ofBase() {
        return ofBase;
    }

    Collection<Listed> all() {
        return listed.values();
    }

    public EarlierManifests manifestsOf(KubeObject object) {
        return manifests.getOrDefault(object.key(), EarlierManifests.NONE);
    }

    /** Whether any of these objects is in the cluster as the release's, or may be. */
    public boolean anyIsLive(ClusterReader cluster, String release) {
        return cluster.api().workers().map(all().stream().map(Listed::object).toList(), cluster::live).stream()
                .anyMatch(live -> live.equals(ApiClient.UNREADABLE)
                        || cluster.ownership(release).ownerOf(live) == Ownership.Owner.THIS_RELEASE);
    }

    /** The object as a candidate for deletion. */
    RemovalPlanner.Candidate candidate(Listed each, RemovalPlanner.Cause cause) {
        return new RemovalPlanner.Candidate(each.object(), cause, saysKeep(each.object()), each.attemptedAt());
    }

    /** The last manifest of an object that an older revision had, and that was kept when the chart dropped it. */
    Optional<JsonValue> olderManifestOf(KubeObject object) {
        while (!olderManifests.containsKey(object.key()) && older.hasNext()) {
            older.next().get().forEach(found -> olderManifests.putIfAbsent(found.key(), found.body()));
        }
        return Optional.ofNullable(olderManifests.get(object.key()));
    }

    public boolean saysKeep(KubeObject object) {
        return manifestsOf(object).all().stream().anyMatch(ResourcePolicy::saysKeep);
    }

    /** Whether a rollout or a hook that succeeded has written it, so that it was the release's then. */
    public boolean wasDeployed(KubeObject object) {
        return deployed.contains(object.key());
    }

    boolean lists(KubeObject object) {
        return listed.containsKey(object.key());
    }

    boolean wasHook(KubeObject object) {
        return hooks.contains(object.key());
    }

    private void add(StoredRevision stored, Revision release, List<KubeObject> objects, ClusterReader cluster) {
        cluster.secrets().noteRecord(release.record());
        boolean succeeded = release.status() != RevisionStatus.UNINSTALLED && !DeployedRevisions.hasFailed(release);
        for (KubeObject object : objects) {
            // Objects are dated by the server, so the client's clock serves only for a record in a database.
            Optional<Instant> began = Timestamps.read(new JsonValue(stored.created()))
                    .or(() -> release.time("last_deployed"))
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
        for (HookRecord hook : release.hooks()) {
            for (KubeObject object : objectsOf(hook, cluster)) {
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
}
