package dev.pintle.chart.internal.reach;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** What the variables of a walk may hold at one point, innermost last. */
final class Bindings {
    private final List<String> names = new ArrayList<>();
    private final List<Possible> values = new ArrayList<>();

    Possible get(String name) {
        int index = names.lastIndexOf(name);
        return index < 0 ? Possible.NIL : values.get(index);
    }

    void bind(String name, Possible value, boolean assigns) {
        int index = assigns ? names.lastIndexOf(name) : -1;
        if (index < 0) {
            names.add(name);
            values.add(value);
        } else {
            values.set(index, value);
        }
    }

    List<Possible> snapshot() {
        return List.copyOf(values);
    }

    /** Drops the variables that were declared since there were so many, and returns the rest. */
    List<Possible> closeScope(int size) {
        names.subList(size, names.size()).clear();
        values.subList(size, values.size()).clear();
        return snapshot();
    }

    /** For another path from the same point. */
    void restore(List<Possible> snapshot) {
        Collections.copy(values, snapshot);
    }

    /** Where two paths meet. */
    void join(List<Possible> other) {
        for (int i = 0; i < Math.min(values.size(), other.size()); i++) {
            values.set(i, values.get(i).or(other.get(i)));
        }
    }
}
