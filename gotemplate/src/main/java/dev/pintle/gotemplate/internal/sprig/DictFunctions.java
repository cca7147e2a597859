package dev.pintle.gotemplate.internal.sprig;

import static dev.pintle.gotemplate.internal.function.Param.ANY;
import static dev.pintle.gotemplate.internal.function.Param.DICT;
import static dev.pintle.gotemplate.internal.function.Param.STRING;

import dev.pintle.gotemplate.internal.budget.Budget;
import dev.pintle.gotemplate.internal.function.FunctionTable;
import dev.pintle.gotemplate.internal.value.Dict;
import dev.pintle.gotemplate.internal.value.GoError;
import dev.pintle.gotemplate.internal.value.GoType;
import dev.pintle.gotemplate.internal.value.GoValues;
import dev.pintle.gotemplate.internal.value.Slice;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Functions on {@code map[string]interface {}}. */
final class DictFunctions {
    private DictFunctions() {}

    static void register(FunctionTable table) {
        table.variadic("dict", ANY, DictFunctions::fromPairs);
        table.pure("get", DICT, STRING, (dict, key) -> dict.has(key) ? dict.get(key) : "");
        table.pure("set", DICT, STRING, ANY, Dict::put);
        table.pure("unset", DICT, STRING, DictFunctions::unset);
        table.pure("hasKey", DICT, STRING, Dict::has);
        table.variadic("keys", DICT, DictFunctions::keys);
        table.pure(
                "values",
                DICT,
                dict -> Slice.of(dict.keys().stream().map(dict::get).toList()));
        table.variadic(
                "pluck",
                STRING,
                DICT,
                (key, dicts) -> Slice.of(dicts.stream()
                        .filter(dict -> dict.has(key))
                        .map(dict -> dict.get(key))
                        .toList()));
        table.variadic("pick", DICT, STRING, Dict::pick);
        table.variadic("omit", DICT, STRING, DictFunctions::omit);
        table.variadic("dig", ANY, DictFunctions::dig);
        table.pure("deepCopy", ANY, DictFunctions::deepCopy);
        Sprig.mustForms(table, "deepCopy");
    }

    private static Dict fromPairs(List<@Nullable Object> pairs) {
        Dict dict = new Dict();
        for (int i = 0; i < pairs.size(); i += 2) {
            dict.put(Conversions.string(pairs.get(i)), i + 1 < pairs.size() ? pairs.get(i + 1) : "");
        }
        return dict;
    }

    private static Dict unset(Dict dict, String key) {
        dict.remove(key);
        return dict;
    }

    private static Slice keys(List<Dict> dicts) {
        List<String> keys = new ArrayList<>();
        for (Dict dict : dicts) {
            Budget.checkItems((double) keys.size() + dict.size());
            keys.addAll(dict.keys());
        }
        return Slice.ofStrings(keys);
    }

    private static Dict omit(Dict dict, List<String> keys) {
        Dict kept = dict.shallowCopy();
        keys.forEach(kept::remove);
        return kept;
    }

    /** {@code dig}, whose arguments are the keys, then a default, then the map. */
    private static @Nullable Object dig(List<@Nullable Object> arguments) {
        int keyCount = arguments.size() - 2;
        if (keyCount < 1) {
            throw new GoError("dig needs at least three arguments");
        }
        Object found = exactly(GoType.DICT, arguments.get(keyCount + 1));
        List<String> keys = arguments.subList(0, keyCount).stream()
                .map(key -> (String) exactly(GoType.STRING, key))
                .toList();
        for (String key : keys) {
            Dict dict = (Dict) exactly(GoType.DICT, found);
            if (!dict.has(key)) {
                return arguments.get(keyCount);
            }
            found = dict.get(key);
        }
        return found;
    }

    /** A Go type assertion, which refuses even a named map such as {@code .Values}. */
    private static Object exactly(GoType type, @Nullable Object value) {
        if (value == null || GoValues.typeOf(value) != type) {
            throw new GoError("interface conversion: interface {} is "
                    + (value == null ? "nil" : GoValues.typeOf(value)) + ", not " + type);
        }
        return value;
    }

    private static @Nullable Object deepCopy(@Nullable Object value) {
        if (value == null) {
            throw new GoError("cannot copy nil");
        }
        return GoValues.deepCopy(value);
    }
}
