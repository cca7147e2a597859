package dev.pintle.testing.internal.suite;

import static java.util.Objects.requireNonNull;

import dev.pintle.chart.internal.render.RenderSettings;
import dev.pintle.chart.internal.values.NestedMaps;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.value.Dict;
import dev.pintle.gotemplate.internal.value.Int;
import dev.pintle.gotemplate.internal.value.Slice;
import dev.pintle.testing.internal.yaml.Fields;
import dev.pintle.testing.internal.yaml.JsonValues;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * {@code kubernetesProvider}: the objects that {@code lookup} finds.
 *
 * @param scheme by {@code apiVersion/Kind}
 */
public record FakeCluster(Map<String, Resource> scheme, List<Dict> objects) implements RenderSettings.ClusterLookup {
    /** Where the objects of a kind are served. */
    public record Resource(String apiVersion, String plural, boolean isNamespaced) {}

    static FakeCluster read(Fields provider) {
        Map<String, Resource> scheme = new HashMap<>();
        Fields kinds = provider.map("scheme");
        for (String kind : kinds.keys()) {
            Fields served = kinds.map(kind);
            Fields gvr = served.map("gvr");
            scheme.put(
                    kind,
                    new Resource(
                            GoString.trimPrefix(gvr.text("group") + "/" + gvr.text("version"), "/"),
                            gvr.text("resource"),
                            served.isOn("namespaced")));
        }
        return new FakeCluster(scheme, provider.dicts("objects"));
    }

    /** A test's objects and its suite's, whose scheme wins. */
    FakeCluster with(FakeCluster suite) {
        Map<String, Resource> both = new HashMap<>(scheme);
        both.putAll(suite.scheme);
        return new FakeCluster(both, TestSetup.joined(objects, suite.objects));
    }

    @Override
    public Dict find(String apiVersion, String kind, String namespace, String name) {
        Resource resource = scheme.get(apiVersion + "/" + kind);
        if (resource == null || objects.isEmpty()) {
            return new Dict();
        }
        String scope = resource.isNamespaced() ? namespace : "";
        List<Dict> found = objects.stream()
                .filter(object -> textAt(object, "apiVersion").equals(resource.apiVersion())
                        && pluralOf(textAt(object, "kind")).equals(resource.plural()))
                .filter(object ->
                        textAt(object, "metadata.namespace").equals(scope) || (scope.isEmpty() && name.isEmpty()))
                .filter(object ->
                        name.isEmpty() || textAt(object, "metadata.name").equals(name))
                .map(object -> (Dict) requireNonNull(JsonValues.of(object, number -> Int.int64(number.value()))))
                .toList();
        if (name.isEmpty()) {
            return new Dict()
                    .put("apiVersion", apiVersion)
                    .put("items", Slice.of(found))
                    .put("kind", kind + "List")
                    .put("metadata", new Dict().put("continue", "").put("resourceVersion", ""));
        }
        return found.isEmpty() ? new Dict() : found.get(0);
    }

    /** The resource under which client-go's fake files an object of this kind. */
    private static String pluralOf(String kind) {
        String lower = GoString.lower(kind);
        return lower.endsWith("endpoints")
                ? lower
                : lower.endsWith("s")
                        ? lower + "es"
                        : lower.endsWith("y") ? lower.substring(0, lower.length() - 1) + "ies" : lower + "s";
    }

    private static String textAt(Dict object, String path) {
        Dict.Entry entry = NestedMaps.find(object, path);
        return entry != null && entry.value() instanceof String text ? text : "";
    }
}
