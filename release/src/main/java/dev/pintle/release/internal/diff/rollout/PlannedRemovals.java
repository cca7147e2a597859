package dev.pintle.release.internal.diff.rollout;

import dev.pintle.release.internal.diff.Document;
import dev.pintle.release.internal.diff.ObjectPair;
import dev.pintle.release.internal.objects.ClusterReader;
import dev.pintle.release.internal.objects.KubeObject;
import dev.pintle.release.internal.objects.ResourcePolicy;
import dev.pintle.release.internal.plan.RemovalPlanner;
import dev.pintle.release.internal.plan.RolloutOptions;
import dev.pintle.release.internal.report.Events;
import dev.pintle.support.internal.json.JsonValue;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Corrects a comparison of manifests by what a plan really deletes. */
final class PlannedRemovals {
    private PlannedRemovals() {}

    /** Marks the objects that stay, and adds those that only a revision outside the comparison lists, such as orphans. */
    static List<ObjectPair> over(List<ObjectPair> pairs, RemovalPlanner.Removals removals, String namespace) {
        Map<KubeObject.Key, Events.Keep> kept = new HashMap<>();
        removals.kept().forEach((object, reason) -> kept.put(object.key(), reason));
        Set<KubeObject.Key> deleted =
                KubeObject.keysOf(Stream.concat(removals.deletions().stream(), removals.failures().keySet().stream())
                        .map(RemovalPlanner.Candidate::object)
                        .toList());
        Map<KubeObject.Key, KubeObject> unmatched = new LinkedHashMap<>();
        removals.candidates().stream()
                .map(RemovalPlanner.Candidate::object)
                .filter(object -> kept.containsKey(object.key()) || deleted.contains(object.key()))
                .forEach(object -> unmatched.put(object.key(), object));

        List<ObjectPair> corrected = new ArrayList<>();
        for (ObjectPair pair : pairs) {
            Optional<KubeObject.Key> dropped =
                    pair.after() == null ? pair.latest().keyAmong(unmatched.keySet(), namespace) : Optional.empty();
            dropped.ifPresent(unmatched::remove);
            corrected.add(new ObjectPair(pair.before(), pair.after(), dropped.map(kept::get)));
        }

        unmatched.forEach((key, object) ->
                corrected.add(new ObjectPair(Document.of(object.body()), null, Optional.ofNullable(kept.get(key)))));
        return corrected;
    }

    /** Judges the objects that the pairs drop, for an upgrade that was planned without looking at the cluster's objects. */
    static RemovalPlanner.Removals judge(List<ObjectPair> pairs, ClusterReader cluster, RolloutOptions options) {
        List<JsonValue> dropped = pairs.stream()
                .filter(pair -> pair.after() == null)
                .map(pair -> pair.latest().body())
                .filter(body ->
                        !body.at("metadata", "annotations", "helm.sh/hook").isPresent())
                .toList();
        RemovalPlanner.Cause cause =
                options.deletesData() ? RemovalPlanner.Cause.REQUESTED : RemovalPlanner.Cause.DROPPED;
        return new RemovalPlanner(
                        cluster.api(), cluster.ownership(options.change().name()))
                .plan(cluster.manifests().resolveStored(dropped, cluster.warnings()).stream()
                        .map(object ->
                                new RemovalPlanner.Candidate(object, cause, ResourcePolicy.saysKeep(object.body())))
                        .toList());
    }
}
