package dev.pintle.release;

import dev.pintle.chart.Lookup;
import dev.pintle.chart.Manifest;
import dev.pintle.chart.RenderRequest;
import dev.pintle.chart.Rendering;
import dev.pintle.chart.Values;
import dev.pintle.net.internal.json.Tree;
import dev.pintle.net.internal.report.OperationFailure;
import dev.pintle.release.internal.apply.Method;
import dev.pintle.release.internal.inspect.ClusterLookup;
import dev.pintle.release.internal.objects.Definitions;
import dev.pintle.release.internal.objects.KubeObject;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** Applies a chart's {@code crds/}, which come before rendering so that templates can see them. */
final class CrdInstaller {
    /** Ends a trial render that would depend on the definitions being there. */
    private static final class Inconclusive extends RuntimeException {}

    private final Session session;
    private final ChartRollout<?> request;
    private final Values values;
    private final List<Manifest> files;

    CrdInstaller(Session session, ChartRollout<?> request, Values values) {
        this.session = session;
        this.request = request;
        this.values = values;
        this.files =
                request.chart.crds(new Drafter(session, request).offline(values).build());
    }

    /**
     * Finds what is wrong with the chart or the values while nothing has changed yet, and then applies them.
     *
     * @param check gets a trial render, and the objects that are about to be applied
     */
    void apply(
            Method method, UnaryOperator<RenderRequest.Builder> trialOptions, BiConsumer<Rendering, List<Tree>> check) {
        if (files.isEmpty()) {
            return;
        } else if (request.isDryRun()) {
            session.warn(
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
        trial(Definitions.servedBy(objects), trialOptions)
                .ifPresent(trial -> check.accept(
                        trial, objects.stream().map(KubeObject::body).toList()));
        session.applier().ensure(objects, method, object -> "failed to install CRD " + sources.get(object.key()));
    }

    /** An upgrade does not need these files to be sound, nor the right to read definitions. */
    void warnIfOutdated() {
        try {
            List<KubeObject> definitions = files.stream()
                    .flatMap(file -> objectsOf(file).stream())
                    .filter(object -> object.type().isDefinition())
                    .toList();
            String outdated = session
                    .api()
                    .workers()
                    .map(
                            definitions,
                            wanted -> session.api()
                                            .find(wanted.target())
                                            .filter(live -> Definitions.isUpToDate(live, wanted.body()))
                                            .isPresent()
                                    ? ""
                                    : wanted.name())
                    .stream()
                    .filter(name -> !name.isEmpty())
                    .collect(Collectors.joining(", "));
            if (!outdated.isEmpty()) {
                session.warn("the chart's crds/ differ from the cluster's, and are applied only with --upgrade-crds: "
                        + outdated);
            }
        } catch (OperationFailure e) {
            // Nothing can be said.
        }
    }

    private Optional<Rendering> trial(Set<String> coming, UnaryOperator<RenderRequest.Builder> options) {
        Lookup cluster = new ClusterLookup(session.api(), session.discovery());
        Lookup lookup = (apiVersion, kind, namespace, name) -> {
            if (coming.contains(apiVersion) || kind.equals("CustomResourceDefinition")) {
                throw new Inconclusive();
            }
            return cluster.find(apiVersion, kind, namespace, name);
        };
        RenderRequest.Builder render = options.apply(new Drafter(session, request).onCluster(values, coming))
                .lookup(lookup);
        try {
            if (render.build().hasPostRenderer()) {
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
            return session.manifests().read(file.text(), List.of());
        } catch (OperationFailure e) {
            throw e.during("failed to install CRD " + file.source());
        }
    }
}
