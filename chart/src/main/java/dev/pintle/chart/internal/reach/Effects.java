package dev.pintle.chart.internal.reach;

import dev.pintle.chart.internal.reach.Heap.Cell;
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
final class Effects {
    /** Text that is decoded or fetched may be any template. If it reaches {@code tpl}, this one reads all there is. */
    private static final Possible HIDDEN_TEXT = Possible.of("{{ . }}");

    private final Heap heap;
    private final Calls calls;
    private final Folding folding = new Folding();
    private final Map<String, Possible> splits = new HashMap<>();

    /** The functions that run templates. */
    interface Calls {
        Possible include(Possible names, Possible dot);

        Possible tpl(Possible texts, Possible dot);
    }

    Effects(Heap heap, Calls calls) {
        this.heap = heap;
        this.calls = calls;
    }

    /** @param own stands for the map or list that this call makes, if it makes one */
    Possible of(String function, List<Possible> arguments, Supplier<Cell> own) {
        List<Possible> rest = arguments.subList(Math.min(1, arguments.size()), arguments.size());
        Possible first = arguments.isEmpty() ? Possible.NIL : arguments.get(0);
        Possible second = rest.isEmpty() ? Possible.NIL : rest.get(0);
        Possible last = arguments.isEmpty() ? Possible.NIL : arguments.get(arguments.size() - 1);
        return switch (withoutMust(function)) {
            case "include" -> calls.include(first, last);
            case "tpl" -> calls.tpl(first, last);
            case "not", "empty", "all", "any", "eq", "ne" -> unknownAfter(tested(arguments));
            case "kindIs", "kindOf", "typeIs", "typeIsLike", "typeOf" -> Possible.UNKNOWN;
            case "contains", "hasPrefix", "hasSuffix", "regexMatch", "semverCompare" -> Possible.UNKNOWN;
            case "and", "or", "default", "coalesce" -> tested(arguments);
            case "ternary" -> first.or(second);
            case "required", "deepCopy" -> last;
            case "len" -> unknownAfter(heap.each(first));
            case "hasKey" -> unknownAfter(heap.get(first, last));
            case "index", "get" -> descend(first, rest);
            case "dig" -> dig(arguments);
            case "pluck" -> listOf(heap.get(Possible.anyOf(rest), first), own);
            case "dict" -> dict(arguments, own.get());
            case "pick" -> pick(first, rest, own.get());
            case "set" -> set(first, second, last);
            case "unset", "omit" -> heap.remove(first, Possible.anyOf(rest));
            case "merge", "mergeOverwrite" -> merge(first, Possible.anyOf(rest));
            case "keys" ->
                listOf(after(heap.each(Possible.anyOf(arguments)), heap.keys(Possible.anyOf(arguments))), own);
            case "list", "tuple" -> list(arguments, own.get());
            case "first" -> heap.get(first, "0");
            case "last" -> heap.each(first);
            case "append", "push", "prepend" -> listOf(heap.each(first).or(last), own);
            case "concat" -> listOf(heap.each(Possible.anyOf(arguments)), own);
            case "compact" -> listOf(tested(List.of(heap.each(first))), own);
            case "values", "rest", "initial", "reverse", "slice" -> listOf(heap.each(first), own);
            case "uniq", "without", "sortAlpha" -> listOf(after(consume(arguments), heap.each(first)), own);
            case "b64dec", "b32dec", "decryptAES" -> decoded(function, arguments);
            case "lookup" ->
                heap.parsed(
                        own.get(),
                        consume(arguments).or(second.equals(Possible.of("Secret")) ? Heap.SECRET_TEXT : HIDDEN_TEXT));
            case "fromYaml", "fromYamlArray", "fromJson", "fromJsonArray", "fromToml" ->
                heap.parsed(own.get(), consume(arguments));
            default -> computed(function, arguments);
        };
    }

