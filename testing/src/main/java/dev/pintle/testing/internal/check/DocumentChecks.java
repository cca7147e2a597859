package dev.pintle.testing.internal.check;

import dev.pintle.chart.internal.values.NestedMaps;
import dev.pintle.gotemplate.internal.value.Dict;
import dev.pintle.gotemplate.internal.value.Int;
import dev.pintle.gotemplate.internal.value.Slice;
import dev.pintle.testing.internal.path.Match;
import dev.pintle.testing.internal.path.YamlPath;
import dev.pintle.testing.internal.yaml.YamlValues;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;

/** The assertions that look at a template's documents together, or at several paths of each. */
final class DocumentChecks {
    private DocumentChecks() {}

    static Check count(long expected, boolean countsOnlySelected) {
        return (subject, isNegated) -> {
            int actual = (countsOnlySelected ? subject.selected() : subject.all()).size();
            return (actual == expected) != isNegated
                    ? List.of()
                    : List.of(Mismatch.of(
                            "documents count to be", isNegated, String.valueOf(expected), String.valueOf(actual)));
        };
    }

    /** The identity has the fields that are asked for, of {@code apiVersion}, {@code kind}, {@code name} and {@code namespace}. */
    static Check identity(Dict identity, boolean needsOnlyOne) {
        return (subject, isNegated) -> {
            List<Dict> actual = subject.selected().stream()
                    .map(document -> identityOf(document.content()))
                    .toList();
            // A document without a kind or an apiVersion, as NOTES.txt is, is not held against the assertion.
            long matching = actual.stream()
                    .filter(own -> identity.keys().stream()
                            .allMatch(key -> Objects.equals(own.get(key), identity.get(key))
                                    || (!own.has(key) && !key.startsWith("name"))))
                    .count();
            boolean holds = matching > 0 && (needsOnlyOne || matching == actual.size());
            return holds != isNegated
                    ? List.of()
                    : List.of(Mismatch.of(
                            needsOnlyOne ? "to contain document" : "every document to be",
                            isNegated,
                            YamlValues.text(identity),
                            YamlValues.text(Slice.of(actual))));
        };
    }

    private static Dict identityOf(Dict document) {
        Dict identity = document.pick(List.of("apiVersion", "kind"));
        if (document.get("metadata") instanceof Dict metadata) {
            NestedMaps.overwrite(identity, metadata.pick(List.of("name", "namespace")));
        }
        return identity;
    }

    /** The lists at these paths are alike in length and, if a count is given, have that length. */
    static Check equalLengths(List<String> paths, OptionalLong count) {
        return (subject, isNegated) -> PathCheck.forEachMatch("", subject, isNegated, (document, whole) -> {
            Dict lengths = new Dict();
            Set<Long> distinct = new HashSet<>();
            count.ifPresent(distinct::add);
            for (String path : paths) {
                List<Match> matches = YamlPath.parse(path).find(document.content());
                if (matches.isEmpty()) {
                    return isNegated
                            ? Optional.empty()
                            : Optional.of(Mismatch.error("unknown path " + path).at(path, document, whole));
                }
                for (Match match : matches) {
                    if (count.isEmpty() && !(match.value() instanceof Slice)) {
                        return Optional.of(
                                Mismatch.error(path + " is not array").at(path, document, match));
                    }
                    int length = match.value() instanceof Slice list ? list.size() : 0;
                    lengths.put(path, Int.of(length));
                    distinct.add((long) length);
                }
            }
            String expected = count.isEmpty() ? "" : String.valueOf(count.getAsLong());
            return (distinct.size() == 1) != isNegated
                    ? Optional.empty()
                    : Optional.of(Mismatch.of("to have one length", isNegated, expected, YamlValues.text(lengths))
                            .at("", document, whole));
        });
    }
}
