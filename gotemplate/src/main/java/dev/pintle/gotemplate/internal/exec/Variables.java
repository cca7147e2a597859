package dev.pintle.gotemplate.internal.exec;

import dev.pintle.gotemplate.internal.budget.Memory;
import dev.pintle.gotemplate.internal.value.GoError;
import java.util.Arrays;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The variables of one running template, innermost last. */
final class Variables {
    private String[] names = new String[4];
    private @Nullable Object[] values = new Object[4];
    private int size;

    void forEachValue(Consumer<@Nullable Object> action) {
        for (int i = 0; i < size; i++) {
            action.accept(values[i]);
        }
    }

    int capacity() {
        return names.length;
    }

    int mark() {
        return size;
    }

    void dropTo(int mark) {
        // A value that stayed behind would take memory that nothing counts.
        while (size > mark) {
            values[--size] = null;
        }
    }

    void declare(String name, @Nullable Object value) {
        if (size == names.length) {
            Memory.tally(2L * size * Memory.PER_ITEM);
            names = Arrays.copyOf(names, size * 2);
            values = Arrays.copyOf(values, size * 2);
        }
        names[size] = name;
        values[size++] = value;
    }

    void assign(String name, @Nullable Object value) {
        values[indexOf(name)] = value;
    }

    @Nullable
    Object get(String name) {
        return values[indexOf(name)];
    }

    private int indexOf(String name) {
        for (int i = size - 1; i >= 0; i--) {
            if (names[i].equals(name)) {
                return i;
            }
        }
        throw new GoError("undefined variable: " + name);
    }
}
