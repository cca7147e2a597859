package dev.pintle.chart.internal.values;

import dev.pintle.gotemplate.internal.text.Position;
import dev.pintle.gotemplate.internal.value.Dict;
import dev.pintle.gotemplate.internal.value.GoValues;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A values file or an assignment such as {@code --set}, as it was before later ones were merged over it. */
public sealed interface ValuesSource {
    /**
     * A values file. It is kept as text, because few renders ask where a value came from.
     *
     * @param content as it was written, and so still encrypted
     * @param decrypted null unless the file was decrypted. Shared; copy it before use
     * @param decryptedTexts the plain text of each scalar that was encrypted, as Java text
     */
    record File(String name, String content, @Nullable Dict decrypted, Set<String> decryptedTexts)
            implements ValuesSource {
        public File(String name, String content) {
            this(name, content, null, Set.of());
        }

        Dict values() {
            return decrypted == null ? ValuesFile.parse(name, content) : GoValues.deepCopyOf(decrypted);
        }

        @Override
        public String toString() {
            return name;
        }

        @Override
        public Assigned read() {
            return new Assigned(ValuePath.ROOT, new Dict.Entry(values(), null), false);
        }
    }

    /** One assignment. If it set only an item of the list at the path, the entry still holds the whole list. */
    record Assigned(ValuePath path, Dict.Entry entry, boolean isPartOfList) implements ValuesSource {
        @Override
        public Assigned read() {
            return this;
        }

        /** The entry that this assignment gave for a path. Null if it gave none, or the path ends above its own. */
        public Dict.@Nullable Entry at(ValuePath wanted) {
            return wanted.startsWith(path) ? wanted.after(path.size()).in(entry) : null;
        }
    }

    /** The content of this source. A file counts as one assignment to the root. */
    Assigned read();

    /** Each place that sets a key, since several files may. */
    static Set<Position> placesOf(ValuePath path, List<Assigned> sources) {
        Set<Position> places = new LinkedHashSet<>();
        for (Assigned source : sources) {
            Dict.Entry entry = source.at(path);
            Position origin = entry != null
                    ? entry.origin()
                    : source.path().startsWith(path) ? source.entry().origin() : null;
            if (origin != null) {
                places.add(origin);
            }
        }
        return places;
    }
}
