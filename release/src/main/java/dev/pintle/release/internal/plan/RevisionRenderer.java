package dev.pintle.release.internal.plan;

import static java.util.Objects.requireNonNull;

import dev.pintle.chart.Lookup;
import dev.pintle.chart.Manifest;
import dev.pintle.chart.RenderRequest;
import dev.pintle.chart.Rendering;
import dev.pintle.chart.internal.render.RenderAccess;
import dev.pintle.release.internal.api.RequestPath;
import dev.pintle.release.internal.history.HookRecord;
import dev.pintle.release.internal.history.Revision;
import dev.pintle.release.internal.history.Timestamps;
import dev.pintle.release.internal.inspect.ClusterLookup;
import dev.pintle.release.internal.objects.ClusterReader;
import dev.pintle.release.internal.objects.KubeObject;
import dev.pintle.release.internal.objects.ManifestHead;
import dev.pintle.release.internal.objects.ManifestReader;
import dev.pintle.release.internal.objects.RejectedObjects;
import dev.pintle.release.internal.storage.RecordFormat;
import dev.pintle.release.internal.storage.StoredIntegers;
import dev.pintle.support.internal.json.JsonValue;
import dev.pintle.support.internal.report.OperationFailure;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Renders a chart into the next revision of a release, and into that revision's objects. */
record RevisionRenderer(ClusterReader cluster, Clock clock, ChartOptions options) {
    private static final String HIDDEN = "# HIDDEN: The Secret output has been suppressed";

    /** The part of a render request that needs no cluster. */
    RenderRequest.Builder offline() {
        return withOptions(RenderRequest.builder());
    }

    private RenderRequest.Builder withOptions(RenderRequest.Builder render) {
        // A template may copy what it finds in a Secret.
        RenderAccess.onSecretFound(render, found -> cluster.secrets().noteObject(new JsonValue(found)));
        options.rendering().accept(render);
        return render.releaseName(options.change().name())
                .namespace(cluster.namespace())
                .values(options.values());
    }

    /** A render request with the cluster's capabilities and, as if it served them already, some more API versions. */
    RenderRequest.Builder onCluster(Set<String> comingApiVersions) {
        return onCluster(comingApiVersions, lookup(comingApiVersions));
    }

    /** The lookup is set before the caller's options, so that a lookup among those takes its place. */
    RenderRequest.Builder onCluster(Set<String> comingApiVersions, Lookup standard) {
        JsonValue version = cluster.api().get(RequestPath.of("version"));
        Set<String> apiVersions = new TreeSet<>(cluster.discovery().apiVersions());
        apiVersions.addAll(comingApiVersions);
        apiVersions.addAll(options.assumptions().apiVersions());
        RenderRequest.Builder render = (options.isClientOnly()
                        ? offline()
                        : withOptions(RenderRequest.builder().lookup(standard)))
                .cluster(version.text("gitVersion"), version.text("major"), version.text("minor"), apiVersions);
        options.assumptions().setKubeVersion(render);
        return render;
    }

    /** An API version that is still to come has no objects. */
    private Lookup lookup(Set<String> comingApiVersions) {
        Lookup live = new ClusterLookup(cluster.api(), cluster.discovery());
        return (apiVersion, kind, namespace, name) -> {
            if (comingApiVersions.contains(apiVersion)
                    && !cluster.discovery().apiVersions().contains(apiVersion)) {
                return Map.of();
            }
            return live.find(apiVersion, kind, namespace, name);
        };
    }

    Rendering render(RenderRequest.Builder request) {
        return options.chart().render(request.build());
    }

    /** The record of a rendering, with no status yet. */
    Revision revision(Rendering rendering, int number, boolean isServerSide) {
        String now = Timestamps.now(clock);
        JsonValue record = JsonValue.EMPTY
                .with("name", options.change().name())
                .with("info", Map.of("first_deployed", now, "last_deployed", now, "notes", rendering.notes()))
                .with("chart", RenderAccess.storedChart(rendering, clock.getZone()))
                .with("config", options.values().toMap())
                .with(
                        "manifest",
                        rendering.manifests().stream().map(this::printed).collect(Collectors.joining()))
                .with("version", (long) number)
                .with("namespace", cluster.namespace());
        if (options.keepsIntegers()) {
            record = StoredIntegers.notedIn(record);
        }
        Revision revision = new Revision(
                        RecordFormat.normalise(cluster.secrets().withEncryptedKeys(record)),
                        options.labels(),
                        rendering)
                .withServerSide(isServerSide)
                .withHooks(rendering.hooks().stream().map(this::recorded).toList());
        cluster.secrets().noteRecord(revision.record());
        Stream.concat(rendering.manifests().stream(), rendering.hooks().stream())
                .filter(this::isHidden)
                .forEach(hidden -> cluster.secrets().noteManifest(hidden.text()));
        return revision;
    }

    private HookRecord recorded(Manifest hook) {
        HookRecord whole = HookRecord.of(hook);
        return isHidden(hook) ? new HookRecord(whole.record().with("manifest", HIDDEN)) : whole;
    }

    /**
     * The objects that a rendered revision is to have, with the marks of its release.
     *
     * @param crds about to be applied. They may define the objects' types, as the revision's hooks may
     * @param whose Helm's words for the manifest
     */
    List<KubeObject> objectsOf(Revision rendered, List<JsonValue> crds, String whose) {
        List<String> texts = requireNonNull(rendered.rendering()).manifests().stream()
                .map(document -> document.text() + "\n")
                .toList();
        return objectsOf(rendered, texts, cluster, crds, whose);
    }

    static List<KubeObject> objectsOf(
            Revision revision, List<String> texts, ClusterReader cluster, List<JsonValue> crds, String whose) {

        try {
            List<JsonValue> definitions = new ArrayList<>(crds);
            revision.hooks().stream()
                    .filter(hook -> hook.kind().equals("CustomResourceDefinition"))
                    .forEach(hook -> definitions.addAll(ManifestReader.documents(hook.manifest())));
            return cluster.manifests().resolve(ManifestReader.documents(texts), definitions).stream()
                    .map(cluster.ownership(revision.name())::stamp)
                    .toList();
        } catch (OperationFailure e) {
            throw RejectedObjects.traced(
                    e, revision.rendering(), e.during("unable to build kubernetes objects from " + whose));
        }
    }

    private String printed(Manifest document) {
        return "---\n# Source: " + document.source() + "\n" + (isHidden(document) ? HIDDEN : document.text()) + "\n";
    }

    private boolean isHidden(Manifest document) {
        return options.hidesSecrets()
                && document.kind().equals("Secret")
                && ManifestHead.of(document.text()).apiVersion().equals("v1");
    }
}
