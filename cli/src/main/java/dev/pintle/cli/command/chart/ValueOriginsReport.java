package dev.pintle.cli.command.chart;

import dev.pintle.chart.ValueHistory;
import dev.pintle.chart.ValueOrigin;
import dev.pintle.cli.output.Formats;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Words what {@code values --explain} has found. */
final class ValueOriginsReport {
    private static final int MAX_SHOWN = 60;

    private ValueOriginsReport() {}

    /** @param isWhole whether long values are shown in full */
    static String text(List<ValueHistory> histories, boolean isWhole) {
        StringBuilder out = new StringBuilder();
        for (ValueHistory history : histories) {
            out.append(history.key())
                    .append(history.isRemoved() ? " is removed" : ": " + shown(history.value(), isWhole))
                    .append('\n');
            int width = history.origins().stream()
                    .mapToInt(origin -> origin.toString().length())
                    .max()
                    .orElse(0);
            for (ValueOrigin origin : history.origins()) {
                out.append("  " + origin + " ".repeat(width - origin.toString().length() + 2)
                        + shown(origin.value(), isWhole) + remarks(origin) + "\n");
            }
        }
        return out.toString();
    }

    static List<Map<String, @Nullable Object>> data(List<ValueHistory> histories) {
        return histories.stream()
                .map(history -> fields(
                        "key", history.key(),
                        "value", history.value(),
                        "removed", history.isRemoved(),
                        "origins",
                                history.origins().stream()
                                        .map(ValueOriginsReport::data)
                                        .toList()))
                .toList();
    }

    private static Map<String, @Nullable Object> data(ValueOrigin origin) {
        return fields(
                "from",
                origin.toString(),
                "route",
                word(origin.route()),
                "effect",
                word(origin.effect()),
                "value",
                origin.value());
    }

    private static Map<String, @Nullable Object> fields(@Nullable Object... namesAndValues) {
        Map<String, @Nullable Object> fields = new LinkedHashMap<>();
        for (int i = 0; i < namesAndValues.length; i += 2) {
            fields.put(String.valueOf(namesAndValues[i]), namesAndValues[i + 1]);
        }
        return fields;
    }

    private static String word(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    private static String shown(@Nullable Object value, boolean isWhole) {
        String json = Formats.json(value);
        return isWhole || json.codePointCount(0, json.length()) <= MAX_SHOWN
                ? json
                : json.substring(0, json.offsetByCodePoints(0, MAX_SHOWN)) + "...";
    }

    private static String remarks(ValueOrigin origin) {
        String route =
                switch (origin.route()) {
                    case IMPORT -> "imported";
                    case SUBCHART_DEFAULT -> "a subchart's default";
                    case DEFAULT -> "the chart's default";
                    case GLOBAL -> "a parent's global";
                    case FILE, ASSIGNMENT -> "";
                };
        String effect =
                switch (origin.effect()) {
                    case REPLACES_LIST -> "replaced the whole list";
                    case CHANGES_LIST -> "changed an item of the list";
                    case REMOVES_KEY -> "removed the key";
                    case SETS -> "";
                };
        String both = route + (route.isEmpty() || effect.isEmpty() ? "" : "; ") + effect;
        return both.isEmpty() ? "" : "  (" + both + ")";
    }
}
