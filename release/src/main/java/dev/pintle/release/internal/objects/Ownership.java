package dev.pintle.release.internal.objects;

import dev.pintle.support.internal.json.JsonValue;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The label and the two annotations that say which release an object belongs to. */
public record Ownership(String release, String namespace) {
    static final String MANAGED_BY = "app.kubernetes.io/managed-by";
    private static final String RELEASE_NAME = "meta.helm.sh/release-name";
    private static final String RELEASE_NAMESPACE = "meta.helm.sh/release-namespace";

    /** Whose a live object is. */
    public enum Owner {
        THIS_RELEASE,
        ANOTHER_RELEASE,
        /** Hooks get no marks, so only a record can tell whose one is. */
        SOME_HOOK,
        NOBODY
    }

    public KubeObject stamp(KubeObject object) {
        JsonValue metadata = object.body().at("metadata");
        Map<String, String> labels = metadata.texts("labels");
        labels.put(MANAGED_BY, "Helm");
        Map<String, String> annotations = metadata.texts("annotations");
        annotations.put(RELEASE_NAME, release);
        annotations.put(RELEASE_NAMESPACE, namespace);
        return object.withBody(
                object.body().with("metadata", metadata.with("labels", labels).with("annotations", annotations)));
    }

    /** Helm's words for each mark that the live object lacks. */
    public List<String> objections(JsonValue live) {
        return Stream.of(
                        objection(live, "label", MANAGED_BY, "Helm"),
                        objection(live, "annotation", RELEASE_NAME, release),
                        objection(live, "annotation", RELEASE_NAMESPACE, namespace))
                .flatMap(Optional::stream)
                .toList();
    }

    /** By the annotations alone, since operators rewrite the label. */
    public Owner ownerOf(JsonValue live) {
        JsonValue annotations = live.at("metadata", "annotations");
        if (annotations.at(RELEASE_NAME).isPresent()) {
            return annotations.text(RELEASE_NAME).equals(release)
                            && annotations.text(RELEASE_NAMESPACE).equals(namespace)
                    ? Owner.THIS_RELEASE
                    : Owner.ANOTHER_RELEASE;
        }
        return annotations.at("helm.sh/hook").isPresent() ? Owner.SOME_HOOK : Owner.NOBODY;
    }

    private static Optional<String> objection(JsonValue live, String where, String key, String wanted) {
        JsonValue actual = live.at("metadata", where + "s", key);
        String problem = actual.isPresent()
                ? "key \"" + key + "\" must equal \"" + wanted + "\": current value is \"" + actual.text() + "\""
                : "missing key \"" + key + "\": must be set to \"" + wanted + "\"";
        return actual.text().equals(wanted) ? Optional.empty() : Optional.of(where + " validation error: " + problem);
    }
}
