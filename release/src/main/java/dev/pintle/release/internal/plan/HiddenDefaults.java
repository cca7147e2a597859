package dev.pintle.release.internal.plan;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pintle.chart.Chart;
import dev.pintle.chart.Values;
import dev.pintle.support.internal.json.JsonValue;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Reusing a release's values puts the old chart's defaults in place of the new chart's, which hides those that are new. */
final class HiddenDefaults {
    private HiddenDefaults() {}

    /** The keys of the chart's values.yaml, such as {@code probe.port}, that neither the release nor the user has. */
    static List<String> of(Chart chart, Values earlier, Values given) {
        Values defaults = Values.builder()
                .yaml(new String(chart.show(Chart.Part.VALUES), UTF_8))
                .build();
        return missing(
                        "",
                        new JsonValue(defaults.toMap()),
                        List.of(new JsonValue(earlier.toMap()), new JsonValue(given.toMap())))
                .sorted()
                .toList();
    }

    private static Stream<String> missing(String prefix, JsonValue defaults, List<JsonValue> sources) {
        return defaults.fields().keySet().stream()
                .filter(key -> defaults.at(key).isPresent())
                .flatMap(key -> {
                    List<JsonValue> found = sources.stream()
                            .filter(source -> source.fields().containsKey(key))
                            .map(source -> source.at(key))
                            .toList();
                    if (found.isEmpty()) {
                        return Stream.of(prefix + key);
                    }
                    return found.stream().allMatch(value -> value.value() instanceof Map)
                            ? missing(prefix + key + ".", defaults.at(key), found)
                            : Stream.empty();
                });
    }
}
