package dev.pintle.plugin.internal.manifest;

import dev.pintle.chart.internal.yaml.Yaml;
import dev.pintle.chart.internal.yaml.markup.Markup;
import dev.pintle.gotemplate.internal.budget.Budget;
import dev.pintle.gotemplate.internal.budget.LimitExceeded;
import dev.pintle.gotemplate.internal.format.Fmt;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.value.Dict;
import dev.pintle.gotemplate.internal.value.GoError;
import dev.pintle.gotemplate.internal.value.Int;
import dev.pintle.gotemplate.internal.value.Slice;
import dev.pintle.support.internal.process.LocalFiles;
import dev.pintle.support.internal.report.OperationFailure;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** One map of a plugin's YAML file. It remembers which keys were asked for, since the schema v1 allows no others. */
final class YamlSection {
    private final Dict dict;
    /** The same map as it is written, unless it is an alias. */
    private final Markup written;

    private final Set<String> asked = new HashSet<>();
    private final List<YamlSection> inner = new ArrayList<>();

    private YamlSection(Dict dict, Markup written) {
        this.dict = dict;
        this.written = written;
    }

    static YamlSection empty() {
        return new YamlSection(new Dict(), Markup.mapping());
    }

    static YamlSection read(Path file) {
        String name = String.valueOf(file.getFileName());
        String content = Yaml.fromUtf16(LocalFiles.read(file));
        try {
            return Budget.run(() -> {
                if (Yaml.readTyped(content, name) instanceof Dict dict) {
                    return new YamlSection(
                            dict, Markup.read(content).map(Markup::content).orElseGet(Markup::mapping));
                }
                throw new OperationFailure(name + " must be a map");
            });
        } catch (GoError | LimitExceeded e) {
            throw new OperationFailure(GoString.text(String.valueOf(e.getMessage())), e);
        }
    }

    /** A number or a boolean counts as its text, so that {@code 0755} and {@code yes} stay as they are. */
    String text(String key) {
        return textOf(get(key), written(key), key);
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
        return items(key, (item, markup) -> textOf(item, markup, key));
    }

    YamlSection section(String key) {
        return sectionOf(get(key), written(key), key);
    }

    List<YamlSection> sections(String key) {
        return items(key, (item, markup) -> sectionOf(item, markup, key));
    }

    /** For a map whose keys are the author's own. */
    <T> Map<String, T> each(BiFunction<YamlSection, String, T> reader) {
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
        inner.forEach(YamlSection::requireNoOtherKeys);
    }

    private @Nullable Object get(String key) {
        asked.add(GoString.of(key));
        return dict.get(GoString.of(key));
    }

    private Markup written(String key) {
        return written.get(GoString.of(key)).orElseGet(Markup::mapping);
    }

    /** As in Helm, an item that is null is left out. */
    private <T> List<T> items(String key, BiFunction<Object, Markup, T> reader) {
        List<? extends @Nullable Object> items = typed(key, get(key), Slice.class, "a list")
                .orElse(Slice.of(List.of()))
                .items();
        List<Markup> markups = written(key).children();
        List<T> all = new ArrayList<>();
        for (int i = 0; i < items.size(); i++) {
            Object item = items.get(i);
            if (item != null) {
                all.add(reader.apply(item, i < markups.size() ? markups.get(i) : Markup.mapping()));
            }
        }
        return List.copyOf(all);
    }

    private YamlSection sectionOf(@Nullable Object value, Markup markup, String key) {
        inner.add(new YamlSection(typed(key, value, Dict.class, "a map").orElseGet(Dict::new), markup));
        return inner.get(inner.size() - 1);
    }

    private String textOf(@Nullable Object value, Markup markup, String key) {
        if (value instanceof Dict || value instanceof Slice) {
            throw misfit(key, "text");
        }
        return value == null ? "" : GoString.text(spells(markup, value) ? markup.text() : Fmt.value(value));
    }

    /** The text of an alias is its anchor's name, and a merged key has none. */
    private static boolean spells(Markup markup, Object value) {
        return !(value instanceof String)
                && markup.text().matches("[-+]?[\\w.][-+\\w.]*")
                && value.equals(Yaml.readTyped(markup.text(), null));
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
