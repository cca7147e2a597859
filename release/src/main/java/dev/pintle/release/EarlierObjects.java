package dev.pintle.release;

import dev.pintle.net.internal.json.Tree;
import dev.pintle.net.internal.report.OperationFailure;
import dev.pintle.release.internal.api.ApiFailure;
import dev.pintle.release.internal.objects.KubeObject;
import dev.pintle.release.internal.objects.ResourcePolicy;
import dev.pintle.release.internal.storage.Stored;
import java.util.ArrayDeque;
import java.util.ArrayList;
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
    /** An object in the manifest of a revision. */
    record Listed(KubeObject object, Stored record) {}

    private final Session session;

    /** From the newest revision that has each object. */
    private final Map<KubeObject.Key, Listed> listed = new LinkedHashMap<>();

    private final Map<KubeObject.Key, List<Tree>> manifests = new HashMap<>();
    private final Set<KubeObject.Key> deployed = new HashSet<>();
    private final Set<KubeObject.Key> hooks = new HashSet<>();

    /** Revisions before the last deployed one, newest first. They are read only for an object that is taken back. */
    private final Deque<Stored> older;

    private final Map<KubeObject.Key, Tree> olderManifests = new HashMap<>();
    private List<KubeObject> ofBase = List.of();

    private EarlierObjects(Session session, List<Stored> older) {
        this.session = session;
        this.older = new ArrayDeque<>(older);
    }

    /**
     * Reads the last deployed revision and the failed ones after it.
     *
     * @param base the only revision that Helm would look at, and so the only one that has to be readable
     */
    static EarlierObjects of(Session session, History history, @Nullable Stored base) {
        List<Stored> recent = DeployedRevisions.of(history, session).sinceLastDeployed();
        EarlierObjects earlier = new EarlierObjects(
                session, history.newestFirst().stream().skip(recent.size()).toList());
        if (base != null) {
            Release release = Release.of(base);
            earlier.ofBase = session.objects(release.manifest(), "current release manifest");
            earlier.add(base, release, earlier.ofBase);
        }
        for (Stored stored : recent) {
            if (!stored.equals(base)) {
                session.records()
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

    /** Its manifests in those revisions, as an object or as a hook. */
    List<Tree> manifestsOf(KubeObject object) {
        return manifests.getOrDefault(object.key(), List.of());
    }

    /** For an object that an older revision had, and that was kept when the chart dropped it. */
    Optional<Tree> olderManifestOf(KubeObject object) {
        while (!olderManifests.containsKey(object.key()) && !older.isEmpty()) {
            session.records()
                    .readable(older.remove())
                    .map(this::objectsIfReadable)
                    .orElse(List.of())
                    .forEach(found -> olderManifests.putIfAbsent(found.key(), found.body()));
        }
        return Optional.ofNullable(olderManifests.get(object.key()));
    }

    boolean saysKeep(KubeObject object) {
        return manifestsOf(object).stream().anyMatch(ResourcePolicy::saysKeep);
    }

    /** Whether a rollout that succeeded had it, so that it was the release's then. */
    boolean wasDeployed(KubeObject object) {
        return deployed.contains(object.key());
    }

    boolean wasHook(KubeObject object) {
        return hooks.contains(object.key());
    }

    private void add(Stored stored, Release release, List<KubeObject> objects) {
        boolean succeeded = release.status() != Status.UNINSTALLED && !DeployedRevisions.hasFailed(release);
        for (KubeObject object : objects) {
            listed.putIfAbsent(object.key(), new Listed(object, stored));
            addManifest(object);
            if (succeeded) {
                deployed.add(object.key());
            }
        }
        for (KubeObject hook : session.hookObjects(release)) {
            hooks.add(hook.key());
            addManifest(hook);
        }
    }

    private void addManifest(KubeObject object) {
        manifests.computeIfAbsent(object.key(), key -> new ArrayList<>()).add(object.body());
    }

    private List<KubeObject> objectsIfReadable(Release release) {
        try {
            return session.manifests().readStored(release.manifest(), gone -> {});
        } catch (OperationFailure e) {
            if (ApiFailure.meansUnreachable(e)) {
                throw e;
            }
            session.warn("cannot look for what revision " + release.revision() + " has left: " + e.getMessage());
            return List.of();
        }
    }
}
