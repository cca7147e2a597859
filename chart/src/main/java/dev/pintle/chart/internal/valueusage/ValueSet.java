package dev.pintle.chart.internal.valueusage;

import dev.pintle.chart.internal.valueusage.SymbolicHeap.Cell;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What an expression may come to: any of some cells and scalars, or something unknown that is none of the values. */
final class ValueSet {
    private static final Object ANYTHING_ELSE = new Object();

    /** Longer text is no key and no template's name. */
    static final int MAX_TEXT = 200;

    static final ValueSet NIL = new ValueSet(Set.of());
    static final ValueSet UNKNOWN = new ValueSet(Set.of(ANYTHING_ELSE));

    private final Set<Object> things;
    private int hash;

    private ValueSet(Set<Object> things) {
        this.things = things;
    }

    /** The set of one cell or scalar. */
    static ValueSet of(@Nullable Object thing) {
        if (thing instanceof String text && text.length() > MAX_TEXT && !isTemplate(text)) {
            return UNKNOWN;
        }
        return thing == null ? NIL : new ValueSet(Set.of(thing));
    }

    static ValueSet anyOf(Collection<ValueSet> choices) {
        if (choices.size() == 1) {
            return choices.iterator().next();
        }
        Set<Object> all = new HashSet<>();
        for (ValueSet choice : choices) {
            all.addAll(choice.things);
        }
        return new ValueSet(all);
    }

    /** Whether {@code tpl} might run this text. Some charts use other delimiters, and replace them before the call. */
    static boolean isTemplate(Object thing) {
        return thing instanceof String text && (text.contains("{{") || text.contains(".Values."));
    }

    /** The union of two sets. It is this very object if the other adds nothing. */
    ValueSet or(ValueSet other) {
        return things.containsAll(other.things) ? this : things.isEmpty() ? other : anyOf(List.of(this, other));
    }

    boolean includes(ValueSet other) {
        return things.containsAll(other.things);
    }

    ValueSet without(ValueSet other) {
        Set<Object> rest = new HashSet<>(things);
        return rest.removeAll(other.things) ? new ValueSet(rest) : this;
    }

    int size() {
        return things.size();
    }

    boolean mayBeUnknown() {
        return things.contains(ANYTHING_ELSE);
    }

    List<Cell> cells() {
        List<Cell> cells = new ArrayList<>(things.size());
        for (Object thing : things) {
            if (thing instanceof Cell cell) {
                cells.add(cell);
            }
        }
        return cells;
    }

    List<Object> scalars() {
        List<Object> scalars = new ArrayList<>(things.size());
        for (Object thing : things) {
            if (thing != ANYTHING_ELSE && !(thing instanceof Cell)) {
                scalars.add(thing);
            }
        }
        return scalars;
    }

    /** Whether it is sure to be one of its scalars, and none of those is text that {@code tpl} may come to run. */
    boolean isPlain() {
        for (Object thing : things) {
            if (thing == ANYTHING_ELSE || thing instanceof Cell || isTemplate(thing)) {
                return false;
            }
        }
        return true;
    }

    /** Something made from this in an unknown way. It may still hold the templates that this held. */
    ValueSet blurred() {
        Set<Object> kept = new HashSet<>();
        for (Object thing : things) {
            if (isTemplate(thing)) {
                kept.add(thing);
            }
        }
        return kept.isEmpty() ? UNKNOWN : new ValueSet(kept).or(UNKNOWN);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ValueSet possible && things.equals(possible.things);
    }

    @Override
    public int hashCode() {
        hash = hash == 0 ? things.hashCode() : hash;
        return hash;
    }
}
