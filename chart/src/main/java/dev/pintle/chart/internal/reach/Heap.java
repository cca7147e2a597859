package dev.pintle.chart.internal.reach;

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

/** What templates can do to maps and lists. Whatever takes an entry out of a real map tells the ledger. */
final class Heap {
    /**
     * Stands for what {@code lookup} finds in a Secret, which may be any template. But charts keep a password by storing
     * it among their values, and pass those through {@code tpl}, so it is no template once it is read from there.
     */
    static final Possible SECRET_TEXT = Possible.of("{{ $ }}");

    private final Ledger ledger;
    private final IdentityHashMap<Object, Cell> realCells = new IdentityHashMap<>();
    private int revision;

    Heap(Ledger ledger) {
        this.ledger = ledger;
    }

    /** It rises whenever an observed cell gains content. */
    int revision() {
        return revision;
    }

    Possible real(@Nullable Object value) {
        if (!(value instanceof Dict || value instanceof Slice)) {
            return Possible.of(value);
        }
        Cell cell = realCells.get(value);
        if (cell == null) {
            cell = new Cell(value instanceof Dict dict ? dict : null);
            realCells.put(value, cell);
            if (value instanceof Slice list) {
                List<Possible> items = new ArrayList<>();
                list.items().forEach(item -> items.add(real(item)));
                cell.anywhere = Possible.anyOf(items);
            }
        }
        return Possible.of(cell);
    }

    Possible valuesOfChart(Dict values) {
        Possible all = real(values);
        all.cells().forEach(cell -> cell.isAllValues = true);
        return all;
    }

    /** The top is kept apart from what is inside, so that values merged over it are not taken to be under every key. */
    Possible parsed(Cell top, Possible scalars) {
        Cell inside = top.parsedContent == null ? new Cell(null) : top.parsedContent;
        top.parsedContent = inside;
        put(inside, Possible.UNKNOWN, scalars.or(Possible.of(inside)));
        put(top, Possible.UNKNOWN, scalars.or(Possible.of(inside)));
        return Possible.of(top);
    }

    Possible get(Possible container, Possible keys) {
        if (keys.mayBeUnknown()) {
            return each(container, true);
        }
        List<Possible> found = new ArrayList<>();
        keys.scalars().forEach(key -> found.add(get(container, Fmt.value(key))));
        return Possible.anyOf(found);
    }

    Possible get(Possible container, String key) {
        List<Possible> found = partsOfUnknown(container);
        for (Cell cell : observe(container)) {
            if (cell.real != null) {
                ledger.read(cell.real, key, false);
            } else if (cell.parsedContent != null) {
                // A later merge has to reach the map that the template now holds.
                cell.stored.putIfAbsent(key, Possible.NIL);
            }
            addAt(cell, key, found);
        }
        return asReadFrom(container, Possible.anyOf(found));
    }

    private static Possible asReadFrom(Possible container, Possible content) {
        return content.includes(SECRET_TEXT) && container.cells().stream().anyMatch(cell -> cell.real != null)
                ? content.without(SECRET_TEXT)
                : content;
    }

    private void addAt(Cell cell, String key, List<Possible> found) {
        found.add(cell.real == null ? Possible.NIL : real(cell.real.get(key)));
        Possible stored = cell.stored.getOrDefault(key, Possible.NIL);
        ledger.step(stored.size() + cell.anywhere.size());
        found.add(stored);
        found.add(cell.anywhere);
    }

    /** All items and values, one level down. */
    Possible each(Possible container) {
        return each(container, false);
    }

    private Possible each(Possible container, boolean isGuess) {
        List<Possible> found = partsOfUnknown(container);
        for (Cell cell : observe(container)) {
            readAll(cell, isGuess || cell.isAllValues);
            addAll(cell, found);
        }
        return asReadFrom(container, Possible.anyOf(found));
    }

    private void readAll(Cell cell, boolean isGuess) {
        if (cell.real != null) {
            for (String key : cell.real.keys()) {
                ledger.read(cell.real, key, isGuess);
            }
        }
    }

    private void addAll(Cell cell, List<Possible> found) {
        if (cell.real != null) {
            for (String key : cell.real.keys()) {
                found.add(real(cell.real.get(key)));
            }
        }
        cell.stored.values().forEach(stored -> ledger.step(stored.size()));
        ledger.step(cell.anywhere.size());
        found.addAll(cell.stored.values());
        found.add(cell.anywhere);
    }

