package dev.pintle.chart.internal.reach;

import dev.pintle.gotemplate.internal.value.Dict;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A map or a list: a real one, or all those that one place in a template makes. It only ever gains content. */
final class Cell {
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
