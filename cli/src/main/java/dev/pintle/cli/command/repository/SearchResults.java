package dev.pintle.cli.command.repository;

import dev.pintle.cli.core.Arguments;
import dev.pintle.cli.core.CommandException;
import dev.pintle.cli.core.Flag;
import dev.pintle.cli.core.Invocation;
import dev.pintle.cli.output.OutputFormat;
import dev.pintle.cli.output.TabTable;
import dev.pintle.repository.SearchHit;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Prints what {@code search repo} or {@code search hub} has found. */
final class SearchResults {
    static final Flag FAIL = Flag.toggle("fail-on-no-result", "Fail if nothing is found");

    private static final int DEFAULT_WIDTH = 50;

    private SearchResults() {}

    /** The fields of a hit, after the one that names it. */
    static Map<String, Object> fields(String key, String name, SearchHit hit) {
        Map<String, Object> fields = new LinkedHashMap<>();
        fields.put(key, name);
        fields.put("version", hit.version());
        fields.put("app_version", hit.appVersion());
        fields.put("description", hit.description());
        return fields;
    }

    /** Prints the hits. A table has as many of each hit's fields as there are headings. */
    static void print(
            List<Map<String, Object>> hits,
            List<String> headings,
            Function<Object, String> cell,
            Arguments arguments,
            Invocation invocation)
            throws IOException {
        if (hits.isEmpty() && arguments.isOn(FAIL)) {
            throw new CommandException("no results found");
        }
        List<List<String>> rows = new ArrayList<>(List.of(headings));
        hits.forEach(hit ->
                rows.add(hit.values().stream().limit(headings.size()).map(cell).toList()));
        OutputFormat.of(arguments)
                .print(
                        invocation,
                        () -> hits,
                        () -> hits.isEmpty()
                                ? "No results found\n"
                                : TabTable.of(rows, arguments.integer(TabTable.WIDTH, DEFAULT_WIDTH)));
    }
}
