package dev.pintle.testbed.twins;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/**
 * Live objects, their field managers and decoded release records, without what the cluster itself decides. Each value
 * is a line, such as {@code configmaps/settings data.greeting = "hello"} or {@code secrets/r.v1 data.release.info.status
 * = "deployed"}. A record's fields keep their order.
 */
public final class Snapshot {
    private static final String RECORD_PREFIX = "sh.helm.release.v1.";
    private static final Set<String> CLUSTERS_OWN_MANAGERS =
            Set.of("kube-apiserver", "kube-controller-manager", "clusterrole-aggregation-controller", "kubelet");
    private static final Pattern FAILURE = Pattern.compile("(?s)(.*?failed[^:]*: )(.*)");

    /** Helm 3 and 4 spell these differently, and a failed upgrade by Helm 4 rewrites the unchanged record before it. */
    private static final Pattern UNSET_TIME = Pattern.compile("\\.(deleted|schemamodtime) = \"(0001-.*)?\"$");

    private final List<String> errorPhrases;
    private final List<String> lines = new ArrayList<>();

    private Snapshot(List<String> errorPhrases) {
        this.errorPhrases = errorPhrases;
    }

    /**
     * Takes objects by the names to show for them, and changes them. Pintle words a failure in its own way around Helm's
     * key phrases, so of the reason in a failed revision's description only those phrases are kept.
     */
    public static List<String> of(Map<String, JsonNode> objects, List<String> errorPhrases) {
        Snapshot snapshot = new Snapshot(errorPhrases);
        new TreeMap<>(objects).forEach((name, object) -> {
            if (isMadeByClient(object)) {
                snapshot.add(name.replace(RECORD_PREFIX, "") + " ", "", snapshot.prepare((ObjectNode) object));
            }
        });
        return snapshot.lines.stream()
                .filter(UNSET_TIME.asPredicate().negate())
                .map(Masks::timesAndIds)
                .toList();
    }

    /** One that is on its way out counts as gone, since the moment of its going is the cluster's choice. */
    public static boolean isMadeByClient(JsonNode object) {
        JsonNode metadata = object.path("metadata");
        JsonNode managers = metadata.path("managedFields");
        return !metadata.has("deletionTimestamp")
                && (managers.isEmpty()
                        ? !metadata.path("name").asString("").equals("default")
                        : managers.valueStream().anyMatch(Snapshot::isClients));
    }

    /** The object without its field managers, and without what the cluster decides. */
    public static JsonNode contentOf(JsonNode object) {
        ObjectNode content = (ObjectNode) object.deepCopy();
        ObjectNode metadata = content.withObjectProperty("metadata");
        dropClustersChoices(content, metadata);
        metadata.remove("managedFields");
        return content;
    }

    private static boolean isClients(JsonNode managedFields) {
        return !CLUSTERS_OWN_MANAGERS.contains(managedFields.path("manager").asString(""));
    }

    private JsonNode prepare(ObjectNode object) {
        ObjectNode metadata = object.withObjectProperty("metadata");
        dropClustersChoices(object, metadata);
        metadata.set("managedFields", byManager(metadata.path("managedFields")));
        if (metadata.path("name").asString("").startsWith(RECORD_PREFIX)) {
            boolean isSecret = object.has("type");
            String stored = object.at("/data/release").asString();
            object.withObjectProperty("data").set("release", decodeRecord(isSecret ? decode(stored) : stored));
        }
        return object;
    }

    private static void dropClustersChoices(ObjectNode object, ObjectNode metadata) {
        object.remove("status");
        metadata.remove(List.of("resourceVersion", "generation"));
        metadata.withObjectProperty("annotations").remove("deployment.kubernetes.io/revision");
        if (object.path("spec") instanceof ObjectNode spec) {
            spec.remove("nodeName");
        }
        if (object.has("aggregationRule")) {
            object.remove("rules");
        }
    }

    /** The server orders the entries by their times. */
    private static JsonNode byManager(JsonNode entries) {
        Map<String, JsonNode> sorted = new TreeMap<>();
        entries.valueStream()
                .filter(Snapshot::isClients)
                .forEach(entry -> sorted.put(
                        entry.path("manager").asString("") + "/"
                                + entry.path("operation").asString("") + "/"
                                + entry.path("apiVersion").asString("")
                                + entry.path("subresource").asString(""),
                        entry.path("fieldsV1")));
        return JsonMapper.shared().createObjectNode().setAll(sorted);
    }

    private JsonNode decodeRecord(String base64) {
        try (InputStream json =
                new GZIPInputStream(new ByteArrayInputStream(Base64.getDecoder().decode(base64)))) {
            JsonNode record = JsonMapper.shared().readTree(json);
            for (String folder : List.of("templates", "files")) {
                record.path("chart").path(folder).forEach(file -> decodeFile((ObjectNode) file));
            }
            keepKeyPhrases(record.withObjectProperty("info"));
            return record;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A chart's file may hold the namespace's name, which has to be seen to be masked. */
    private static void decodeFile(ObjectNode file) {
        if (file.path("data").isString()) {
            file.put("data", decode(file.path("data").asString()).replace("\n", "⏎"));
        }
    }

    private void keepKeyPhrases(ObjectNode info) {
        var failure = FAILURE.matcher(info.path("description").asString(""));
        if (failure.matches()) {
            info.put(
                    "description",
                    failure.group(1)
                            + errorPhrases.stream()
                                    .filter(failure.group(2)::contains)
                                    .toList());
        }
    }

    private static String decode(String base64) {
        return new String(Base64.getDecoder().decode(base64), UTF_8);
    }

    private void add(String object, String path, JsonNode value) {
        if (value.isObject() && !value.isEmpty()) {
            String prefix = path.isEmpty() ? "" : path + ".";
            value.properties().forEach(field -> add(object, prefix + field.getKey(), field.getValue()));
        } else if (value.isArray() && !value.isEmpty()) {
            for (int i = 0; i < value.size(); i++) {
                add(object, path + "[" + i + "]", value.get(i));
            }
        } else if (value.isString()) {
            for (String line : value.asString().split("\n", -1)) {
                lines.add(object + path + " = \"" + line + "\"");
            }
        } else {
            lines.add(object + path + " = " + value);
        }
    }
}
