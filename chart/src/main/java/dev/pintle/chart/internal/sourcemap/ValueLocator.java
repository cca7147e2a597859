package dev.pintle.chart.internal.sourcemap;

import dev.pintle.gotemplate.internal.text.CheckedText;
import dev.pintle.gotemplate.internal.text.Position;
import dev.pintle.gotemplate.internal.value.Dict;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds where the user gave the value that a template's line prints. It reads only {@code .Values} paths that the line spells out. */
public final class ValueLocator {
    private static final Pattern REFERENCE = Pattern.compile("(?<![\\w)])\\.Values((?:\\.\\w++)++)");
    private static final Pattern SUBCHART = Pattern.compile("/charts/([^/]++)(?=/charts/|/templates/)");

    private ValueLocator() {}

    /**
     * Empty unless the line reads exactly one value that the user gave.
     *
     * @param source the template that the object came from, which says whose values the line sees
     * @param field the object's field. If the line prints a whole map, the end of this picks the key in it
     */
    public static Optional<Position> of(Dict given, String source, String line, String field) {
        List<String> scope = SUBCHART.matcher(CheckedText.of(source))
                .results()
                .map(match -> match.group(1))
                .toList();
        List<Dict.Entry> read = REFERENCE
                .matcher(CheckedText.of(line))
                .results()
                .map(match -> match.group(1).substring(1))
                .distinct()
                .flatMap(path ->
                        find(
                                given,
                                Stream.concat(scope.stream(), Stream.of(path.split("\\.", -1)))
                                        .toList())
                                .stream())
                .toList();
        return read.size() == 1
                ? Optional.ofNullable(deepest(read.get(0), field).origin())
                : Optional.empty();
    }

    private static Dict.Entry deepest(Dict.Entry printed, String field) {
        List<String> keys = Pattern.compile("[.\\[\\]]+").splitAsStream(field).toList();
        return IntStream.range(0, keys.size())
                .mapToObj(start -> find(printed.value(), keys.subList(start, keys.size())))
                .flatMap(Optional::stream)
                .findFirst()
                .orElse(printed);
    }

    private static Optional<Dict.Entry> find(@Nullable Object values, List<String> keys) {
        Dict.Entry entry = values instanceof Dict map ? map.entry(keys.get(0)) : null;
        return entry == null || keys.size() == 1
                ? Optional.ofNullable(entry)
                : find(entry.value(), keys.subList(1, keys.size()));
    }
}
