package dev.pintle.chart.internal.load;

import dev.pintle.chart.internal.yaml.TargetType;
import dev.pintle.gotemplate.internal.text.GoString;
import java.util.HashMap;
import java.util.Map;

/** The fields that Chart.yaml and Chart.lock may have. */
public final class ChartYamlTypes {
    private static final TargetType STRINGS = new TargetType.ListOf(TargetType.STRING);
    private static final TargetType DEPENDENCIES = new TargetType.ListOf(struct(
            "v2.Dependency",
            "name version repository condition alias",
            Map.of(
                    "tags",
                    STRINGS,
                    "enabled",
                    TargetType.BOOL,
                    "import-values",
                    new TargetType.ListOf(TargetType.ANY))));

    public static final TargetType.Fields METADATA = struct(
            "v2.Metadata",
            "apiVersion name version type kubeVersion appVersion description home icon condition tags",
            Map.of(
                    "sources",
                    STRINGS,
                    "keywords",
                    STRINGS,
                    "deprecated",
                    TargetType.BOOL,
                    "annotations",
                    new TargetType.MapOf(TargetType.STRING),
                    "maintainers",
                    new TargetType.ListOf(struct("v2.Maintainer", "name email url", Map.of())),
                    "dependencies",
                    DEPENDENCIES));

    static final TargetType.Fields LOCK = struct("v2.Lock", "generated digest", Map.of("dependencies", DEPENDENCIES));

    private ChartYamlTypes() {}

    public static TargetType.Fields struct(String type, String stringFields, Map<String, TargetType> others) {
        Map<String, TargetType> fields = new HashMap<>(others);
        GoString.split(stringFields, " ").forEach(name -> fields.put(name, TargetType.STRING));
        return new TargetType.Fields(type, Map.copyOf(fields));
    }
}
