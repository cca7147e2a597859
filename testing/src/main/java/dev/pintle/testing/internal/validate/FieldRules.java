package dev.pintle.testing.internal.validate;

import dev.pintle.chart.internal.report.DidYouMean;
import dev.pintle.gotemplate.internal.value.Dict;
import java.util.List;
import java.util.Optional;

/** The server's rules for the maps in which any key decodes, so that a misspelt one is no unknown field. */
final class FieldRules {
    private static final List<String> CONTAINER_RESOURCES = List.of("cpu", "memory", "ephemeral-storage");

    private FieldRules() {}

    static void check(Dict map, String type, Place place, Target target) {
        switch (type) {
            case "core.v1.Container" -> {
                for (String side : List.of("limits", "requests")) {
                    resourceNames(
                            Trees.map(map, "resources", side),
                            place.then("resources").then(side),
                            target);
                }
            }
            case "apps.v1.DeploymentSpec",
                    "apps.v1.StatefulSetSpec",
                    "apps.v1.DaemonSetSpec",
                    "apps.v1.ReplicaSetSpec" -> selector(map, place);
            default -> {}
        }
    }

    private static void resourceNames(Dict amounts, Place place, Target target) {
        for (String name : amounts.keys()) {
            if (!CONTAINER_RESOURCES.contains(name) && !name.startsWith("hugepages-") && !name.contains("/")) {
                Optional<String> meant = DidYouMean.nearest(name, CONTAINER_RESOURCES);
                place.then(name).unknownField(meant.isPresent() ? Place.didYouMean(meant) : target.mayBeNewer());
            }
        }
    }

    /** Labels of the wrong type, or a template of the wrong shape, have a fault already. */
    private static void selector(Dict spec, Place place) {
        Dict wanted = Trees.map(spec, "selector", "matchLabels");
        if (Trees.at(spec, "template", "metadata", "labels") instanceof Dict labels) {
            for (String name : wanted.keys()) {
                if (wanted.get(name) instanceof String value
                        && (!labels.has(name) || (labels.get(name) instanceof String other && !other.equals(value)))) {
                    place.then("selector")
                            .then("matchLabels")
                            .then(name)
                            .invalid("must match a label of the pod template");
                }
            }
        }
    }
}
