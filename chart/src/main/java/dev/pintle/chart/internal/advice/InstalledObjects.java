package dev.pintle.chart.internal.advice;

import static java.util.Objects.requireNonNullElse;

import dev.pintle.chart.internal.manifest.DocumentSplitter;
import dev.pintle.chart.internal.render.RenderSettings;
import dev.pintle.chart.internal.values.NestedMaps;
import dev.pintle.chart.internal.yaml.Yaml;
import dev.pintle.gotemplate.internal.format.Fmt;
import dev.pintle.gotemplate.internal.sprig.BaseCodecs;
import dev.pintle.gotemplate.internal.value.Dict;
import dev.pintle.gotemplate.internal.value.GoError;
import dev.pintle.gotemplate.internal.value.GoValues;
import dev.pintle.gotemplate.internal.value.Slice;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Answers {@code lookup} as a cluster would that holds only what one render of the chart has installed. */
final class InstalledObjects implements RenderSettings.ClusterLookup {
    private final Map<String, String> outputs;
    private final String releaseNamespace;

    /** Parsed on first use, since most charts look nothing up. */
    private @Nullable List<Dict> objects;

    InstalledObjects(Map<String, String> outputs, String releaseNamespace) {
        this.outputs = outputs;
        this.releaseNamespace = releaseNamespace;
    }

    @Override
    public Dict find(String apiVersion, String kind, String namespace, String name) {
        if (objects == null) {
            objects = new ArrayList<>();
            for (String output : outputs.values()) {
                for (DocumentSplitter.Part part : DocumentSplitter.split(output)) {
                    addObject(part.text(), objects);
                }
            }
        }
        List<Dict> found = objects.stream()
                .filter(object -> kind.equals(object.get("kind"))
                        && (name.isEmpty() || name.equals(metadataOf(object).get("name")))
                        && (namespace.isEmpty()
                                || namespace.equals(metadataOf(object).get("namespace"))))
                .map(GoValues::deepCopyOf)
                .toList();
        if (name.isEmpty()) {
            return new Dict().put("items", Slice.of(found));
        }
        return found.isEmpty() ? new Dict() : found.get(0);
    }

    private void addObject(String document, List<Dict> all) {
        try {
            if (Yaml.read(document) instanceof Dict object && !isDeletedOnSuccess(object)) {
                all.add(asStored(object));
            }
        } catch (GoError e) {
            // Lint's rules report a document that does not parse.
        }
    }

    private static boolean isDeletedOnSuccess(Dict object) {
        return metadataOf(object).get("annotations") instanceof Dict annotations
                && annotations.has("helm.sh/hook")
                && annotations.get("helm.sh/hook-delete-policy") instanceof String policies
                && policies.contains("hook-succeeded");
    }

    /** The API server fills in the namespace, and moves a Secret's {@code stringData} into its {@code data}. */
    private Dict asStored(Dict object) {
        if (!GoValues.isTrue(metadataOf(object).get("namespace"))) {
            metadataOf(object).put("namespace", releaseNamespace);
        }
        if ("Secret".equals(object.get("kind")) && object.get("stringData") instanceof Dict texts) {
            Dict data = requireNonNullElse(NestedMaps.table(object, "data"), new Dict());
            texts.keys().forEach(key -> data.put(key, BaseCodecs.encode64(Fmt.value(texts.get(key)))));
            object.put("data", data).remove("stringData");
        }
        return object;
    }

    private static Dict metadataOf(Dict object) {
        return object.get("metadata") instanceof Dict metadata ? metadata : new Dict();
    }
}
