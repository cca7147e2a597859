package dev.pintle.chart.internal.values;

import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.value.Dict;
import dev.pintle.gotemplate.internal.value.GoType;
import java.util.Iterator;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Operations on nested maps of values. Lists never merge. */
public final class NestedMaps {
    private NestedMaps() {}

    /** A later file over an earlier one. The target takes over parts of the source. */
    public static void overwrite(Dict target, Dict source) {
        for (Map.Entry<String, Dict.Entry> entry : source.entries()) {
            if (entry.getValue().value() instanceof Dict inner
                    && target.get(entry.getKey()) instanceof Dict innerTarget) {
                overwrite(innerTarget, inner);
            } else {
                target.putEntry(entry.getKey(), entry.getValue());
            }
        }
    }

    /** The entry at a dotted path, or null. */
    public static Dict.@Nullable Entry find(Dict root, String path) {
        Dict.Entry entry = new Dict.Entry(root, null);
        for (String key : GoString.split(path, ".")) {
            entry = entry != null && entry.value() instanceof Dict dict && isTable(dict) ? dict.entry(key) : null;
        }
        return entry;
    }

    /** The map at a dotted path, or null. */
    public static @Nullable Dict table(Dict root, String path) {
        Dict.Entry entry = find(root, path);
        return entry != null && entry.value() instanceof Dict dict && isTable(dict) ? dict : null;
    }

    private static boolean isTable(Dict dict) {
        return dict.type().element() == GoType.ANY;
    }

    /** Through maps at any depth, but not into lists. */
    public static void removeNulls(Dict table) {
        for (Iterator<Map.Entry<String, Dict.Entry>> entries = table.entries().iterator(); entries.hasNext(); ) {
            Object value = entries.next().getValue().value();
            if (value == null) {
                entries.remove();
            } else if (value instanceof Dict inner) {
                removeNulls(inner);
            }
        }
    }
}
