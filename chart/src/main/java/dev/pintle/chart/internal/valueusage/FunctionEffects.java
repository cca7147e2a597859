package dev.pintle.chart.internal.valueusage;

import dev.pintle.chart.internal.valueusage.SymbolicHeap.Cell;
import dev.pintle.gotemplate.internal.json.JsonWriter;
import dev.pintle.gotemplate.internal.value.Dict;
import dev.pintle.gotemplate.internal.value.Int;
import dev.pintle.gotemplate.internal.value.Slice;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What each function reads of its arguments, and what it hands on. One that is not listed reads all of them. */
final class FunctionEffects {
    /** Text that is decoded or fetched may be any template. If it reaches {@code tpl}, this one reads all there is. */
    private static final ValueSet HIDDEN_TEXT = ValueSet.of("{{ . }}");

    private final SymbolicHeap heap;
    private final Calls calls;
    private final ConstantFolding folding = new ConstantFolding();
    private final Map<String, ValueSet> splits = new HashMap<>();

    /** The functions that run templates. */
    interface Calls {
        ValueSet include(ValueSet names, ValueSet dot);

        ValueSet tpl(ValueSet texts, ValueSet dot);
    }

    FunctionEffects(SymbolicHeap heap, Calls calls) {
        this.heap = heap;
        this.calls = calls;
    }

    /** @param own stands for the map or list that this call makes, if it makes one */
    ValueSet of(String function, List<ValueSet> arguments, Supplier<Cell> own) {
        List<ValueSet> rest = arguments.subList(Math.min(1, arguments.size()), arguments.size());
        ValueSet first = arguments.isEmpty() ? ValueSet.NIL : arguments.get(0);
        ValueSet second = rest.isEmpty() ? ValueSet.NIL : rest.get(0);
        ValueSet last = arguments.isEmpty() ? ValueSet.NIL : arguments.get(arguments.size() - 1);
        return switch (withoutMust(function)) {
            case "include" -> calls.include(first, last);
            case "tpl" -> calls.tpl(first, last);
            case "not", "empty", "all", "any", "eq", "ne" -> unknownAfter(tested(arguments));
            case "kindIs", "kindOf", "typeIs", "typeIsLike", "typeOf" -> ValueSet.UNKNOWN;
            case "contains", "hasPrefix", "hasSuffix", "regexMatch", "semverCompare" -> ValueSet.UNKNOWN;
            case "and", "or", "default", "coalesce" -> tested(arguments);
            case "ternary" -> first.or(second);
            case "required", "deepCopy" -> last;
            case "len" -> unknownAfter(heap.each(first));
            case "hasKey" -> unknownAfter(heap.get(first, last));
            case "index", "get" -> descend(first, rest);
            case "dig" -> dig(arguments);
            case "pluck" -> listOf(heap.get(ValueSet.anyOf(rest), first), own);
            case "dict" -> dict(arguments, own.get());
            case "pick" -> pick(first, rest, own.get());
            case "set" -> set(first, second, last);
            case "unset", "omit" -> heap.remove(first, ValueSet.anyOf(rest));
            case "merge", "mergeOverwrite" -> merge(first, ValueSet.anyOf(rest));
            case "keys" ->
                listOf(after(heap.each(ValueSet.anyOf(arguments)), heap.keys(ValueSet.anyOf(arguments))), own);
            case "list", "tuple" -> list(arguments, own.get());
            case "first" -> heap.get(first, "0");
            case "last" -> heap.each(first);
            case "append", "push", "prepend" -> listOf(heap.each(first).or(last), own);
            case "concat" -> listOf(heap.each(ValueSet.anyOf(arguments)), own);
            case "compact" -> listOf(tested(List.of(heap.each(first))), own);
            case "values", "rest", "initial", "reverse", "slice" -> listOf(heap.each(first), own);
            case "uniq", "without", "sortAlpha" -> listOf(after(consume(arguments), heap.each(first)), own);
            case "b64dec", "b32dec", "decryptAES" -> decoded(function, arguments);
            case "lookup" ->
                heap.parsed(
                        own.get(),
                        consume(arguments)
                                .or(second.equals(ValueSet.of("Secret")) ? SymbolicHeap.SECRET_TEXT : HIDDEN_TEXT));
            case "fromYaml", "fromYamlArray", "fromJson", "fromJsonArray", "fromToml" ->
                heap.parsed(own.get(), consume(arguments));
            default -> computed(function, arguments);
        };
    }

