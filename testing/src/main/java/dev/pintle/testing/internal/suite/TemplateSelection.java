package dev.pintle.testing.internal.suite;

import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.text.SlashPaths;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A suite's {@code templates} and {@code excludeTemplates}. Templates go by their full names, such as {@code shop/templates/service.yaml}. */
public final class TemplateSelection {
    private final List<String> listed;
    private final List<List<String>> included;
    private final List<List<String>> excluded;

    TemplateSelection(String chartPath, List<String> templates, List<String> exclusions) {
        this.listed = fullNames(chartPath, templates.isEmpty() ? List.of("**") : templates);
        this.included = listed.stream().map(name -> GoString.split(name, "*")).toList();
        this.excluded = fullNames(chartPath, exclusions).stream()
                .map(name -> GoString.split(name, "*"))
                .toList();
    }

    static List<String> fullNames(String chartPath, List<String> names) {
        return names.stream()
                .map(name -> chartPath
                        + (Stream.of("templates", "charts", "crds", "**").anyMatch(name::startsWith)
                                ? "/"
                                : "/templates/")
                        + name)
                .map(SlashPaths::clean)
                .toList();
    }

    public boolean includes(String template) {
        return included.stream().anyMatch(pieces -> occursIn(template, pieces))
                && excluded.stream().noneMatch(pieces -> occursIn(template, pieces));
    }

    /** The templates that must be there. Empty if the suite has a wildcard, and so is about whichever are. */
    public Optional<List<String>> exactNames() {
        return Optional.of(listed).filter(names -> names.stream().noneMatch(name -> name.contains("*")));
    }

    /** A pattern is not anchored, and its stars cross slashes. */
    private static boolean occursIn(String name, List<String> piecesBetweenStars) {
        int from = 0;
        for (String piece : piecesBetweenStars) {
            int at = name.indexOf(piece, from);
            if (at < 0) {
                return false;
            }
            from = at + piece.length();
        }
        return true;
    }
}
