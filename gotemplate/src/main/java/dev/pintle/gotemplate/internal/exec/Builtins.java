package dev.pintle.gotemplate.internal.exec;

import static dev.pintle.gotemplate.internal.function.Param.ANY;
import static dev.pintle.gotemplate.internal.function.Param.STRING;

import dev.pintle.gotemplate.internal.format.Fmt;
import dev.pintle.gotemplate.internal.function.FunctionTable;
import dev.pintle.gotemplate.internal.function.GoFunction;
import dev.pintle.gotemplate.internal.function.Host;
import dev.pintle.gotemplate.internal.text.Escapes;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.value.Comparison;
import dev.pintle.gotemplate.internal.value.Dict;
import dev.pintle.gotemplate.internal.value.GoError;
import dev.pintle.gotemplate.internal.value.GoType;
import dev.pintle.gotemplate.internal.value.GoValues;
import dev.pintle.gotemplate.internal.value.Int;
import dev.pintle.gotemplate.internal.value.Slice;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The functions of Go's template language itself, less {@code slice}, which Sprig replaces. */
public final class Builtins {
    /** Marks {@code and} and {@code or}, whose operands the evaluator takes one at a time. */
    record ShortCircuit(boolean stopsAt) implements GoFunction.Body {
        /** Reached only when the one operand is piped in. */
        @Override
        public @Nullable Object call(Host host, @Nullable Object[] args) {
            return args[0];
        }
    }

    private Builtins() {}

    public static void register(FunctionTable table) {
        table.add("and", List.of(ANY), ANY, new ShortCircuit(false));
        table.add("or", List.of(ANY), ANY, new ShortCircuit(true));
        table.pure("not", ANY, value -> !GoValues.isTrue(value));
        table.variadic("eq", ANY, ANY, Builtins::equalsAny);
        table.pure("ne", ANY, ANY, (a, b) -> !Comparison.equal(a, b));
        table.pure("lt", ANY, ANY, Comparison::less);
        table.pure("le", ANY, ANY, (a, b) -> Comparison.less(a, b) || Comparison.equal(a, b));
        table.pure("gt", ANY, ANY, (a, b) -> !Comparison.less(a, b) && !Comparison.equal(a, b));
        table.pure("ge", ANY, ANY, (a, b) -> !Comparison.less(a, b));
        table.pure("len", ANY, value -> Int.of(length(value)));
        table.variadic("index", ANY, ANY, Builtins::index);
        table.variadic("call", ANY, ANY, (callee, arguments) -> refuseCall(callee));
        table.variadic("print", ANY, Fmt::print);
        table.variadic("println", ANY, Fmt::println);
        table.variadic("printf", STRING, ANY, Fmt::printf);
        table.variadic("html", ANY, operands -> Escapes.html(joined(operands)));
        table.variadic("js", ANY, operands -> Escapes.javaScript(joined(operands)));
        table.variadic("urlquery", ANY, operands -> Escapes.query(joined(operands)));
    }

    private static boolean equalsAny(@Nullable Object value, List<@Nullable Object> candidates) {
        if (candidates.isEmpty()) {
            throw new GoError("missing argument for comparison");
        }
        for (Object candidate : candidates) {
            if (Comparison.equal(value, candidate)) {
                return true;
            }
        }
        return false;
    }

    private static int length(@Nullable Object value) {
        if (value instanceof String string) {
            return string.length();
        } else if (value instanceof Slice slice) {
            return slice.size();
        } else if (value instanceof Dict dict) {
            return dict.size();
        }
        throw new GoError(value == null ? "len of nil pointer" : "len of type " + dereferenced(value));
    }

    private static @Nullable Object index(@Nullable Object container, List<@Nullable Object> keys) {
        if (container == null) {
            throw new GoError("index of untyped nil");
        }
        Object item = container;
        for (Object key : keys) {
            if (item instanceof Dict dict) {
                item = dict.getOrZero(mapKey(key));
            } else if (item instanceof Slice slice) {
                item = slice.get(offset(key, slice.size()));
            } else if (item instanceof String string) {
                item = Int.of(GoType.UINT8, string.charAt(offset(key, string.length())));
            } else {
                throw new GoError(
                        item == null ? "index of nil pointer" : "can't index item of type " + dereferenced(item));
            }
        }
        return item;
    }

    private static String dereferenced(Object value) {
        return GoString.trimPrefix(GoValues.typeOf(value).toString(), "*");
    }

    private static String mapKey(@Nullable Object key) {
        if (key instanceof String string) {
            return string;
        }
        throw new GoError(
                key == null
                        ? "value is nil; should be of type string"
                        : "value has type " + GoValues.typeOf(key) + "; should be string");
    }

    private static int offset(@Nullable Object key, int length) {
        if (!(key instanceof Int integer)) {
            throw new GoError(
                    "cannot index slice/array with " + (key == null ? "nil" : "type " + GoValues.typeOf(key)));
        } else if (integer.value() < 0 || integer.value() >= length) {
            throw new GoError("index out of range: " + integer.value());
        }
        return (int) integer.value();
    }

    /** No value that a chart can reach is a function. */
    private static Object refuseCall(@Nullable Object callee) {
        throw new GoError(callee == null ? "call of nil" : "non-function of type " + GoValues.typeOf(callee));
    }

    private static String joined(List<@Nullable Object> operands) {
        return Fmt.print(operands.stream()
                .map(operand -> operand == null ? Fmt.action(null) : operand)
                .toList());
    }
}
