package dev.pintle.chart.internal.toml;

import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.value.Dict;
import dev.pintle.gotemplate.internal.value.GoError;
import dev.pintle.gotemplate.internal.value.GoType;
import dev.pintle.gotemplate.internal.value.Int;
import dev.pintle.gotemplate.internal.value.Slice;
import java.time.Clock;
import java.time.DateTimeException;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.POJONode;
import tools.jackson.dataformat.toml.TomlMapper;
import tools.jackson.dataformat.toml.TomlReadFeature;

/** Reads TOML into the Go types that Helm gives. */
public final class TomlReader {
    private static final TomlMapper MAPPER =
            TomlMapper.builder().enable(TomlReadFeature.PARSE_JAVA_TIME).build();
    private static final GoType TABLES = GoType.sliceOf(GoType.DICT);
    private static final Pattern TABLE_ARRAY_HEADER = Pattern.compile("(?m)^[ \\t]*+\\[\\[(.*)]]");

    private final Clock clock;

    /** The paths in {@code [[headers]]}. Only the text tells these from arrays of inline tables, whose type differs. */
    private final Set<String> tableArrays;

    private TomlReader(String text, Clock clock) {
        this.clock = clock;
        this.tableArrays = TABLE_ARRAY_HEADER
                .matcher(text)
                .results()
                .map(header -> bare("." + header.group(1)))
                .collect(Collectors.toSet());
    }

    public static Dict read(String toml, Clock clock) {
        String text = GoString.text(GoString.trimPrefix(toml, GoString.ofRune(0xFEFF)));
        try {
            return (Dict) new TomlReader(text, clock).convert(MAPPER.readTree(text), "");
        } catch (JacksonException e) {
            String line =
                    e.getLocation() == null ? "" : "line " + e.getLocation().getLineNr() + ": ";
            throw new GoError("toml: " + line + GoString.of(e.getOriginalMessage()), e);
        } catch (DateTimeException e) {
            throw new GoError("toml: invalid datetime: " + GoString.of(String.valueOf(e.getMessage())), e);
        }
    }

    private static String bare(String path) {
        return path.replaceAll("[\\s\"']", "");
    }

    private Object convert(JsonNode node, String path) {
        if (node.isObject()) {
            Dict dict = new Dict();
            node.properties()
                    .forEach(member -> dict.put(
                            GoString.of(member.getKey()), convert(member.getValue(), path + "." + member.getKey())));
            return dict;
        } else if (node.isArray()) {
            return Slice.of(
                    tableArrays.contains(bare(path)) ? TABLES : GoType.LIST,
                    node.valueStream().map(item -> convert(item, path)).toList());
        } else if (node instanceof POJONode time) {
            return TomlTimes.of(time.getPojo(), clock);
        } else if (node.isIntegralNumber()) {
            return Int.int64(node.longValue());
        } else if (node.isNumber()) {
            return node.numberValue().doubleValue();
        }
        return node.isBoolean() ? (Object) node.booleanValue() : GoString.of(node.stringValue());
    }
}
