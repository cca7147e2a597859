package dev.pintle.cli.command.diff;

import dev.pintle.cli.output.Formats;
import dev.pintle.release.Difference;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** The outputs for programs: {@code json}, which lists the objects, and {@code structured}, which has their fields too. */
final class JsonOutput {
    private JsonOutput() {}

    static String json(List<DiffEntry> entries) {
        return entries.stream()
                .map(entry -> oneFieldPerLine(summary(entry)))
                .collect(Collectors.joining(",", "[", "]\n"));
    }

    static String structured(List<DiffEntry> entries, Suppression suppression) {
        return entries.stream()
                .map(entry -> oneFieldPerLine(details(entry, suppression)))
                .collect(Collectors.joining(",", "[", "]\n"));
    }

    static Map<String, Object> summary(DiffEntry entry) {
        Map<String, Object> fields = identity("api", entry.api(), entry);
        fields.put("change", changeOf(entry));
        return fields;
    }

    private static Map<String, Object> details(DiffEntry entry, Suppression suppression) {
        Difference difference = entry.difference();
        Map<String, Object> status = new LinkedHashMap<>();
        status.put("oldExists", difference.kind() != Difference.Kind.ADDED);
        status.put("newExists", difference.kind() != Difference.Kind.REMOVED);
        boolean hidesAll = suppression.hidesKind(entry.kind());
        List<Map<String, Object>> changes = difference.fields().stream()
                .filter(field -> !hidesAll && !suppression.hidesField(field))
                .map(JsonOutput::change)
                .toList();

        Map<String, Object> fields = identity("apiVersion", difference.object().apiVersion(), entry);
        fields.put("changeType", changeOf(entry));
        fields.put("resourceStatus", status);
        if (!changes.isEmpty()) {
            fields.put("changes", changes);
        }
        if (hidesAll || changes.size() < difference.fields().size()) {
            fields.put("changesSuppressed", true);
        }
        return fields;
    }

    private static Map<String, Object> identity(String apiKey, String api, DiffEntry entry) {
        Map<String, Object> fields = new LinkedHashMap<>();
        fields.put(apiKey, api);
        fields.put("kind", entry.kind());
        fields.put("namespace", entry.namespace());
        fields.put("name", entry.name());
        if (!entry.release().isEmpty()) {
            fields.put("release", entry.release());
            fields.put("releaseNamespace", entry.releaseNamespace());
        }
        return fields;
    }

    private static Map<String, Object> change(Difference.Field field) {
        List<Object> path = field.path();
        String parent = path.subList(0, path.size() - 1).stream()
                .map(step -> step instanceof Integer ? "[" + step + "]" : "." + step)
                .collect(Collectors.joining());
        Map<String, Object> change = new LinkedHashMap<>();
        if (!parent.isEmpty()) {
            change.put("path", parent.substring(1));
        }
        change.put("field", path.get(path.size() - 1).toString());
        change.put("change", field.before() == null ? "add" : field.after() == null ? "remove" : "replace");
        Optional.ofNullable(field.before()).ifPresent(value -> change.put("oldValue", value));
        Optional.ofNullable(field.after()).ifPresent(value -> change.put("newValue", value));
        return change;
    }

    private static String changeOf(DiffEntry entry) {
        return switch (entry.difference().kind()) {
            case CHANGED -> "MODIFY";
            case REMOVED -> "REMOVE";
            case ADDED -> "ADD";
            case KEPT -> "KEEP";
        };
    }

    private static String oneFieldPerLine(Map<String, Object> fields) {
        return fields.entrySet().stream()
                .map(field -> "  \"" + field.getKey() + "\": " + Formats.json(field.getValue()))
                .collect(Collectors.joining(",\n", "{\n", "\n}"));
    }
}
