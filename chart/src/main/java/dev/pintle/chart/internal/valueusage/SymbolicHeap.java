package dev.pintle.chart.internal.valueusage;

import dev.pintle.gotemplate.internal.format.Fmt;
import dev.pintle.gotemplate.internal.value.Dict;
import dev.pintle.gotemplate.internal.value.Slice;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Models what templates do to maps and lists. Each read from a real map is recorded in {@link KeyReads}. */
final class SymbolicHeap {
    /**
     * Stands for what {@code lookup} finds in a Secret, which may be any template. But charts keep a password by storing
     * it among their values, and pass those through {@code tpl}, so it is no template once it is read from there.
     */
    static final ValueSet SECRET_TEXT = ValueSet.of("{{ $ }}");

    private final KeyReads reads;
    private final IdentityHashMap<Object, Cell> realCells = new IdentityHashMap<>();
    private int revision;

    SymbolicHeap(KeyReads reads) {
        this.reads = reads;
    }

    /** A counter that rises whenever an observed cell gains content. */
    int revision() {
        return revision;
    }

    ValueSet real(@Nullable Object value) {
        if (!(value instanceof Dict || value instanceof Slice)) {
            return ValueSet.of(value);
        }
        Cell cell = realCells.get(value);
        if (cell == null) {
            cell = new Cell(value instanceof Dict dict ? dict : null);
            realCells.put(value, cell);
            if (value instanceof Slice list) {
                List<ValueSet> items = new ArrayList<>();
                list.items().forEach(item -> items.add(real(item)));
                cell.anywhere = ValueSet.anyOf(items);
            }
        }
        return ValueSet.of(cell);
    }

    ValueSet valuesOfChart(Dict values) {
        ValueSet all = real(values);
        all.cells().forEach(cell -> cell.isAllValues = true);
        return all;
    }

    /** The result of a parser. Its top is a cell of its own, so that values merged over it are not under every key. */
    ValueSet parsed(Cell top, ValueSet scalars) {
        Cell inside = top.parsedContent == null ? new Cell(null) : top.parsedContent;
        top.parsedContent = inside;
        put(inside, ValueSet.UNKNOWN, scalars.or(ValueSet.of(inside)));
        put(top, ValueSet.UNKNOWN, scalars.or(ValueSet.of(inside)));
        return ValueSet.of(top);
    }

    ValueSet get(ValueSet container, ValueSet keys) {
        if (keys.mayBeUnknown()) {
            return each(container, true);
        }
        List<ValueSet> found = new ArrayList<>();
        keys.scalars().forEach(key -> found.add(get(container, Fmt.value(key))));
        return ValueSet.anyOf(found);
    }

    ValueSet get(ValueSet container, String key) {
        List<ValueSet> found = partsOfUnknown(container);
        for (Cell cell : observe(container)) {
            if (cell.real != null) {
                reads.read(cell.real, key, false);
            } else if (cell.parsedContent != null) {
                // A later merge has to reach the map that the template now holds.
                cell.stored.putIfAbsent(key, ValueSet.NIL);
            }
            addAt(cell, key, found);
        }
        return asReadFrom(container, ValueSet.anyOf(found));
    }

    private static ValueSet asReadFrom(ValueSet container, ValueSet content) {
        return content.includes(SECRET_TEXT) && container.cells().stream().anyMatch(cell -> cell.real != null)
                ? content.without(SECRET_TEXT)
                : content;
    }

    private void addAt(Cell cell, String key, List<ValueSet> found) {
        found.add(cell.real == null ? ValueSet.NIL : real(cell.real.get(key)));
        ValueSet stored = cell.stored.getOrDefault(key, ValueSet.NIL);
        reads.step(stored.size() + cell.anywhere.size());
        found.add(stored);
        found.add(cell.anywhere);
    }

    /** All items and values, one level down. */
    ValueSet each(ValueSet container) {
        return each(container, false);
    }

    private ValueSet each(ValueSet container, boolean isGuess) {
        List<ValueSet> found = partsOfUnknown(container);
        for (Cell cell : observe(container)) {
            readAll(cell, isGuess || cell.isAllValues);
            addAll(cell, found);
        }
        return asReadFrom(container, ValueSet.anyOf(found));
    }

    private void readAll(Cell cell, boolean isGuess) {
        if (cell.real != null) {
            for (String key : cell.real.keys()) {
                reads.read(cell.real, key, isGuess);
            }
        }
    }

    private void addAll(Cell cell, List<ValueSet> found) {
        if (cell.real != null) {
            for (String key : cell.real.keys()) {
                found.add(real(cell.real.get(key)));
            }
        }
        cell.stored.values().forEach(stored -> reads.step(stored.size()));
        reads.step(cell.anywhere.size());
        found.addAll(cell.stored.values());
        found.add(cell.anywhere);
    }

    ValueSet keys(ValueSet container) {
        List<ValueSet> keys = partsOfUnknown(container);
        for (Cell cell : observe(container)) {
            keysOf(cell).forEach(key -> keys.add(ValueSet.of(key)));
            keys.add(cell.anywhere.equals(ValueSet.NIL) ? ValueSet.NIL : ValueSet.UNKNOWN);
        }
        return ValueSet.anyOf(keys);
    }

