package dev.pintle.release;

import dev.pintle.chart.Lookup;
import dev.pintle.chart.Manifest;
import dev.pintle.chart.RenderRequest;
import dev.pintle.chart.Rendering;
import dev.pintle.chart.Values;
import dev.pintle.chart.internal.render.RenderAccess;
import dev.pintle.release.internal.api.ApiClient;
import dev.pintle.release.internal.apply.Method;
import dev.pintle.release.internal.inspect.ClusterLookup;
import dev.pintle.release.internal.objects.Definitions;
import dev.pintle.release.internal.objects.KubeObject;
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
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Applies a chart's {@code crds/}, which come before rendering so that templates can see them. */
final class CrdInstaller {
    /** Ends a trial render that would depend on the definitions being there. */
    private static final class Inconclusive extends RuntimeException {}

    private final ReleaseContext context;
    private final ChartRollout<?> request;
    private final Values values;
    private final List<Manifest> files;

    CrdInstaller(ReleaseContext context, ChartRollout<?> request, Values values) {
        this.context = context;
        this.request = request;
        this.values = values;
        this.files = request.chart.crds(
                new RevisionRenderer(context, request).offline(values).build());
    }

    /**
     * Finds what is wrong with the chart or the values while nothing has changed yet, and then applies them. Other
     * releases may rely on a definition that exists, so it is changed only if the request asks for that.
     *
     * @param creation how the missing ones are created
     * @param check gets a trial render, and the objects that are about to be applied
     */
    void apply(
            Method creation,
            UnaryOperator<RenderRequest.Builder> trialOptions,
            BiConsumer<Rendering, List<JsonValue>> check) {
        if (files.isEmpty()) {
            return;
        } else if (request.isDryRun()) {
            context.warn(
                    "this chart or one of its subcharts contains CRDs, which a dry run does not install. Rendering may fail or contain inaccuracies");
            return;
        }
        Map<KubeObject.Key, String> sources = new HashMap<>();
        List<KubeObject> objects = new ArrayList<>();
        for (Manifest file : files) {
            for (KubeObject object : objectsOf(file)) {
                objects.add(object);
                sources.put(object.key(), file.source());
            }
        }
        List<JsonValue> live = request.upgradesCrds ? List.of() : liveStatesOf(objects);
        List<KubeObject> wanted = request.upgradesCrds ? objects : select(objects, live, this::isMissing);
        if (!request.upgradesCrds) {
            warnOf(select(objects, live, (object, found) -> found.isPresent() && differs(object, found)));
        }
        if (wanted.isEmpty()) {
            return;
        }
        trial(Definitions.servedBy(wanted), trialOptions)
                .ifPresent(trial -> check.accept(
                        trial, wanted.stream().map(KubeObject::body).toList()));
        // Whoever installed a definition manages its fields. Only a plain create spares one that could not be read.
        Method method = request.upgradesCrds
                ? new Method.ServerSide(true)
                : live.contains(ApiClient.UNREADABLE) ? new Method.ClientSide() : creation;
        context.applier().ensure(wanted, method, object -> "failed to install CRD " + sources.get(object.key()));
    }

    /** An upgrade does not need these files to be sound, nor the right to read definitions. */
    void warnIfOutdated() {
        try {
            List<KubeObject> objects =
                    files.stream().flatMap(file -> objectsOf(file).stream()).toList();
            warnOf(select(objects, liveStatesOf(objects), (object, found) -> differs(object, found)));
        } catch (OperationFailure e) {
            // Nothing can be said.
        }
    }

    /** A user who may not read a definition can still see whether its kinds are served. */
    private boolean isMissing(KubeObject object, JsonValue live) {
        return live.equals(ApiClient.UNREADABLE)
                ? !object.type().isDefinition()
                        || !context.discovery().apiVersions().containsAll(Definitions.servedBy(List.of(object)))
                : !live.isPresent();
    }

    private List<JsonValue> liveStatesOf(List<KubeObject> objects) {
        return context.api()
                .workers()
                .map(
                        objects,
                        object -> object.name().isEmpty()
                                ? JsonValue.MISSING
                                : context.api().findUnlessForbidden(object.target()));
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
                && !Definitions.isUpToDate(live, object.body());
    }

    private void warnOf(List<KubeObject> outdated) {
        if (!outdated.isEmpty()) {
            context.warn("the chart's crds/ differ from the cluster's, and are applied only with --upgrade-crds: "
                    + outdated.stream().map(KubeObject::name).collect(Collectors.joining(", ")));
        }
    }

    private Optional<Rendering> trial(Set<String> coming, UnaryOperator<RenderRequest.Builder> options) {
        Lookup cluster = new ClusterLookup(context.api(), context.discovery());
        Lookup lookup = (apiVersion, kind, namespace, name) -> {
            if (coming.contains(apiVersion) || kind.equals("CustomResourceDefinition")) {
                throw new Inconclusive();
            }
            return cluster.find(apiVersion, kind, namespace, name);
        };
        RenderRequest.Builder render = options.apply(new RevisionRenderer(context, request).onCluster(values, coming))
                .lookup(lookup);
        try {
            if (RenderAccess.hasPostRenderer(render.build())) {
                // It may run only once, and without it the objects are not known. The templates and values can be
                // tried.
                request.chart.render(render.postRenderer(manifests -> "{}").build());
                return Optional.empty();
            }
            return Optional.of(request.chart.render(render.build()));
        } catch (Inconclusive e) {
            return Optional.empty();
        }
    }

    private List<KubeObject> objectsOf(Manifest file) {
        try {
            return context.manifests().read(file.text(), List.of());
        } catch (OperationFailure e) {
            throw e.during("failed to install CRD " + file.source());
        }
    }
}
