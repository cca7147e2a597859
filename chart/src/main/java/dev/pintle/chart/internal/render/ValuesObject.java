package dev.pintle.chart.internal.render;

import static dev.pintle.gotemplate.internal.function.Param.STRING;

import dev.pintle.chart.internal.values.NestedMaps;
import dev.pintle.chart.internal.yaml.Yaml;
import dev.pintle.gotemplate.internal.function.FunctionTable;
import dev.pintle.gotemplate.internal.function.Param;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.text.Quoting;
import dev.pintle.gotemplate.internal.value.Dict;
import dev.pintle.gotemplate.internal.value.GoError;
import dev.pintle.gotemplate.internal.value.GoType;
import dev.pintle.gotemplate.internal.value.GoValues;
import dev.pintle.gotemplate.internal.value.Kind;
import org.jspecify.annotations.Nullable;

/** The type of {@code .Values}, which the dot and {@code .Template} have too. A method hides a key of its name. */
final class ValuesObject {
    static final GoType TYPE = GoType.DICT.named("common.Values");

    private static final Param<Dict> VALUES = Param.of(TYPE, Dict.class);

    /** No template can get hold of one, so {@code Encode} always fails on its argument, as in Helm. */
    private static final Param<Object> WRITER = Param.of(GoType.of("io.Writer", Kind.INTERFACE), Object.class);

    private ValuesObject() {}

    static void register(FunctionTable table) {
        table.methodsOf(TYPE, methods -> {
            methods.pure("AsMap", VALUES, values -> values.size() == 0 ? new Dict() : values.as(GoType.DICT));
            methods.pure("Table", VALUES, STRING, ValuesObject::table);
            methods.pure("PathValue", VALUES, STRING, ValuesObject::pathValue);
            methods.pure("YAML", VALUES, Yaml::write);
            methods.pure("Encode", VALUES, WRITER, (values, writer) -> null);
        });
    }

    private static Dict table(Dict values, String path) {
        Dict table = values;
        for (String key : GoString.split(path, ".")) {
            table = NestedMaps.table(table, key);
            if (table == null) {
                throw new GoError(Quoting.quote(key) + " is not a table");
            }
        }
        return table.as(TYPE);
    }

    private static @Nullable Object pathValue(Dict values, String path) {
        Dict.Entry entry = NestedMaps.find(values, path);
        if (path.isEmpty()) {
            throw new GoError("YAML path cannot be empty");
        } else if (entry == null || GoValues.typeOf(entry.value()) == GoType.DICT) {
            throw new GoError(Quoting.quote(path.substring(path.lastIndexOf('.') + 1)) + " is not a value");
        }
        return entry.value();
    }
}
