package dev.pintle.gotemplate.internal.exec;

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

    int mark() {
        return size;
    }

    void dropTo(int mark) {
        size = mark;
    }

    void declare(String name, @Nullable Object value) {
        if (size == names.length) {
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