    /** A field with arguments, or one that names a method which takes none. Null for a plain field. */
    @Nullable
    ValueSet ofMethod(ValueSet receiver, String name, List<ValueSet> arguments) {
        if (arguments.isEmpty()) {
            return switch (name) {
                case "AsMap" -> receiver.or(heap.get(receiver, name));
                case "YAML", "AsConfig", "AsSecrets" -> heap.consume(receiver).or(heap.get(receiver, name));
                default -> null;
            };
        }
        return switch (name) {
            case "Get", "GetBytes", "Lines" ->
                heap.get(receiver, arguments.get(0)).blurred();
            case "Glob" -> receiver;
            default -> heap.consume(receiver.or(ValueSet.anyOf(arguments)));
        };
    }

    private static String withoutMust(String function) {
        return function.startsWith("must")
                ? Character.toLowerCase(function.charAt(4)) + function.substring(5)
                : function;
    }

    private static ValueSet unknownAfter(ValueSet unusedRead) {
        return ValueSet.UNKNOWN;
    }

    private static ValueSet after(ValueSet unusedRead, ValueSet result) {
        return result;
    }

    private ValueSet tested(List<ValueSet> arguments) {
        ValueSet any = ValueSet.anyOf(arguments);
        heap.test(any);
        return any;
    }

    private ValueSet consume(List<ValueSet> arguments) {
        return heap.consume(ValueSet.anyOf(arguments));
    }

    private ValueSet descend(ValueSet container, List<ValueSet> keys) {
        ValueSet found = container;
        for (ValueSet key : keys) {
            found = heap.get(found, key);
        }
        return found;
    }

    private ValueSet dig(List<ValueSet> arguments) {
        int keys = arguments.size() - 2;
        return keys < 0
                ? ValueSet.NIL
                : descend(arguments.get(keys + 1), arguments.subList(0, keys)).or(arguments.get(keys));
    }

    private ValueSet dict(List<ValueSet> pairs, Cell cell) {
        for (int i = 0; i + 1 < pairs.size(); i += 2) {
            heap.put(cell, pairs.get(i), pairs.get(i + 1));
        }
        return ValueSet.of(cell);
    }

    private ValueSet pick(ValueSet map, List<ValueSet> keys, Cell cell) {
        keys.forEach(key -> heap.put(cell, key, heap.get(map, key)));
        return ValueSet.of(cell);
    }

    /** Models {@code list}. Each item keeps its place, since charts pass several arguments to a template as a list. */
    private ValueSet list(List<ValueSet> items, Cell cell) {
        for (int i = 0; i < items.size(); i++) {
            heap.put(cell, ValueSet.of(Int.of(i)), items.get(i));
        }
        return ValueSet.of(cell);
    }

    private ValueSet listOf(ValueSet items, Supplier<Cell> own) {
        heap.put(own.get(), ValueSet.UNKNOWN, items);
        return ValueSet.of(own.get());
    }

    /** Models {@code set}. A value that goes into an unknown map counts as read, since it may come out anywhere. */
    private ValueSet set(ValueSet map, ValueSet key, ValueSet value) {
        map.cells().forEach(cell -> heap.put(cell, key, value));
        return map.cells().isEmpty() && map.mayBeUnknown() ? map.or(heap.consume(value)) : map;
    }

    private ValueSet merge(ValueSet target, ValueSet sources) {
        for (Cell cell : target.cells()) {
            sources.cells().forEach(source -> heap.merge(cell, source));
            if (sources.mayBeUnknown()) {
                heap.put(cell, ValueSet.UNKNOWN, sources.blurred());
            }
        }
        return target.cells().isEmpty() ? target.or(sources) : target;
    }

    private ValueSet decoded(String function, List<ValueSet> arguments) {
        ValueSet text = computed(function, arguments);
        return text.mayBeUnknown() && !text.includes(SymbolicHeap.SECRET_TEXT) ? text.or(HIDDEN_TEXT) : text;
    }

    private ValueSet computed(String function, List<ValueSet> arguments) {
        List<Object> results = folding.results(function, arguments);
        if (results == null) {
            return consume(arguments);
        }
        return ValueSet.anyOf(results.stream()
                .map(result -> result instanceof Dict || result instanceof Slice ? split(result) : ValueSet.of(result))
                .toList());
    }

    /** Models a split. Each result has its own cell, since a mixture of their parts would name keys that none does. */
    private ValueSet split(Object result) {
        return splits.computeIfAbsent(JsonWriter.compact(result), text -> {
            Cell cell = new Cell(null);
            if (result instanceof Dict map) {
                map.keys().forEach(key -> heap.put(cell, ValueSet.of(key), ValueSet.of(map.get(key))));
                cell.parts = map.sortedKeys().stream()
                        .map(key -> ValueSet.of(map.get(key)))
                        .toList();
            } else if (result instanceof Slice list) {
                cell.parts = list.items().stream().map(ValueSet::of).toList();
                list(cell.parts, cell);
            }
            return ValueSet.of(cell);
        });
    }
}
