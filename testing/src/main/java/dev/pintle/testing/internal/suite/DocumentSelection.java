package dev.pintle.testing.internal.suite;

import dev.pintle.gotemplate.internal.format.Fmt;
import dev.pintle.gotemplate.internal.value.GoError;
import dev.pintle.testing.internal.check.RenderedDocument;
import dev.pintle.testing.internal.path.YamlPath;
import dev.pintle.testing.internal.yaml.YamlValues;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Which of each template's documents an assertion is about. */
public sealed interface DocumentSelection {
    /** No choice was made. */
    record All() implements DocumentSelection {}

    /** {@code documentIndex}. */
    record ByIndex(int index) implements DocumentSelection {}

    /**
     * {@code documentSelector}.
     *
     * @param value null for any
     * @param mayFindNothing whether the assertion holds if no template is left
     */
    record ByValue(
            String path,
            @Nullable Object value,
            boolean matchesMany,
            boolean skipsEmptyTemplates,
            boolean mayFindNothing)
            implements DocumentSelection {}

    /**
     * The chosen documents of each template that is left.
     *
     * @throws GoError if there are too few or too many
     */
    default SortedMap<String, List<RenderedDocument>> from(SortedMap<String, List<RenderedDocument>> templates) {
        SortedMap<String, List<RenderedDocument>> chosen = new TreeMap<>(templates);
        if (this instanceof ByIndex by) {
            chosen.replaceAll((template, documents) -> {
                if (by.index() < 0 || by.index() >= documents.size()) {
                    throw new GoError("document index " + by.index() + " is out of range: " + template + " has "
                            + documents.size());
                }
                return List.of(documents.get(by.index()));
            });
        } else if (this instanceof ByValue by) {
            YamlPath path = YamlPath.parse(by.path());
            String wanted = by.path() + (by.value() == null ? "" : " = " + Fmt.value(by.value()));
            chosen.replaceAll((template, documents) -> {
                List<RenderedDocument> found = documents.stream()
                        .filter(document -> path.find(document.content()).stream()
                                .anyMatch(
                                        match -> by.value() == null || YamlValues.areEqual(match.value(), by.value())))
                        .toList();
                if (found.isEmpty() && !by.skipsEmptyTemplates()) {
                    throw new GoError("document not found: " + template + " has none with " + wanted);
                }
                return found;
            });
            chosen.values().removeIf(List::isEmpty);
            if (!by.matchesMany()
                    && chosen.values().stream().mapToInt(List::size).sum() > 1) {
                throw new GoError(
                        "multiple indexes found: several documents have " + wanted + ", and matchMany is not set");
            }
        }
        return chosen;
    }
}
