package dev.pintle.gotemplate.internal.syntax;

import static java.util.Objects.requireNonNull;

import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * What one source parses to. Immutable.
 *
 * @param templates its definitions by name, and its own body under the source's name
 * @param definesOwnName whether a definition competes with its own body for that name
 * @param tokens how many it was parsed from, as a measure of its memory
 */
public record TemplateFile(Source source, Map<String, Template> templates, boolean definesOwnName, int tokens) {
    /** Calls of any name that {@code isFunction} refuses are syntax errors. */
    public static TemplateFile parse(Source source, Predicate<String> isFunction) {
        return new StatementParser(source, isFunction).parseFile();
    }

    /** The same text as a file of another name, without parsing it again. Empty if a definition has either name. */
    public Optional<TemplateFile> renamed(String name) {
        if (definesOwnName || templates.containsKey(name)) {
            return Optional.empty();
        }
        Source other = new Source(name, source.text());
        Map<String, Template> copies = new HashMap<>();
        templates.forEach((defined, template) -> {
            String key = defined.equals(source.name()) ? name : defined;
            copies.put(key, new Template(key, other, template.body()));
        });
        return Optional.of(new TemplateFile(other, Collections.unmodifiableMap(copies), false, tokens));
    }

    public Template main() {
        return requireNonNull(templates.get(source.name()));
    }
}
