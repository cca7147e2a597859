package dev.pintle.release.internal.apply;

import dev.pintle.release.internal.objects.KubeObject;
import java.util.Map;
import java.util.Optional;

/**
 * The server fills in a workload's {@code rollingUpdate}, and then refuses any other type of strategy beside it. No
 * manifest has set those defaults, so neither an apply nor a patch would remove them.
 */
final class UpdateStrategy {
    private static final Map<String, String> FIELD_BY_KIND =
            Map.of("Deployment", "strategy", "StatefulSet", "updateStrategy", "DaemonSet", "updateStrategy");

    private UpdateStrategy() {}

    /** The path of {@code rollingUpdate}, if the manifest picks another strategy and so it has to go. */
    static Optional<String[]> obsoleteField(KubeObject target) {
        return Optional.ofNullable(FIELD_BY_KIND.get(target.type().kind()))
                .filter(field -> target.type().group().equals("apps"))
                .filter(field -> target.body().text("spec", field, "type").matches("Recreate|OnDelete"))
                .map(field -> new String[] {"spec", field, "rollingUpdate"})
                .filter(path -> !target.body().at(path).isPresent());
    }
}
