package dev.pintle.repository.internal.index;

import static java.util.Objects.requireNonNull;

import dev.pintle.chart.internal.yaml.Yaml;
import dev.pintle.gotemplate.internal.text.Quoting;
import dev.pintle.gotemplate.internal.value.Dict;
import dev.pintle.gotemplate.internal.value.GoError;
import dev.pintle.gotemplate.internal.value.Int;
import dev.pintle.gotemplate.internal.value.Slice;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** The fields that Helm knows in an index. It refuses any other in YAML, and so must whoever shares its cache. */
final class IndexFields {
    private static final Set<String> TOP = names("apiVersion generated entries publicKeys annotations serverInfo");
    private static final Set<String> ROW = names(
            "name home sources version description keywords maintainers icon apiVersion condition tags appVersion deprecated "
                    + "annotations kubeVersion dependencies type urls created removed digest checksum engine tillerVersion url");
    private static final Map<String, Set<String>> LISTS = Map.of(
            "maintainers", names("name email url"),
            "dependencies", names("name version repository condition tags enabled import-values alias"));
    private static final Set<String> SWITCHES = names("deprecated removed enabled");

    private IndexFields() {}

    static void checkTop(Dict top) {
        top.keys().forEach(name -> requireKnown(name, TOP));
    }

    static void checkRow(Dict row, boolean refusesUnknown) {
        check(row, ROW, refusesUnknown);
    }

    private static void check(Dict fields, Set<String> known, boolean refusesUnknown) {
        for (String name : fields.keys()) {
            Object value = fields.get(name);
            String lower = name.toLowerCase(Locale.ROOT);
            if (refusesUnknown) {
                requireKnown(name, known);
            }
            if (value instanceof Slice items && LISTS.get(lower) != null) {
                items.items().stream()
                        .filter(Dict.class::isInstance)
                        .forEach(item -> check((Dict) item, requireNonNull(LISTS.get(lower)), refusesUnknown));
            } else if (known.contains(lower)
                    && !SWITCHES.contains(lower)
                    && (value instanceof Int || value instanceof Double || value instanceof Boolean)) {
                throw new GoError(
                        Yaml.mismatch(value, "struct field " + name + " of type string") + "; it needs quotes");
            }
        }
    }

    private static void requireKnown(String name, Set<String> known) {
        if (!known.contains(name.toLowerCase(Locale.ROOT))) {
            throw new GoError(
                    "error unmarshaling JSON: while decoding JSON: json: unknown field " + Quoting.quote(name));
        }
    }

    private static Set<String> names(String spaced) {
        return Set.of(spaced.toLowerCase(Locale.ROOT).split(" ", -1));
    }
}
