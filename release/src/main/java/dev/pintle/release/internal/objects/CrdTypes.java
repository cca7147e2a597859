package dev.pintle.release.internal.objects;

import dev.pintle.release.internal.api.ResourceType;
import dev.pintle.support.internal.json.JsonValue;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;

/** What CustomResourceDefinitions add to a cluster. */
public final class CrdTypes {
    private CrdTypes() {}

    /** The {@code group/version} and {@code group/version/Kind} of each served version. Other objects add nothing. */
    public static Set<String> servedBy(List<KubeObject> objects) {
        Set<String> served = new TreeSet<>();
        for (ResourceType type : typesIn(objects.stream().map(KubeObject::body).toList())) {
            served.add(type.apiVersion());
            served.add(type.apiVersion() + "/" + type.kind());
        }
        return served;
    }

    public static List<ResourceType> typesIn(List<JsonValue> documents) {
        List<ResourceType> types = new ArrayList<>();
        for (JsonValue document : documents) {
            boolean isDefinition = document.text("kind").equals("CustomResourceDefinition")
                    && document.text("apiVersion").startsWith("apiextensions.k8s.io/");
            JsonValue spec = isDefinition ? document.at("spec") : JsonValue.MISSING;
            spec.items("versions").stream()
                    .filter(version -> version.isTrue("served"))
                    .forEach(version -> types.add(new ResourceType(
                            spec.text("group"),
                            version.text("name"),
                            spec.text("names", "kind"),
                            spec.text("names", "plural"),
                            spec.text("scope").equals("Namespaced"),
                            version.at("subresources", "status").isPresent())));
        }
        return types;
    }

    /** The server adds defaults to a definition and drops what is empty, so only what the file says counts. */
    public static boolean isUpToDate(JsonValue live, JsonValue wanted) {
        return covers(live.at("spec"), wanted.at("spec"));
    }

    private static boolean covers(JsonValue live, JsonValue wanted) {
        if (wanted.value() instanceof Map<?, ?>) {
            return live.fields("properties").size()
                            == wanted.fields("properties").size()
                    && wanted.fields().keySet().stream().allMatch(name -> covers(live.at(name), wanted.at(name)));
        } else if (wanted.value() instanceof List<?>) {
            List<JsonValue> have = live.items();
            List<JsonValue> want = wanted.items();
            return have.size() == want.size()
                    && IntStream.range(0, want.size()).allMatch(i -> covers(have.get(i), want.get(i)));
        } else if (wanted.value() instanceof Number number && live.value() instanceof Number other) {
            return number.doubleValue() == other.doubleValue();
        }
        return wanted.value() == null
                || wanted.equals(live)
                || (!live.isPresent() && List.of("", false, 0L).contains(wanted.value()));
    }
}
