package dev.pintle.release;

import dev.pintle.chart.Manifest;
import dev.pintle.chart.RenderRequest;
import dev.pintle.chart.Rendering;
import dev.pintle.chart.Values;
import dev.pintle.chart.internal.render.RenderAccess;
import dev.pintle.release.internal.api.Target;
import dev.pintle.release.internal.inspect.ClusterLookup;
import dev.pintle.release.internal.objects.KubeObject;
import dev.pintle.release.internal.objects.ManifestHead;
import dev.pintle.release.internal.objects.Ownership;
import dev.pintle.release.internal.storage.RecordFormat;
import dev.pintle.support.internal.json.JsonValue;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** Renders a chart into the next revision of a release. */
record RevisionRenderer(ReleaseContext context, ChartRollout<?> request) {
    private static final String HIDDEN = "# HIDDEN: The Secret output has been suppressed";

    /** What needs no cluster. */
    RenderRequest.Builder offline(Values values) {
        RenderRequest.Builder render = RenderRequest.builder()
                .clock(context.clock())
                .schemaFetcher(context.schemaFetcher())
                .onWarning(warning -> context.warn(warning.toString()));
        request.renderOptions.accept(render);
        return render.releaseName(request.name).namespace(context.namespace()).values(values);
    }

    /** With the cluster's capabilities and, as if it served them already, some more. */
    RenderRequest.Builder onCluster(Values values, Set<String> comingApiVersions) {
        JsonValue version = context.api().get(Target.of("version"));
        Set<String> apiVersions = new TreeSet<>(context.discovery().apiVersions());
        apiVersions.addAll(comingApiVersions);
        apiVersions.addAll(request.assumptions.apiVersions());
        RenderRequest.Builder render = offline(values)
                .cluster(version.text("gitVersion"), version.text("major"), version.text("minor"), apiVersions);
        request.assumptions.setKubeVersion(render);
        return request.dryRun == DryRun.CLIENT
                ? render
                : render.lookup(new ClusterLookup(context.api(), context.discovery()));
    }

    /** A revision with no status yet. */
    Release draft(Rendering rendering, Values values, int revision, Map<String, String> labels, ApplyMethod method) {
        context.rejections().expectFrom(rendering);
        String now = context.now();
        JsonValue record = JsonValue.EMPTY
                .with("name", request.name)
                .with("info", Map.of("first_deployed", now, "last_deployed", now, "notes", rendering.notes()))
                .with(
                        "chart",
                        RenderAccess.storedChart(rendering, context.clock().getZone()))
                .with("config", values.toMap())
                .with(
                        "manifest",
                        rendering.manifests().stream().map(this::printed).collect(Collectors.joining()))
                .with("version", (long) revision)
                .with("namespace", context.namespace())
                .with("apply_method", method.stored);
        return new Release(RecordFormat.normalise(record), labels, rendering)
                .withHooks(rendering.hooks().stream().map(Hook::of).toList());
    }

    /** The objects of a revision, with the marks of their release. The earlier objects may define their types. */
    List<KubeObject> owned(Release draft, List<JsonValue> earlier, String whose) {
        if (request.assumptions.objectsAreValid()) {
            return List.of();
        }
        return context.objectsToApply(draft, earlier, whose).stream()
                .map(ownership()::stamp)
                .toList();
    }

    private Ownership ownership() {
        return new Ownership(request.name, context.namespace());
    }

    private String printed(Manifest document) {
        boolean hidden = request.hidesSecrets
                && document.kind().equals("Secret")
                && ManifestHead.of(document.text()).apiVersion().equals("v1");
        return "---\n# Source: " + document.source() + "\n" + (hidden ? HIDDEN : document.text()) + "\n";
    }
}
