package dev.pintle.release.internal.plan;

import dev.pintle.chart.Lookup;
import dev.pintle.chart.Manifest;
import dev.pintle.chart.RenderRequest;
import dev.pintle.chart.Rendering;
import dev.pintle.chart.internal.render.RenderAccess;
import dev.pintle.release.internal.api.ApiClient;
import dev.pintle.release.internal.apply.ObjectChange;
import dev.pintle.release.internal.apply.WriteMethod;
import dev.pintle.release.internal.inspect.ClusterLookup;
import dev.pintle.release.internal.objects.ClusterReader;
import dev.pintle.release.internal.objects.CrdTypes;
import dev.pintle.release.internal.objects.KubeObject;
import dev.pintle.release.internal.objects.ManifestReader;
import dev.pintle.release.internal.report.Events;
import dev.pintle.support.internal.report.OperationFailure;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Works out which of a chart's {@code crds/} to apply. They come before the render, so that templates can see them. */
final class CrdPlanner {
    /** Ends a trial render that would depend on the definitions being there. */
    private static final class Inconclusive extends RuntimeException {}

    private final ClusterReader cluster;
    private final RevisionRenderer renderer;
    private final Events events;
    private final List<Manifest> files;

    CrdPlanner(ClusterReader cluster, RevisionRenderer renderer, Events events) {
        this.cluster = cluster;
        this.renderer = renderer;
        this.events = events;
        this.files = renderer.options().crds() == ChartOptions.Crds.SKIP
                ? List.of()
                : renderer.options().chart().crds(renderer.offline().build());
    }

    /**
     * Other releases may rely on a definition that exists, so it is changed only if the options ask for that.
     *
     * @param creation how the missing ones are created
     */
    CrdPlan plan(WriteMethod creation) {
        boolean upgrades = renderer.options().crds() == ChartOptions.Crds.UPGRADE;
        Map<KubeObject.Key, String> sources = new HashMap<>();
        List<KubeObject> objects = new ArrayList<>();
        for (Manifest file : files) {
            for (KubeObject object : objectsOf(file)) {
                objects.add(object);
                sources.put(object.key(), file.source());
            }
        }
        List<ObjectChange> all = withLiveStates(objects);
        if (upgrades) {
            return new CrdPlan(all, new WriteMethod.ServerSide(true), sources);
        }
        warnOfOutdated(all);
        // Whoever installed a definition manages its fields. Only a plain create spares one that could not be read.
        boolean isBlind = all.stream().anyMatch(crd -> crd.live().equals(ApiClient.UNREADABLE));
        return new CrdPlan(
                all.stream().filter(this::isMissing).toList(),
                isBlind ? new WriteMethod.ClientSide() : creation,
                sources);
    }

    /** Warns of definitions that differ from the cluster's. It never fails, since an upgrade that leaves them needs neither sound files nor the right to read. */
    void warnIfOutdated() {
        try {
            warnOfOutdated(withLiveStates(
                    files.stream().flatMap(file -> objectsOf(file).stream()).toList()));
        } catch (OperationFailure e) {
            // Whether they differ stays unknown.
        }
    }

    /** A user who may not read a definition can still see whether its kinds are served. */
    private boolean isMissing(ObjectChange crd) {
        KubeObject object = crd.target();
        return crd.live().equals(ApiClient.UNREADABLE)
                ? !object.type().isDefinition()
                        || !cluster.discovery().apiVersions().containsAll(CrdTypes.servedBy(List.of(object)))
                : !crd.existed();
    }

    private List<ObjectChange> withLiveStates(List<KubeObject> objects) {
        return cluster.api()
                .workers()
                .map(objects, object -> ObjectChange.creating(object).withLive(cluster.live(object)));
    }

    private static boolean differs(ObjectChange crd) {
        return crd.target().type().isDefinition()
                && crd.existed()
                && !crd.live().equals(ApiClient.UNREADABLE)
                && !CrdTypes.isUpToDate(crd.live(), crd.target().body());
    }

    private void warnOfOutdated(List<ObjectChange> crds) {
        List<String> outdated = crds.stream()
                .filter(CrdPlanner::differs)
                .map(crd -> crd.target().name())
                .toList();
        if (!outdated.isEmpty()) {
            events.warn("the chart's crds/ differ from the cluster's, and are applied only with --upgrade-crds: "
                    + String.join(", ", outdated));
        }
    }

    /** A render as if the definitions were there, unless there are none or it would depend on them. */
    Optional<Rendering> trial(CrdPlan crds) {
        if (crds.changes().isEmpty()) {
            return Optional.empty();
        }
        Set<String> coming = crds.apiVersions();

        Lookup live = new ClusterLookup(cluster.api(), cluster.discovery());
        Lookup lookup = (apiVersion, kind, namespace, name) -> {
            if (coming.contains(apiVersion) || kind.equals("CustomResourceDefinition")) {
                throw new Inconclusive();
            }
            return live.find(apiVersion, kind, namespace, name);
        };
        RenderRequest.Builder render = renderer.onCluster(coming, lookup);
        try {
            if (RenderAccess.hasPostRenderer(render.build())) {
                // A post-renderer may run only once, so only the templates and values are tried.
                renderer.render(render.postRenderer(manifests -> "{}"));
                return Optional.empty();
            }
            return Optional.of(renderer.render(render));
        } catch (Inconclusive e) {
            return Optional.empty();
        }
    }

    private List<KubeObject> objectsOf(Manifest file) {
        try {
            return cluster.manifests().resolve(ManifestReader.documents(file.text()), List.of());
        } catch (OperationFailure e) {
            throw e.during("failed to install CRD " + file.source());
        }
    }
}
