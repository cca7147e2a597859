package dev.pintle.gotemplate.internal.sprig;

import static dev.pintle.gotemplate.internal.function.Param.ANY;
import static dev.pintle.gotemplate.internal.function.Param.BOOL;
import static dev.pintle.gotemplate.internal.function.Param.STRING;

import dev.pintle.gotemplate.internal.function.FunctionTable;
import dev.pintle.gotemplate.internal.value.GoError;
import dev.pintle.gotemplate.internal.value.GoValues;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Choosing between values by whether they are empty. */
final class DefaultFunctions {
    private DefaultFunctions() {}

    static void register(FunctionTable table) {
        table.variadic(
                "default",
                ANY,
                ANY,
                (fallback, given) -> given.isEmpty() || !GoValues.isTrue(given.get(0)) ? fallback : given.get(0));
        table.pure("empty", ANY, value -> !GoValues.isTrue(value));
        table.variadic("coalesce", ANY, DefaultFunctions::firstSet);
        table.variadic("all", ANY, values -> values.stream().allMatch(GoValues::isTrue));
        table.variadic("any", ANY, values -> firstSet(values) != null);
        table.pure("ternary", ANY, ANY, BOOL, (then, otherwise, test) -> test ? then : otherwise);
        table.pure("fail", STRING, message -> {
            throw new GoError(message);
        });
    }

    private static @Nullable Object firstSet(List<@Nullable Object> values) {
        for (Object value : values) {
            if (GoValues.isTrue(value)) {
                return value;
            }
        }
        return null;
    }
}