    Possible keys(Possible container) {
        List<Possible> keys = partsOfUnknown(container);
        for (Cell cell : observe(container)) {
            keysOf(cell).forEach(key -> keys.add(Possible.of(key)));
            keys.add(cell.anywhere.equals(Possible.NIL) ? Possible.NIL : Possible.UNKNOWN);
        }
        return Possible.anyOf(keys);
    }

    private static List<String> keysOf(Cell cell) {
        List<String> keys = new ArrayList<>(cell.stored.keySet());
        keys.addAll(cell.real == null ? List.of() : cell.real.keys());
        return keys;
    }

    /** Reads everything, at any depth, and gives what may be made from that. */
    Possible consume(Possible value) {
        List<Possible> parts = new ArrayList<>(List.of(value));
        Set<Cell> seen = new HashSet<>();
        for (int i = 0; i < parts.size(); i++) {
            for (Cell cell : observe(parts.get(i))) {
                if (seen.add(cell)) {
                    addAll(cell, parts);
                    keysOf(cell).stream().filter(Possible::isTemplate).forEach(key -> parts.add(Possible.of(key)));
                }
            }
        }
        boolean isGuess = seen.stream().anyMatch(cell -> cell.isAllValues);
        seen.forEach(cell -> readAll(cell, isGuess));
        return asReadFrom(value, Possible.anyOf(parts)).blurred();
    }

    /** Asks only whether it is empty. */
    void test(Possible value) {
        for (Cell cell : observe(value)) {
            if (cell.real != null) {
                ledger.test(cell.real);
            }
        }
    }

    /** The keys stay, since cells only gain content. But they no longer keep their map from being empty. */
    Possible remove(Possible container, Possible keys) {
        keys.scalars().forEach(key -> get(container, Fmt.value(key)));
        for (Cell cell : observe(container)) {
            Dict map = cell.real;
            if (map != null) {
                keys.scalars().forEach(key -> ledger.remove(map, Fmt.value(key)));
                if (keys.mayBeUnknown()) {
                    ledger.removeUnknownKey(map);
                }
            }
        }
        return container;
    }

    void put(Cell cell, Possible keys, Possible value) {
        for (Object key : keys.scalars()) {
            Possible before = cell.stored.getOrDefault(Fmt.value(key), Possible.NIL);
            cell.stored.put(Fmt.value(key), grown(cell, before, value));
        }
        if (keys.mayBeUnknown()) {
            cell.anywhere = grown(cell, cell.anywhere, value);
        }
    }

    private Possible grown(Cell cell, Possible before, Possible more) {
        Possible after = before.or(more);
        ledger.step(after.size());
        revision += cell.isObserved && !after.equals(before) ? 1 : 0;
        return after;
    }

    /** A merge reaches the maps inside the target too, which a template may hold by another way. */
    void merge(Cell target, Cell source) {
        ledger.step(1);
        if (target == source || !target.merged.add(source)) {
            return;
        }
        revision += target.isObserved ? 1 : 0;
        for (String key : keysOf(target)) {
            List<Possible> own = new ArrayList<>();
            List<Possible> offered = new ArrayList<>();
            addAt(target, key, own);
            source.observe().forEach(cell -> addAt(cell, key, offered));
            for (Cell inner : Possible.anyOf(own).cells()) {
                Possible.anyOf(offered).cells().forEach(innerSource -> merge(inner, innerSource));
            }
        }
    }

    private List<Cell> observe(Possible value) {
        List<Cell> all = new ArrayList<>();
        for (Cell cell : value.cells()) {
            all.addAll(cell.observe());
        }
        ledger.step(value.size() + all.size());
        return all;
    }

    private static List<Possible> partsOfUnknown(Possible container) {
        List<Possible> parts = new ArrayList<>();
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
        final Map<String, Possible> stored = new HashMap<>(4);

        /** Cells whose content this one has too. */
        final Set<Cell> merged = new LinkedHashSet<>(2);

        /** For the result of splitting known text: its parts, in order. */
        List<Possible> parts = List.of();

        /** What may be under any key or index. */
        Possible anywhere = Possible.NIL;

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
