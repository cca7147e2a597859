package dev.pintle.release.internal.readiness;

import dev.pintle.support.internal.json.JsonValue;
import java.util.List;

/** Finds the objects that a workload's readiness depends on. */
@FunctionalInterface
public interface RelatedObjects {
    /**
     * Lists objects in the namespace of the one being judged.
     *
     * @param selector a LabelSelector, with {@code matchLabels} and {@code matchExpressions}
     */
    List<JsonValue> list(String apiVersion, String kind, JsonValue selector);
}
