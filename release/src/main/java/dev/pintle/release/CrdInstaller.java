package dev.pintle.release;

import dev.pintle.chart.Lookup;
import dev.pintle.chart.Manifest;
import dev.pintle.chart.Rendering;
import dev.pintle.net.internal.report.OperationFailure;
import dev.pintle.release.internal.apply.Applier;
import dev.pintle.release.internal.apply.Method;
import dev.pintle.release.internal.inspect.ClusterLookup;
import dev.pintle.release.internal.objects.Definitions;
import dev.pintle.release.internal.objects.KubeObject;
import dev.pintle.release.internal.objects.ManifestReader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Applies a chart's {@code crds/}, which come before rendering so that templates can see them. */
record CrdInstaller(Session session, Install request) {

    /** Ends a trial render that would depend on the definitions being there. */
    private static final class Inconclusive extends RuntimeException {}

    void install(Method method) {
        Drafter drafter = new Drafter(session, request);
        List<Manifest> files =
                request.chart.crds(drafter.offline(request.values).build());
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
        Set<String> coming = Definitions.servedBy(objects);
        rehearse(drafter, coming);
        new Applier(session.api(), session.discovery())
                .ensure(objects, method, object -> "failed to install CRD " + sources.get(object.key()));
    }

    /** Finds what is wrong with the chart or the values while nothing has changed yet. */
    private void rehearse(Drafter drafter, Set<String> coming) {
        Lookup cluster = new ClusterLookup(session.api(), session.discovery());
        Lookup lookup = (apiVersion, kind, namespace, name) -> {
            if (coming.contains(apiVersion) || kind.equals("CustomResourceDefinition")) {
                throw new Inconclusive();
            }
            return cluster.find(apiVersion, kind, namespace, name);
        };
        try {
            Rendering trial = request.chart.render(
                    drafter.onCluster(request.values, coming).lookup(lookup).build());
            drafter.adoptable(existingTypesIn(trial, coming), "install");
        } catch (Inconclusive e) {
            // The real render decides.
        }
    }

    private List<KubeObject> existingTypesIn(Rendering trial, Set<String> coming) {
        try {
            return session.manifests()
                    .resolve(trial.manifests().stream()
                            .flatMap(document -> ManifestReader.documents(document.text()).stream())
                            .filter(document ->
                                    !coming.contains(document.text("apiVersion") + "/" + document.text("kind")))
                            .toList());
        } catch (OperationFailure e) {
            throw e.during("unable to build kubernetes objects from release manifest");
        }
    }

    private List<KubeObject> objectsOf(Manifest file) {
        try {
            return session.manifests().read(file.text());
        } catch (OperationFailure e) {
            throw e.during("failed to install CRD " + file.source());
        }
    }
}
