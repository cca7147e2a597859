package dev.pintle.chart.internal.yaml;

import dev.pintle.gotemplate.internal.budget.Budget;
import dev.pintle.gotemplate.internal.budget.Memory;
import dev.pintle.gotemplate.internal.value.Dict;
import dev.pintle.gotemplate.internal.value.Slice;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Estimates the memory of a document once it is copied, when a text that aliases share is there once for each. */
public final class ExpandedSize {
    private ExpandedSize() {}

    public static long of(@Nullable Object value) {
        Budget.checkpoint();
        if (value instanceof Dict map) {
            long bytes = Memory.PER_MAP;
            for (Map.Entry<String, Dict.Entry> entry : map.entries()) {
                bytes += Memory.PER_ENTRY
                        + entry.getKey().length()
                        + of(entry.getValue().value());
            }
            return bytes;
        } else if (value instanceof Slice list) {
            long bytes = Memory.PER_LIST;
            for (Object item : list.items()) {
                bytes += Memory.PER_ITEM + of(item);
            }
            return bytes;
        }
        return (long) Memory.PER_SCALAR + (value instanceof String text ? text.length() : 0);
    }
}
