package dev.pintle.chart.internal.load;

import dev.pintle.chart.internal.yaml.GoShape;
import dev.pintle.gotemplate.internal.text.GoString;
import java.util.HashMap;
import java.util.Map;

/** The fields that Chart.yaml and Chart.lock may have. */
public final class ChartShapes {
    private static final GoShape STRINGS = new GoShape.ListOf(GoShape.STRING);
    private static final GoShape DEPENDENCIES = new GoShape.ListOf(struct(
            "v2.Dependency",
            "name version repository condition alias",
            Map.of("tags", STRINGS, "enabled", GoShape.BOOL, "import-values", new GoShape.ListOf(GoShape.ANY))));

    public static final GoShape.Fields METADATA = struct(
            "v2.Metadata",
            "apiVersion name version type kubeVersion appVersion description home icon condition tags",
            Map.of(
                    "sources",
                    STRINGS,
                    "keywords",
                    STRINGS,
                    "deprecated",
                    GoShape.BOOL,
                    "annotations",
                    new GoShape.MapOf(GoShape.STRING),
                    "maintainers",
                    new GoShape.ListOf(struct("v2.Maintainer", "name email url", Map.of())),
                    "dependencies",
                    DEPENDENCIES));

    static final GoShape.Fields LOCK = struct("v2.Lock", "generated digest", Map.of("dependencies", DEPENDENCIES));

    private ChartShapes() {}

    public static GoShape.Fields struct(String type, String stringFields, Map<String, GoShape> others) {
        Map<String, GoShape> fields = new HashMap<>(others);
        GoString.split(stringFields, " ").forEach(name -> fields.put(name, GoShape.STRING));
        return new GoShape.Fields(type, Map.copyOf(fields));
    }
}
