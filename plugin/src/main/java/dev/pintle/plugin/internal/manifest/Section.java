package dev.pintle.plugin.internal.manifest;

import dev.pintle.gotemplate.internal.format.Fmt;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.value.Dict;
import dev.pintle.gotemplate.internal.value.Int;
import dev.pintle.gotemplate.internal.value.Slice;
import dev.pintle.net.internal.report.OperationFailure;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** One map of a plugin.yaml. It remembers which keys were asked for, since the schema v1 allows no others. */
final class Section {
    private final Dict dict;
    private final Set<String> asked = new HashSet<>();
    private final List<Section> inner = new ArrayList<>();

    Section(Dict dict) {
        this.dict = dict;
    }

    /** A number or a boolean counts as its text. */
    String text(String key) {
        return textOf(get(key), key);
    }

    boolean isOn(String key) {
        return typed(key, get(key), Boolean.class, "true or false").orElse(false);
    }

    long count(String key) {
        long count = typed(key, get(key), Int.class, "a whole number")
                .map(Int::value)
                .orElse(0L);
        if (count < 0) {
            throw misfit(key, "zero or more");
        }
        return count;
    }

    List<String> texts(String key) {
        return items(key).stream().map(item -> textOf(item, key)).toList();
    }

    Section section(String key) {
        return sectionOf(get(key), key);
    }

    List<Section> sections(String key) {
        return items(key).stream().map(item -> sectionOf(item, key)).toList();
    }

    /** For a map whose keys are the author's own. */
    <T> Map<String, T> each(BiFunction<Section, String, T> reader) {
        Map<String, T> all = new LinkedHashMap<>();
        dict.keys().stream().map(GoString::text).forEach(key -> all.put(key, reader.apply(this, key)));
        return all;
    }

    /** In this map or any below it. */
    void requireNoOtherKeys() {
        for (String key : dict.keys()) {
            if (!asked.contains(key)) {
                throw new OperationFailure(place(key) + "field " + GoString.text(key) + " not found in the schema v1");
            }
        }
        inner.forEach(Section::requireNoOtherKeys);
    }

    private @Nullable Object get(String key) {
        asked.add(GoString.of(key));
        return dict.get(GoString.of(key));
    }

    private List<? extends @Nullable Object> items(String key) {
        return typed(key, get(key), Slice.class, "a list")
                .orElse(Slice.of(List.of()))
                .items();
    }

    private Section sectionOf(@Nullable Object value, String key) {
        inner.add(new Section(typed(key, value, Dict.class, "a map").orElseGet(Dict::new)));
        return inner.get(inner.size() - 1);
    }

    private String textOf(@Nullable Object value, String key) {
        if (value instanceof Dict || value instanceof Slice) {
            throw misfit(key, "text");
        }
        return value == null ? "" : GoString.text(Fmt.value(value));
    }

    private <T> Optional<T> typed(String key, @Nullable Object value, Class<T> type, String wanted) {
        if (value != null && !type.isInstance(value)) {
            throw misfit(key, wanted);
        }
        return Optional.ofNullable(type.cast(value));
    }

    private OperationFailure misfit(String key, String wanted) {
        return new OperationFailure(place(GoString.of(key)) + key + " must be " + wanted);
    }

    private String place(String key) {
        Dict.Entry entry = dict.entry(key);
        return entry == null || entry.origin() == null
                ? ""
                : "line " + entry.origin().line() + ": ";
    }
}
