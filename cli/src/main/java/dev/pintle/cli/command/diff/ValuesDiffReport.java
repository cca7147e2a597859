package dev.pintle.cli.command.diff;

import dev.pintle.chart.Chart;
import dev.pintle.chart.Location;
import dev.pintle.chart.ValuesDiff;
import dev.pintle.chart.ValuesDiff.AffectedKey;
import dev.pintle.chart.ValuesDiff.Change;
import dev.pintle.cli.output.Colours;
import dev.pintle.cli.output.Formats;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The output of {@code diff values}. The user's keys come last, where a long report leaves them on the screen. */
record ValuesDiffReport(Chart oldChart, Chart newChart, ValuesDiff diff) {
    private static final int MAX_VALUE_WIDTH = 60;

    /** How much of two long values' common start is kept, before the place where they part. */
    private static final int CONTEXT = 20;

    long keysToChange() {
        return diff.affectedKeys().stream()
                .filter(key -> key.problem() != AffectedKey.Problem.UNCHECKED)
                .count();
    }

    String text(Colours colours) {
        List<String> added = lines(
                Change.Kind.ADDED,
                change -> colours.added("+ " + printable(change.key())) + ": " + shown(change.newDefault(), 0));
        List<String> removed = lines(
                Change.Kind.REMOVED,
                change -> colours.removed("- " + printable(change.key())) + ": " + shown(change.oldDefault(), 0)
                        + likely(change.likelyKeys()));
        List<String> changed = lines(
                Change.Kind.CHANGED,
                change -> colours.changed("~ " + printable(change.key())) + ": " + fromTo(change)
                        + (change.isOverridden() ? "; your value wins" : ""));
        return colours.heading(title(oldChart) + " → " + title(newChart)) + "\n"
                + section(colours.heading("Added"), added)
                + section(colours.heading("Removed"), removed)
                + section(colours.heading("Changed defaults"), changed)
                + section(colours.heading("Your values"), yourKeys(colours))
                + "\n" + added.size() + " added, " + removed.size() + " removed, " + changed.size() + " changed\n";
    }

    private static String title(Chart chart) {
        return chart.name() + " " + chart.version();
    }

    private List<String> lines(Change.Kind kind, Function<Change, String> line) {
        return diff.changes().stream()
                .filter(change -> change.kind() == kind)
                .map(line)
                .toList();
    }

    private static String section(String heading, List<String> lines) {
        return lines.isEmpty() ? "" : "\n" + heading + "\n  " + String.join("\n  ", lines) + "\n";
    }

    /** By file and line, as the user will edit them. */
    private List<String> yourKeys(Colours colours) {
        return diff.affectedKeys().stream()
                .flatMap(key -> key.locations().stream().map(location -> Map.entry(location, key)))
                .sorted(Map.Entry.comparingByKey(
                        Comparator.comparing(Location::file).thenComparingInt(Location::line)))
                .map(entry -> printable(entry.getKey().withoutColumn()) + ": " + problem(entry.getValue(), colours))
                .toList();
    }

    private static String problem(AffectedKey key, Colours colours) {
        String name = printable(key.key());
        return switch (key.problem()) {
                    case UNREAD -> colours.removed(name) + " is no longer read";
                    case NOW_A_MAP -> colours.removed(name) + " is now a map";
                    case NOW_A_LIST -> colours.removed(name) + " is now a list";
                    case NOW_A_SCALAR -> colours.removed(name) + " is now a single value";
                    case UNCHECKED ->
                        colours.changed(name) + " is not declared, and could not be followed through the templates";
                }
                + likely(key.likelyKeys());
    }

    private static String likely(List<String> keys) {
        return keys.isEmpty() ? "" : "; try " + printable(String.join(" or ", keys));
    }

    private static String fromTo(Change change) {
        int same = Arrays.mismatch(
                Formats.json(change.oldDefault()).codePoints().toArray(),
                Formats.json(change.newDefault()).codePoints().toArray());
        int skipped = same > MAX_VALUE_WIDTH - CONTEXT ? same - CONTEXT : 0;
        return shown(change.oldDefault(), skipped) + " → " + shown(change.newDefault(), skipped);
    }

    private static String shown(@Nullable Object value, int skipped) {
        int[] text = (value == null ? "no default" : Formats.json(value))
                .codePoints()
                .toArray();
        int start = text.length > MAX_VALUE_WIDTH ? skipped : 0;
        int count = Math.min(text.length - start, MAX_VALUE_WIDTH);
        return (start > 0 ? "…" : "")
                + printable(new String(text, start, count))
                + (start + count < text.length ? "…" : "");
    }

    /** A key may hold a line break, or a terminal's escape. */
    private static String printable(String text) {
        return text.replaceAll("\\p{Cc}", "\uFFFD");
    }

    Map<String, Object> data() {
        Map<String, Object> data = new LinkedHashMap<>();
        data.put("oldChart", data(oldChart));
        data.put("newChart", data(newChart));
        data.put("changes", diff.changes().stream().map(ValuesDiffReport::data).toList());
        data.put(
                "affectedKeys",
                diff.affectedKeys().stream().map(ValuesDiffReport::data).toList());
        return data;
    }

    private static Map<String, Object> data(Chart chart) {
        return new TreeMap<>(Map.of("name", chart.name(), "version", chart.version()));
    }

    private static Map<String, @Nullable Object> data(Change change) {
        Map<String, @Nullable Object> data = new LinkedHashMap<>();
        data.put("key", change.key());
        data.put("kind", word(change.kind()));
        data.put("oldDefault", change.oldDefault());
        data.put("newDefault", change.newDefault());
        data.put("likelyKeys", change.likelyKeys());
        data.put("overridden", change.isOverridden());
        return data;
    }

    private static Map<String, Object> data(AffectedKey key) {
        Map<String, Object> data = new LinkedHashMap<>();
        data.put("key", key.key());
        data.put("problem", word(key.problem()));
        data.put(
                "locations",
                key.locations().stream()
                        .map(location ->
                                new TreeMap<>(Map.<String, Object>of("file", location.file(), "line", location.line())))
                        .toList());
        data.put("likelyKeys", key.likelyKeys());
        return data;
    }

    private static String word(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
