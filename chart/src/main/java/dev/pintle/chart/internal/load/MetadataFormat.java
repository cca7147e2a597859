package dev.pintle.chart.internal.load;

import static java.util.Objects.requireNonNullElse;

import dev.pintle.gotemplate.internal.value.Dict;
import dev.pintle.gotemplate.internal.value.GoValues;
import dev.pintle.gotemplate.internal.value.Slice;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Chart.yaml and Chart.lock as Helm writes them: its fields in its order, less the empty ones. */
public final class MetadataFormat {
    private MetadataFormat() {}

    public static Dict of(Metadata metadata) {
        return withoutEmpty(new Dict()
                .put("name", metadata.name())
                .put("home", metadata.home())
                .put("sources", Slice.of(metadata.sources()))
                .put("version", metadata.version())
                .put("description", metadata.description())
                .put("keywords", Slice.of(metadata.keywords()))
                .put(
                        "maintainers",
                        Slice.of(metadata.maintainers().stream()
                                .map(MetadataFormat::of)
                                .toList()))
                .put("icon", metadata.icon())
                .put("apiVersion", metadata.apiVersion())
                .put("condition", metadata.condition())
                .put("tags", metadata.tags())
                .put("appVersion", metadata.appVersion())
                .put("deprecated", metadata.deprecated())
                .put("annotations", Dict.ofStrings(new TreeMap<>(requireNonNullElse(metadata.annotations(), Map.of()))))
                .put("kubeVersion", metadata.kubeVersion())
                .put("dependencies", of(metadata.dependencies()))
                .put("type", metadata.type()));
    }

    public static Dict of(Lock lock) {
        return new Dict()
                .put("generated", lock.generated())
                .put("digest", lock.digest())
                .put("dependencies", of(lock.dependencies()));
    }

    public static @Nullable Slice of(@Nullable List<Dependency> dependencies) {
        return dependencies == null
                ? null
                : Slice.of(dependencies.stream().map(MetadataFormat::of).toList());
    }

    private static Dict of(Dependency dependency) {
        return withoutEmpty(
                new Dict()
                        .put("name", dependency.name())
                        .put("version", dependency.version())
                        .put("repository", dependency.repository())
                        .put("condition", dependency.condition())
                        .put("tags", Slice.of(dependency.tags()))
                        .put("enabled", dependency.enabled())
                        .put("import-values", Slice.of(dependency.importValues()))
                        .put("alias", dependency.alias()),
                "name",
                "repository");
    }

    private static Dict of(Metadata.Maintainer maintainer) {
        return withoutEmpty(new Dict()
                .put("name", maintainer.name())
                .put("email", maintainer.email())
                .put("url", maintainer.url()));
    }

    /** Go's {@code omitempty}, for all fields but the named ones. */
    public static Dict withoutEmpty(Dict fields, String... kept) {
        fields.entries()
                .removeIf(field -> !GoValues.isTrue(field.getValue().value())
                        && !List.of(kept).contains(field.getKey()));
        return fields;
    }
}
