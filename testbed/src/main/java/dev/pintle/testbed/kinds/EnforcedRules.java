package dev.pintle.testbed.kinds;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.pintle.testbed.cluster.Api;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/**
 * Which of OpenAPI's required fields and enums the server insists on. It has defaults for some and ignores others, so
 * each is tried: a valid sample is sent with the field left out, empty or wrong. A rule counts only if every sample
 * that breaks it is refused.
 */
final class EnforcedRules {
    /** Fields that OpenAPI calls optional, though no object does without them. They are tried like the others. */
    private static final Pattern ALSO_REQUIRED = Pattern.compile(".*\\.(Container\\.image|PodTemplateSpec\\.spec"
            + "|(Pod|Deployment|StatefulSet|DaemonSet|Job|CronJob|JobTemplateSpec|PersistentVolumeClaim)\\.spec)");

    private final Api api;
    private final OpenApi openApi;
    private final Map<String, Boolean> required = new HashMap<>();
    private final Map<String, Boolean> enums = new HashMap<>();

    EnforcedRules(Api api, OpenApi openApi) {
        this.api = api;
        this.openApi = openApi;
        for (String text : samples()) {
            JsonNode sample = JsonMapper.shared().readTree(text);
            OpenApi.Kind kind = openApi.kind(
                            sample.path("apiVersion").asString(),
                            sample.path("kind").asString())
                    .orElseThrow();
            String collection = kind.collectionIn("default");
            api.dryRun(collection, text).ifPresent(refusal -> {
                throw refusal;
            });
            tryFields(sample, kind.schema(), () -> isRefused(collection, sample));
        }
    }

    /** Valid objects that hold as many types as they can, as JSON with an empty line after each. */
    static List<String> samples() {
        try (InputStream in = requireNonNull(EnforcedRules.class.getResourceAsStream("samples.txt"))) {
            return List.of(new String(in.readAllBytes(), UTF_8).strip().split("\n\n", -1));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    boolean isRequired(String schema, String field) {
        return required.getOrDefault(schema + "." + field, false);
    }

    boolean isEnum(String schema, String field) {
        return enums.getOrDefault(schema + "." + field, false);
    }

    private boolean isRefused(String collection, JsonNode sample) {
        return api.dryRun(collection, sample.toString())
                .filter(refusal -> refusal.status() == 400 || refusal.status() == 422)
                .isPresent();
    }

    private void tryFields(JsonNode value, String schemaName, BooleanSupplier isRefused) {
        if (value.isArray()) {
            value.forEach(item -> tryFields(item, schemaName, isRefused));
        } else if (value instanceof ObjectNode object && !schemaName.isEmpty()) {
            JsonNode schema = openApi.schema(schemaName);
            for (String field : List.copyOf(object.propertyNames())) {
                tryField(object, field, schemaName, isRefused);
                JsonNode property = schema.path("properties").path(field);
                tryFields(
                        object.path(field),
                        OpenApi.referenceIn(property.has("items") ? property.path("items") : property),
                        isRefused);
            }
        }
    }

    private void tryField(ObjectNode object, String field, String schemaName, BooleanSupplier isRefused) {
        JsonNode schema = openApi.schema(schemaName);
        JsonNode property = schema.path("properties").path(field);
        JsonNode original = object.path(field);
        String id = schemaName + "." + field;
        if (schema.path("required")
                        .valueStream()
                        .anyMatch(name -> name.asString().equals(field))
                || ALSO_REQUIRED.matcher(id).matches()) {
            object.remove(field);
            boolean isNeeded = isRefused.getAsBoolean();
            if (isNeeded && original.isString()) {
                object.put(field, "");
                isNeeded = isRefused.getAsBoolean();
            }
            required.merge(id, isNeeded, Boolean::logicalAnd);
        }
        if (property.has("enum")) {
            object.put(field, "Unheard");
            enums.merge(id, isRefused.getAsBoolean(), Boolean::logicalAnd);
        } else if (property.path("items").has("enum")) {
            object.putArray(field).add("Unheard");
            enums.merge(id, isRefused.getAsBoolean(), Boolean::logicalAnd);
        }
        object.set(field, original);
    }
}
