package dev.pintle.chart.internal.load;

import dev.pintle.chart.internal.yaml.YamlFields;
import dev.pintle.gotemplate.internal.semver.VersionRange;
import dev.pintle.gotemplate.internal.text.Position;
import dev.pintle.gotemplate.internal.value.Dict;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An entry of {@code dependencies} in Chart.yaml. Absent text is empty.
 *
 * @param importValues strings and {@code child}/{@code parent} maps, as written
 */
public record Dependency(
        String name,
        String version,
        String repository,
        String condition,
        List<String> tags,
        boolean enabled,
        List<? extends @Nullable Object> importValues,
        String alias,
        @Nullable Position position) {

    static Dependency read(YamlFields fields) {
        return new Dependency(
                Metadata.sanitized(fields, "name"),
                Metadata.sanitized(fields, "version"),
                Metadata.sanitized(fields, "repository"),
                Metadata.sanitized(fields, "condition"),
                Metadata.sanitizedList(fields, "tags"),
                fields.bool("enabled"),
                fields.list("import-values"),
                fields.string("alias"),
                fields.origin("name"));
    }

    /** The name under which the parent sees the subchart. */
    public String key() {
        return alias.isEmpty() ? name : alias;
    }

    public boolean isMetBy(Metadata chart) {
        return chart.name().equals(name) && VersionRange.allows(version, chart.version());
    }

    /** As templates see it once it is in use: enabled, and renamed to its alias. */
    public Dependency activated() {
        return new Dependency(key(), version, repository, condition, tags, true, importValues, alias, position);
    }

    /** As a lock holds it. */
    public Dependency pinned(String exactVersion) {
        return new Dependency(name, exactVersion, repository, "", List.of(), false, List.of(), "", position);
    }

    public Dependency from(String url) {
        return new Dependency(name, version, url, condition, tags, enabled, importValues, alias, position);
    }

    public Dependency withImports(List<Dict> imports) {
        return new Dependency(name, version, repository, condition, tags, enabled, imports, alias, position);
    }
}
