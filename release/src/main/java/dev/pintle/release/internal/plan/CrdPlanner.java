package dev.pintle.release.internal.plan;

import dev.pintle.chart.Lookup;
import dev.pintle.chart.Manifest;
import dev.pintle.chart.RenderRequest;
import dev.pintle.chart.Rendering;
import dev.pintle.chart.internal.render.RenderAccess;
import dev.pintle.release.internal.api.ApiClient;
import dev.pintle.release.internal.apply.WriteMethod;
import dev.pintle.release.internal.inspect.ClusterLookup;
import dev.pintle.release.internal.objects.ClusterReader;
import dev.pintle.release.internal.objects.CrdTypes;
import dev.pintle.release.internal.objects.KubeObject;
import dev.pintle.release.internal.objects.ManifestReader;
import dev.pintle.release.internal.report.Events;
import dev.pintle.support.internal.json.JsonValue;
import dev.pintle.support.internal.report.OperationFailure;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Works out which of a chart's {@code crds/} to apply. They come before the render, so that templates can see them. */
public final class CrdPlanner {
    /**
     * The definitions to apply, and how.
     *
     * @param sources the file of each
     */
    public record CrdPlan(List<KubeObject> objects, WriteMethod method, Map<KubeObject.Key, String> sources) {
        static final CrdPlan NONE = new CrdPlan(List.of(), new WriteMethod.ClientSide(), Map.of());
    }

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
     * Other releases may rely on a definition that exists, so it is changed only if the options ask for that. If any is to be
     * applied, a trial render first finds what is wrong with the chart or the values.
     *
     * @param creation how the missing ones are created
     * @param check gets the trial render, and the objects that are to be applied
     */
    CrdPlan plan(WriteMethod creation, BiConsumer<Rendering, List<JsonValue>> check) {
        boolean upgrades = renderer.options().crds() == ChartOptions.Crds.UPGRADE;

        if (files.isEmpty()) {
            return CrdPlan.NONE;
        } else if (renderer.options().change().isDryRun()) {
            events.warn(
                    "this chart or one of its subcharts contains CRDs, which a dry run does not install. Rendering may fail or contain inaccuracies");
            return CrdPlan.NONE;
        }
        Map<KubeObject.Key, String> sources = new HashMap<>();
        List<KubeObject> objects = new ArrayList<>();
        for (Manifest file : files) {
            for (KubeObject object : objectsOf(file)) {
                objects.add(object);
                sources.put(object.key(), file.source());
            }
        }
        List<JsonValue> live = upgrades ? List.of() : liveStatesOf(objects);
        List<KubeObject> wanted = upgrades ? objects : select(objects, live, this::isMissing);
        if (!upgrades) {
            warnOf(select(objects, live, (object, found) -> found.isPresent() && differs(object, found)));
        }
        if (wanted.isEmpty()) {
            return CrdPlan.NONE;
        }
        trial(CrdTypes.servedBy(wanted))
                .ifPresent(trial -> check.accept(
                        trial, wanted.stream().map(KubeObject::body).toList()));
        // Whoever installed a definition manages its fields. Only a plain create spares one that could not be read.
        WriteMethod method = upgrades
                ? new WriteMethod.ServerSide(true)
                : live.contains(ApiClient.UNREADABLE) ? new WriteMethod.ClientSide() : creation;
        return new CrdPlan(wanted, method, sources);
    }

    /** Warns of definitions that differ from the cluster's. It never fails, since an upgrade that leaves them needs neither sound files nor the right to read. */
    void warnIfOutdated() {
        try {
            List<KubeObject> objects =
                    files.stream().flatMap(file -> objectsOf(file).stream()).toList();
            warnOf(select(objects, liveStatesOf(objects), (object, found) -> differs(object, found)));
        } catch (OperationFailure e) {
            // Whether they differ stays unknown.
        }
    }

    /** A user who may not read a definition can still see whether its kinds are served. */
    private boolean isMissing(KubeObject object, JsonValue live) {
        return live.equals(ApiClient.UNREADABLE)
                ? !object.type().isDefinition()
                        || !cluster.discovery().apiVersions().containsAll(CrdTypes.servedBy(List.of(object)))
                : !live.isPresent();
    }

    private List<JsonValue> liveStatesOf(List<KubeObject> objects) {
        return cluster.api().workers().map(objects, cluster::live);
    }

    private static List<KubeObject> select(
            List<KubeObject> objects, List<JsonValue> live, BiPredicate<KubeObject, JsonValue> test) {
        return IntStream.range(0, objects.size())
                .filter(i -> test.test(objects.get(i), live.get(i)))
                .mapToObj(objects::get)
                .toList();
    }

    private static boolean differs(KubeObject object, JsonValue live) {
        return object.type().isDefinition()
                && !live.equals(ApiClient.UNREADABLE)
                && !CrdTypes.isUpToDate(live, object.body());
    }

    private void warnOf(List<KubeObject> outdated) {
        if (!outdated.isEmpty()) {
            events.warn("the chart's crds/ differ from the cluster's, and are applied only with --upgrade-crds: "
                    + outdated.stream().map(KubeObject::name).collect(Collectors.joining(", ")));
        }
    }

    private Optional<Rendering> trial(Set<String> coming) {
        Lookup live = new ClusterLookup(cluster.api(), cluster.discovery());
        Lookup lookup = (apiVersion, kind, namespace, name) -> {
            if (coming.contains(apiVersion) || kind.equals("CustomResourceDefinition")) {
                throw new Inconclusive();
            }
            return live.find(apiVersion, kind, namespace, name);
        };
        RenderRequest.Builder render = renderer.onCluster(coming).lookup(lookup);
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
