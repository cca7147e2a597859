package dev.pintle.chart.internal.values;

import dev.pintle.gotemplate.internal.text.Position;
import dev.pintle.gotemplate.internal.value.Dict;
import dev.pintle.gotemplate.internal.value.GoValues;
import dev.pintle.gotemplate.internal.value.Slice;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A user's values while files and flags are laid over each other. Every entry gets an origin of its own. */
public final class UserValuesMerger {
    private final Dict dict;
    private final List<ValuesSource> sources = new ArrayList<>();
    private final Set<String> decryptedTexts = new HashSet<>();
    private int unfiledEntries;

    public UserValuesMerger() {
        this.dict = new Dict();
    }

    /** A copy, which goes on from where the other is now. */
    public UserValuesMerger(UserValuesMerger other) {
        this.dict = GoValues.deepCopyOf(other.dict);
        this.sources.addAll(other.sources);
        this.decryptedTexts.addAll(other.decryptedTexts);
        this.unfiledEntries = other.unfiledEntries;
    }

    public void addFile(ValuesSource.File file) {
        NestedMaps.overwrite(dict, file.values());
        sources.add(file);
        decryptedTexts.addAll(file.decryptedTexts());
    }

    /** Merges a map, which the caller must not use again. The name is what messages call it. */
    public void addMap(String name, Dict map) {
        stamp(map, name);
        sources.add(new ValuesSource.Assigned(ValuePath.ROOT, new Dict.Entry(GoValues.deepCopyOf(map), null), false));
        NestedMaps.overwrite(dict, map);
    }

    void assign(String flag, SetAssignment assignment) {
        String name = flag + " " + assignment.target();
        stamp(assignment.value() == null ? null : assignment.value().value(), name);
        assignment.applyTo(dict, () -> originIn(name));
        ValuePath keys = assignment.leadingKeys();
        Dict.Entry entry = keys.in(dict);
        if (entry != null) {
            boolean isPartOfList = keys.size() < assignment.path().size();
            Object value = isPartOfList ? entry.value() : GoValues.deepCopy(entry.value());
            sources.add(new ValuesSource.Assigned(keys, new Dict.Entry(value, entry.origin()), isPartOfList));
        }
    }

    public GivenValues snapshot() {
        return new GivenValues(GoValues.deepCopyOf(dict), List.copyOf(sources), Set.copyOf(decryptedTexts));
    }

    private void stamp(@Nullable Object value, String name) {
        if (value instanceof Slice list) {
            list.items().forEach(item -> stamp(item, name));
        } else if (value instanceof Dict map) {
            for (Map.Entry<String, Dict.Entry> slot : map.entries()) {
                slot.setValue(new Dict.Entry(slot.getValue().value(), originIn(name)));
                stamp(slot.getValue().value(), name);
            }
        }
    }

    private Position originIn(String name) {
        return Position.outsideFiles(name, ++unfiledEntries);
    }

    /**
     * A user's values, and what they were made from, in order.
     *
     * @param dict shared; copy it before use
     * @param decryptedTexts those of all decrypted files, even where something later replaced the value
     */
    public record GivenValues(Dict dict, List<ValuesSource> sources, Set<String> decryptedTexts) {
        @Override
        public String toString() {
            return "GivenValues" + dict.sortedKeys();
        }
    }
}
