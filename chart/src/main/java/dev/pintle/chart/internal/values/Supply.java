package dev.pintle.chart.internal.values;

import dev.pintle.gotemplate.internal.value.Dict;
import org.jspecify.annotations.Nullable;

/** One of the things that a user's values were made from, as it was before later ones were laid over it. */
public sealed interface Supply {
    /** A file, kept as text, since few renders ask about it. */
    record File(String name, String content) implements Supply {
        @Override
        public Assigned read() {
            return new Assigned(ValuePath.ROOT, new Dict.Entry(ValuesFile.parse(name, content), null), false);
        }
    }

    /** One assignment. If it set only an item of the list at the path, the entry still holds the whole list. */
    record Assigned(ValuePath path, Dict.Entry entry, boolean isPartOfList) implements Supply {
        @Override
        public Assigned read() {
            return this;
        }

        /** What this gave for a path. One that leads to what was assigned gives null. */
        public Dict.@Nullable Entry at(ValuePath wanted) {
            return wanted.startsWith(path) ? wanted.after(path.size()).in(entry) : null;
        }
    }

    Assigned read();
}