    private static List<String> keysOf(Cell cell) {
        List<String> keys = new ArrayList<>(cell.stored.keySet());
        keys.addAll(cell.real == null ? List.of() : cell.real.keys());
        return keys;
    }

    /** Reads everything, at any depth, and gives what may be made from that. */
    ValueSet consume(ValueSet value) {
        List<ValueSet> parts = new ArrayList<>(List.of(value));
        Set<Cell> seen = new HashSet<>();
        for (int i = 0; i < parts.size(); i++) {
            for (Cell cell : observe(parts.get(i))) {
                if (seen.add(cell)) {
                    addAll(cell, parts);
                    keysOf(cell).stream().filter(ValueSet::isTemplate).forEach(key -> parts.add(ValueSet.of(key)));
                }
            }
        }
        boolean isGuess = seen.stream().anyMatch(cell -> cell.isAllValues);
        seen.forEach(cell -> readAll(cell, isGuess));
        return asReadFrom(value, ValueSet.anyOf(parts)).blurred();
    }

    /** Records a test of whether the value is empty, which reads none of its keys. */
    void test(ValueSet value) {
        for (Cell cell : observe(value)) {
            if (cell.real != null) {
                reads.test(cell.real);
            }
        }
    }

    /** Records the removal of keys. They stay in their cells, but no longer keep their map from being empty. */
    ValueSet remove(ValueSet container, ValueSet keys) {
        keys.scalars().forEach(key -> get(container, Fmt.value(key)));
        for (Cell cell : observe(container)) {
            Dict map = cell.real;
            if (map != null) {
                keys.scalars().forEach(key -> reads.remove(map, Fmt.value(key)));
                if (keys.mayBeUnknown()) {
                    reads.removeUnknownKey(map);
                }
            }
        }
        return container;
    }

    void put(Cell cell, ValueSet keys, ValueSet value) {
        for (Object key : keys.scalars()) {
            ValueSet before = cell.stored.getOrDefault(Fmt.value(key), ValueSet.NIL);
            cell.stored.put(Fmt.value(key), grown(cell, before, value));
        }
        if (keys.mayBeUnknown()) {
            cell.anywhere = grown(cell, cell.anywhere, value);
        }
    }

    private ValueSet grown(Cell cell, ValueSet before, ValueSet more) {
        ValueSet after = before.or(more);
        reads.step(after.size());
        revision += cell.isObserved && !after.equals(before) ? 1 : 0;
        return after;
    }

    /** Merges a source into the target and into the maps inside it, which a template may hold by another way. */
    void merge(Cell target, Cell source) {
        reads.step(1);
        if (target == source || !target.merged.add(source)) {
            return;
        }
        revision += target.isObserved ? 1 : 0;
        for (String key : keysOf(target)) {
            List<ValueSet> own = new ArrayList<>();
            List<ValueSet> offered = new ArrayList<>();
            addAt(target, key, own);
            source.observe().forEach(cell -> addAt(cell, key, offered));
            for (Cell inner : ValueSet.anyOf(own).cells()) {
                ValueSet.anyOf(offered).cells().forEach(innerSource -> merge(inner, innerSource));
            }
        }
    }

    private List<Cell> observe(ValueSet value) {
        List<Cell> all = new ArrayList<>();
        for (Cell cell : value.cells()) {
            all.addAll(cell.observe());
        }
        reads.step(value.size() + all.size());
        return all;
    }

    private static List<ValueSet> partsOfUnknown(ValueSet container) {
        List<ValueSet> parts = new ArrayList<>();
        if (container.mayBeUnknown()) {
            parts.add(container.blurred());
        }
        return parts;
    }

    /** A map or a list: a real one, or all those that one place in a template makes. It only ever gains content. */
    static final class Cell {
        /** Null unless the map exists before the templates run. */
        final @Nullable Dict real;

        /** What templates have put under known keys. The items of a {@code list} call are under their indexes. */
        final Map<String, ValueSet> stored = new HashMap<>(4);

        /** Cells whose content this one has too. */
        final Set<Cell> merged = new LinkedHashSet<>(2);

        /** For the result of splitting known text: its parts, in order. */
        List<ValueSet> parts = List.of();

        /** What may be under any key or index. */
        ValueSet anywhere = ValueSet.NIL;

        /** Whether something has been concluded from the content, which more content would put in doubt. */
        boolean isObserved;

        /** Whether it is the {@code .Values} of a chart. To read all of that says nothing about any one key. */
        boolean isAllValues;

        /** For the result of a parser such as {@code fromYaml}: all the maps and lists inside it. */
        @Nullable
        Cell parsedContent;

        Cell(@Nullable Dict real) {
            this.real = real;
        }

        /** This cell and all that are merged into it, which all count as observed from now on. */
        List<Cell> observe() {
            isObserved = true;
            if (merged.isEmpty()) {
                return List.of(this);
            }
            List<Cell> all = new ArrayList<>(List.of(this));
            Set<Cell> seen = new HashSet<>(all);
            for (int i = 0; i < all.size(); i++) {
                for (Cell more : all.get(i).merged) {
                    if (seen.add(more)) {
                        more.isObserved = true;
                        all.add(more);
                    }
                }
            }
            return all;
        }
    }
}
