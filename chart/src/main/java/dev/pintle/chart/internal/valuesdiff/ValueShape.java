package dev.pintle.chart.internal.valuesdiff;

import dev.pintle.gotemplate.internal.value.Dict;
import dev.pintle.gotemplate.internal.value.Slice;
import org.jspecify.annotations.Nullable;

/** The types that a template cannot take one for another, as it can a number for a string. */
enum ValueShape {
    MAP,
    LIST,
    SCALAR;

    static ValueShape of(Object value) {
        return value instanceof Dict ? MAP : value instanceof Slice ? LIST : SCALAR;
    }

    /** A null says nothing of its key's type. */
    static boolean differ(@Nullable Object first, @Nullable Object second) {
        return first != null && second != null && of(first) != of(second);
    }
}
