package dev.pintle.cli.command.release;

import static java.util.Objects.requireNonNullElse;

import dev.pintle.cli.options.Settings;
import dev.pintle.cli.output.TimeLayouts;
import dev.pintle.release.Hook;
import dev.pintle.release.Release;
import java.time.OffsetDateTime;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A release under the names that Helm's Go types give its fields, for {@code get all --template}. */
final class ReleaseTemplateData {
    private static final List<String> METADATA_TEXTS = List.of(
            "name",
            "home",
            "version",
            "description",
            "icon",
            "apiVersion",
            "condition",
            "tags",
            "appVersion",
            "kubeVersion",
            "type");

    private ReleaseTemplateData() {}

    static Map<String, Object> of(Release release, Settings settings) {
        Function<Optional<OffsetDateTime>, String> time =
                value -> TimeLayouts.format(value.orElse(TimeLayouts.ZERO), TimeLayouts.GO, settings.invocation());
        return Map.of(
                "Name", release.name(),
                "Namespace", release.namespace(),
                "Version", release.revision(),
                "Info",
                        Map.of(
                                "FirstDeployed", time.apply(release.firstDeployed()),
                                "LastDeployed", time.apply(release.lastDeployed()),
                                "Description", release.description(),
                                "Status", release.status().toString(),
                                "Notes", release.notes()),
                "Chart", chart(release),
                "Config", release.values().toMap(),
                "Manifest", release.manifest(),
                "Hooks", release.hooks().stream().map(hook -> hook(hook, time)).toList(),
                "Labels", StoredRelease.labels(release, settings.arguments()),
                "ApplyMethod", release.toMap().get("apply_method") instanceof String method ? method : "");
    }

    private static Map<String, Object> chart(Release release) {
        Map<String, @Nullable Object> metadata = new HashMap<>();
        METADATA_TEXTS.forEach(name -> metadata.put(goName(name), ""));
        metadata.putAll(Map.of("Deprecated", false, "Annotations", Map.of()));
        List.of("Sources", "Keywords", "Maintainers", "Dependencies").forEach(name -> metadata.put(name, List.of()));
        release.chartMetadata()
                .forEach((name, value) -> metadata.put(
                        goName(name),
                        value instanceof List<?> items
                                ? items.stream()
                                        .map(ReleaseTemplateData::struct)
                                        .toList()
                                : value));
        Object defaults = release.toMap().get("chart") instanceof Map<?, ?> chart ? chart.get("values") : null;
        return Map.of(
                "Name",
                release.chartName(),
                "AppVersion",
                release.appVersion(),
                "Metadata",
                metadata,
                "Values",
                requireNonNullElse(defaults, Map.of()));
    }

    private static Map<String, Object> hook(Hook hook, Function<Optional<OffsetDateTime>, String> time) {
        return Map.of(
                "Name", hook.name(),
                "Kind", hook.kind(),
                "Path", hook.source(),
                "Manifest", hook.manifest(),
                "Events", hook.events().stream().map(Object::toString).toList(),
                "LastRun",
                        Map.of(
                                "StartedAt",
                                time.apply(hook.startedAt()),
                                "CompletedAt",
                                time.apply(hook.completedAt()),
                                "Phase",
                                hook.phase().toString()));
    }

    private static Object struct(Object item) {
        if (!(item instanceof Map<?, ?> fields)) {
            return item;
        }
        Map<String, Object> renamed = new HashMap<>();
        fields.forEach((name, value) -> renamed.put(goName(name.toString()), value));
        return renamed;
    }

    private static String goName(String jsonName) {
        return switch (jsonName) {
            case "apiVersion" -> "APIVersion";
            case "url" -> "URL";
            case "import-values" -> "ImportValues";
            default -> Character.toUpperCase(jsonName.charAt(0)) + jsonName.substring(1);
        };
    }
}
