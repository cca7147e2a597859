package dev.pintle.gotemplate.internal.syntax;

import static java.util.Objects.requireNonNull;

import java.util.Collections;
import java.util.Map;
import java.util.function.Predicate;

/**
 * What one source parses to. Immutable.
 *
 * @param templates its definitions by name, and its own body under the source's name
 */
public record TemplateFile(Source source, Map<String, Template> templates) {
    /** Calls of any name that {@code isFunction} refuses are syntax errors. */
    public static TemplateFile parse(Source source, Predicate<String> isFunction) {
        return new TemplateFile(
                source, Collections.unmodifiableMap(new StatementParser(source, isFunction).parseFile()));
    }

    public Template main() {
        return requireNonNull(templates.get(source.name()));
    }
}