    /** A field with arguments, or one that names a method which takes none. Null for a plain field. */
    @Nullable
    Possible ofMethod(Possible receiver, String name, List<Possible> arguments) {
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
            default -> heap.consume(receiver.or(Possible.anyOf(arguments)));
        };
    }

    private static String withoutMust(String function) {
        return function.startsWith("must")
                ? Character.toLowerCase(function.charAt(4)) + function.substring(5)
                : function;
    }

    private static Possible unknownAfter(Possible unusedRead) {
        return Possible.UNKNOWN;
    }

    private static Possible after(Possible unusedRead, Possible result) {
        return result;
    }

    private Possible tested(List<Possible> arguments) {
        Possible any = Possible.anyOf(arguments);
        heap.test(any);
        return any;
    }

    private Possible consume(List<Possible> arguments) {
        return heap.consume(Possible.anyOf(arguments));
    }

    private Possible descend(Possible container, List<Possible> keys) {
        Possible found = container;
        for (Possible key : keys) {
            found = heap.get(found, key);
        }
        return found;
    }

    private Possible dig(List<Possible> arguments) {
        int keys = arguments.size() - 2;
        return keys < 0
                ? Possible.NIL
                : descend(arguments.get(keys + 1), arguments.subList(0, keys)).or(arguments.get(keys));
    }

    private Possible dict(List<Possible> pairs, Cell cell) {
        for (int i = 0; i + 1 < pairs.size(); i += 2) {
            heap.put(cell, pairs.get(i), pairs.get(i + 1));
        }
        return Possible.of(cell);
    }

    private Possible pick(Possible map, List<Possible> keys, Cell cell) {
        keys.forEach(key -> heap.put(cell, key, heap.get(map, key)));
        return Possible.of(cell);
    }

    /** Charts pass several arguments to a template as a list, so each keeps its place. */
    private Possible list(List<Possible> items, Cell cell) {
        for (int i = 0; i < items.size(); i++) {
            heap.put(cell, Possible.of(Int.of(i)), items.get(i));
        }
        return Possible.of(cell);
    }

    private Possible listOf(Possible items, Supplier<Cell> own) {
        heap.put(own.get(), Possible.UNKNOWN, items);
        return Possible.of(own.get());
    }

    /** What goes into a map that is not followed may come out anywhere. */
    private Possible set(Possible map, Possible key, Possible value) {
        map.cells().forEach(cell -> heap.put(cell, key, value));
        return map.cells().isEmpty() && map.mayBeUnknown() ? map.or(heap.consume(value)) : map;
    }

    private Possible merge(Possible target, Possible sources) {
        for (Cell cell : target.cells()) {
            sources.cells().forEach(source -> heap.merge(cell, source));
            if (sources.mayBeUnknown()) {
                heap.put(cell, Possible.UNKNOWN, sources.blurred());
            }
        }
        return target.cells().isEmpty() ? target.or(sources) : target;
    }

    private Possible decoded(String function, List<Possible> arguments) {
        Possible text = computed(function, arguments);
        return text.mayBeUnknown() && !text.includes(Heap.SECRET_TEXT) ? text.or(HIDDEN_TEXT) : text;
    }

    private Possible computed(String function, List<Possible> arguments) {
        List<Object> results = folding.results(function, arguments);
        if (results == null) {
            return consume(arguments);
        }
        return Possible.anyOf(results.stream()
                .map(result -> result instanceof Dict || result instanceof Slice ? split(result) : Possible.of(result))
                .toList());
    }

    /** One cell for each result, since a mixture of their parts would lead to keys that none of them names. */
    private Possible split(Object result) {
        return splits.computeIfAbsent(JsonWriter.compact(result), text -> {
            Cell cell = new Cell(null);
            if (result instanceof Dict map) {
                map.keys().forEach(key -> heap.put(cell, Possible.of(key), Possible.of(map.get(key))));
                cell.parts = map.sortedKeys().stream()
                        .map(key -> Possible.of(map.get(key)))
                        .toList();
            } else if (result instanceof Slice list) {
                cell.parts = list.items().stream().map(Possible::of).toList();
                list(cell.parts, cell);
            }
            return Possible.of(cell);
        });
    }
}
