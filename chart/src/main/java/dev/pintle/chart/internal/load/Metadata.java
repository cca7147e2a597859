package dev.pintle.chart.internal.load;

import static java.util.Objects.requireNonNullElse;

import dev.pintle.chart.internal.report.Failure;
import dev.pintle.chart.internal.yaml.YamlFields;
import dev.pintle.gotemplate.internal.semver.Version;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.text.Position;
import dev.pintle.gotemplate.internal.text.Quoting;
import dev.pintle.gotemplate.internal.text.Runes;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Chart.yaml. Absent text is empty.
 *
 * @param annotations null when absent, which templates can tell from empty
 * @param dependencies null when absent, in which case Helm does not look at the subcharts' own conditions either
 */
public record Metadata(
        String apiVersion,
        String name,
        String version,
        String type,
        String kubeVersion,
        String appVersion,
        String description,
        String home,
        String icon,
        String condition,
        String tags,
        boolean deprecated,
        List<String> sources,
        List<String> keywords,
        List<Maintainer> maintainers,
        @Nullable Map<String, String> annotations,
        @Nullable List<Dependency> dependencies,
        @Nullable Position kubeVersionPosition) {

    /** An entry of {@code maintainers}. */
    public record Maintainer(String name, String email, String url) {}

    public boolean isLibrary() {
        return type.equals("library");
    }

    public String archiveName() {
        return name + "-" + version + ".tgz";
    }

    public Metadata withVersions(String newVersion, String newAppVersion) {
        return with(newVersion, sanitize(newAppVersion), dependencies);
    }

    public Metadata withDependencies(@Nullable List<Dependency> others) {
        return with(version, appVersion, others);
    }

    private Metadata with(String newVersion, String newAppVersion, @Nullable List<Dependency> others) {
        return new Metadata(
                apiVersion,
                name,
                newVersion,
                type,
                kubeVersion,
                newAppVersion,
                description,
                home,
                icon,
                condition,
                tags,
                deprecated,
                sources,
                keywords,
                maintainers,
                annotations,
                others,
                kubeVersionPosition);
    }

    static Metadata read(YamlFields fields) {
        Metadata metadata = readListed(fields);
        Set<String> keys = new HashSet<>();
        for (Dependency dependency : requireNonNullElse(metadata.dependencies, List.<Dependency>of())) {
            require(
                    keys.add(dependency.key()),
                    "more than one dependency with name or alias " + Quoting.quote(dependency.key()),
                    dependency.position());
        }
        return metadata;
    }

    /** As a repository's index lists it. Some servers drop aliases there, so a dependency may come twice. */
    public static Metadata readListed(YamlFields fields) {
        String apiVersion = fields.string("apiVersion");
        Metadata metadata = new Metadata(
                apiVersion.isEmpty() ? "v1" : apiVersion,
                sanitized(fields, "name"),
                fields.string("version"),
                fields.string("type"),
                sanitized(fields, "kubeVersion"),
                sanitized(fields, "appVersion"),
                sanitized(fields, "description"),
                sanitized(fields, "home"),
                sanitized(fields, "icon"),
                sanitized(fields, "condition"),
                sanitized(fields, "tags"),
                fields.bool("deprecated"),
                sanitizedList(fields, "sources"),
                sanitizedList(fields, "keywords"),
                fields.objects("maintainers").stream()
                        .map(each -> new Maintainer(
                                sanitized(each, "name"), sanitized(each, "email"), sanitized(each, "url")))
                        .toList(),
                fields.has("annotations") ? fields.stringMap("annotations") : null,
                fields.has("dependencies")
                        ? fields.objects("dependencies").stream()
                                .map(Dependency::read)
                                .toList()
                        : null,
                fields.origin("kubeVersion"));
        metadata.validate(fields);
        return metadata;
    }

    private void validate(YamlFields fields) {
        require(!name.isEmpty(), "chart.metadata.name is required", fields.origin("name"));
        require(
                !name.equals(".") && !name.equals("..") && !name.contains("/"),
                "chart.metadata.name " + Quoting.quote(name) + (name.contains("/") ? " is invalid" : " is not allowed"),
                fields.origin("name"));
        require(!version.isEmpty(), "chart.metadata.version is required", fields.origin("version"));
        require(
                Version.parseOrNull(version) != null,
                "chart.metadata.version " + Quoting.quote(version) + " is invalid",
                fields.origin("version"));
        require(
                type.isEmpty() || isLibrary() || type.equals("application"),
                "chart.metadata.type must be application or library",
                fields.origin("type"));
        for (String list : List.of("maintainers", "dependencies")) {
            require(
                    fields.list(list).stream().allMatch(Objects::nonNull),
                    list + " must not contain empty or null nodes",
                    fields.origin(list));
        }
        for (Dependency dependency : requireNonNullElse(dependencies, List.<Dependency>of())) {
            require(
                    dependency.alias().chars().allMatch(Runes::isNameChar),
                    "dependency " + Quoting.quote(dependency.name()) + " has disallowed characters in the alias",
                    dependency.position());
        }
    }

    private static void require(boolean valid, String problem, @Nullable Position position) {
        if (!valid) {
            throw new Failure("validation: " + problem, position);
        }
    }

    static String sanitized(YamlFields fields, String name) {
        return sanitize(fields.string(name));
    }

    static List<String> sanitizedList(YamlFields fields, String name) {
        return fields.strings(name).stream().map(Metadata::sanitize).toList();
    }

    /** Any white space becomes a plain space, and what cannot be printed goes. */
    private static String sanitize(String text) {
        if (isPrintableAscii(text)) {
            return text;
        }
        StringBuilder out = new StringBuilder(text.length());
        for (int rune : GoString.runes(text)) {
            if (Runes.isSpace(rune) || Runes.isPrintable(rune)) {
                GoString.appendRune(out, Runes.isSpace(rune) ? ' ' : rune);
            }
        }
        return out.toString();
    }

    private static boolean isPrintableAscii(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) < ' ' || text.charAt(i) > '~') {
                return false;
            }
        }
        return true;
    }
}
