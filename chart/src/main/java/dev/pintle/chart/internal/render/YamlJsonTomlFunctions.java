package dev.pintle.chart.internal.render;

import static dev.pintle.gotemplate.internal.function.Param.ANY;
import static dev.pintle.gotemplate.internal.function.Param.STRING;
import static java.util.Objects.requireNonNullElse;

import dev.pintle.chart.internal.toml.TomlReader;
import dev.pintle.chart.internal.toml.TomlWriter;
import dev.pintle.chart.internal.yaml.Yaml;
import dev.pintle.gotemplate.internal.budget.LimitExceeded;
import dev.pintle.gotemplate.internal.budget.Memory;
import dev.pintle.gotemplate.internal.function.FunctionTable;
import dev.pintle.gotemplate.internal.function.Host;
import dev.pintle.gotemplate.internal.json.JsonReader;
import dev.pintle.gotemplate.internal.json.JsonReader.JsonError;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.value.Dict;
import dev.pintle.gotemplate.internal.value.GoError;
import dev.pintle.gotemplate.internal.value.GoType;
import dev.pintle.gotemplate.internal.value.GoValues;
import dev.pintle.gotemplate.internal.value.Slice;
import java.time.Clock;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Helm's functions for YAML, JSON and TOML. The readers never fail: they return the error as data. */
final class YamlJsonTomlFunctions {
    private static final int MAX_TOML_BYTES = 5 << 20;
    private static final int BYTES_PER_TOML_VALUE = 256;

    private YamlJsonTomlFunctions() {}

    static void register(FunctionTable table) {
        table.pure("toYaml", ANY, YamlJsonTomlFunctions::toYaml);
        table.pure("mustToYaml", ANY, YamlJsonTomlFunctions::mustToYaml);
        table.pure("toYamlPretty", ANY, value -> GoString.trimSuffix(Yaml.writePretty(value), "\n"));
        table.pure(
                "fromYaml",
                STRING,
                text -> map(() -> requireNonNullElse(Yaml.read(Yaml.fromUtf16(text)), new Dict()), Yaml::mismatch));
        table.pure(
                "fromYamlArray",
                STRING,
                text -> list(
                        () -> requireNonNullElse(Yaml.read(Yaml.fromUtf16(text)), Slice.of(List.of())),
                        Yaml::mismatch));
        table.pure(
                "fromJson",
                STRING,
                text -> map(
                        () -> requireNonNullElse(JsonReader.read(text), Dict.nil(GoType.DICT)), JsonReader::mismatch));
        table.pure(
                "fromJsonArray",
                STRING,
                text -> list(
                        () -> requireNonNullElse(JsonReader.read(text), Slice.nil(GoType.LIST)), JsonReader::mismatch));
        table.pure("toToml", ANY, value -> toToml(value, false));
        table.pure("mustToToml", ANY, value -> toToml(value, true));
        table.using(
                Host::clock,
                "fromToml",
                STRING,
                (clock, text) -> map(() -> readToml(text, clock), JsonReader::mismatch));
    }

    /** The library that parses TOML has no checks of its own, so the text is measured first. */
    private static Dict readToml(String text, Clock clock) {
        if (text.length() > MAX_TOML_BYTES) {
            throw new LimitExceeded("the TOML is longer than the limit of " + (MAX_TOML_BYTES >> 20) + " MiB");
        }
        long values = text.chars().filter(c -> "=,.[{".indexOf(c) >= 0).count();
        Memory.need((double) values * BYTES_PER_TOML_VALUE + 8.0 * text.length());
        return TomlReader.read(text, clock);
    }

    static String toYaml(@Nullable Object value) {
        try {
            return mustToYaml(value);
        } catch (GoError e) {
            return "";
        }
    }

    private static String mustToYaml(@Nullable Object value) {
        return GoString.trimSuffix(Yaml.write(value), "\n");
    }

    private static String toToml(@Nullable Object value, boolean must) {
        if (value == null) {
            throw new GoError("cannot write nil as TOML");
        }
        try {
            return TomlWriter.write(value);
        } catch (GoError e) {
            if (must) {
                throw e;
            }
            return e.getMessage();
        }
    }

    private static Object map(Supplier<Object> reader, BiFunction<Object, String, String> mismatch) {
        return read(reader, GoType.DICT, mismatch, error -> new Dict().put("Error", error));
    }

    private static Object list(Supplier<Object> reader, BiFunction<Object, String, String> mismatch) {
        return read(reader, GoType.LIST, mismatch, error -> Slice.of(List.of(error)));
    }

    private static Object read(
            Supplier<Object> reader,
            GoType wanted,
            BiFunction<Object, String, String> mismatch,
            Function<String, Object> asData) {
        try {
            Object value = reader.get();
            return GoValues.typeOf(value) == wanted
                    ? value
                    : asData.apply(mismatch.apply(value, "value of type " + wanted));
        } catch (GoError e) {
            if (wanted == GoType.DICT && e instanceof JsonError json && json.partial() instanceof Dict partial) {
                return partial.put("Error", e.getMessage());
            }
            return asData.apply(e.getMessage());
        }
    }
}
