package dev.pintle.cli.command.release;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The RESOURCES section of {@code status}: the server's tables, laid out as kubectl lays them out. */
final class ObjectTables {
    private static final int MIN_WIDTH = 6;
    private static final int PADDING = 3;

    private ObjectTables() {}

    static String of(Map<String, List<Map<String, @Nullable Object>>> groups) {
        StringBuilder out = new StringBuilder();
        groups.forEach((kind, tables) -> {
            out.append("==> ").append(kind).append('\n');
            boolean needsHeadings = true;
            for (Map<String, @Nullable Object> table : tables) {
                List<List<String>> rows = rows(table);
                if (rows.size() > 1) {
                    out.append(aligned(needsHeadings ? rows : rows.subList(1, rows.size())));
                    needsHeadings = false;
                }
            }
            out.append('\n');
        });
        return groups.isEmpty() ? "" : "RESOURCES:\n" + out + "\n";
    }

    /** The headings, then the cells, of the columns that are not only for wide output. */
    private static List<List<String>> rows(Map<String, @Nullable Object> table) {
        List<?> columns = items(table, "columnDefinitions");
        List<Integer> shown = IntStream.range(0, columns.size())
                .filter(i ->
                        !(field(columns.get(i), "priority") instanceof Number priority) || priority.intValue() == 0)
                .boxed()
                .toList();
        List<List<String>> rows = new ArrayList<>();
        rows.add(shown.stream()
                .map(i -> cell(field(columns.get(i), "name")).toUpperCase(Locale.ROOT))
                .toList());
        for (Object row : items(table, "rows")) {
            List<?> cells = items(row, "cells");
            rows.add(shown.stream()
                    .filter(i -> i < cells.size())
                    .map(i -> cell(cells.get(i)))
                    .toList());
        }
        return rows;
    }

    private static String cell(@Nullable Object value) {
        return value == null
                ? ""
                : value.toString().replaceFirst("(?s)[\\f\\n\\r].*", "...").replace("\033", "^[");
    }

    /** Each object is aligned by itself, as Helm does it. */
    private static String aligned(List<List<String>> rows) {
        Map<Integer, Integer> widths = new HashMap<>();
        rows.forEach(row -> IntStream.range(0, row.size())
                .forEach(i -> widths.merge(i, Math.max(MIN_WIDTH, length(row.get(i)) + PADDING), Math::max)));
        StringBuilder out = new StringBuilder();
        for (List<String> row : rows) {
            for (int i = 0; i < row.size(); i++) {
                out.append(row.get(i))
                        .append(i == row.size() - 1 ? "" : " ".repeat(widths.getOrDefault(i, 0) - length(row.get(i))));
            }
            out.append('\n');
        }
        return out.toString();
    }

    private static int length(String text) {
        return text.codePointCount(0, text.length());
    }

    private static @Nullable Object field(@Nullable Object object, String name) {
        return object instanceof Map<?, ?> fields ? fields.get(name) : null;
    }

    private static List<?> items(@Nullable Object object, String name) {
        return field(object, name) instanceof List<?> items ? items : List.of();
    }
}
