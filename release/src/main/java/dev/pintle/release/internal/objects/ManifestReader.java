package dev.pintle.release.internal.objects;

import dev.pintle.chart.internal.yaml.Yaml;
import dev.pintle.gotemplate.internal.budget.Budget;
import dev.pintle.gotemplate.internal.budget.LimitExceeded;
import dev.pintle.gotemplate.internal.json.JsonWriter;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.value.GoError;
import dev.pintle.release.internal.api.Discovery;
import dev.pintle.release.internal.api.ResourceType;
import dev.pintle.support.internal.json.Json;
import dev.pintle.support.internal.json.JsonValue;
import dev.pintle.support.internal.report.OperationFailure;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns a stored or rendered manifest into objects. */
public final class ManifestReader {
    private static final Pattern SEPARATOR = Pattern.compile("^---[^\\n]*", Pattern.MULTILINE | Pattern.UNIX_LINES);

    /** A chart that prints a looked-up object whole has these. The server refuses them, or pins the write to one state. */
    private static final List<String> SET_BY_SERVER = List.of(
            "managedFields",
            "resourceVersion",
            "uid",
            "generation",
            "creationTimestamp",
            "deletionTimestamp",
            "deletionGracePeriodSeconds",
            "selfLink");

    private final Discovery discovery;
    private final String defaultNamespace;

    public ManifestReader(Discovery discovery, String defaultNamespace) {
        this.discovery = discovery;
        this.defaultNamespace = defaultNamespace;
    }

    /** The objects of a stored manifest. One whose API version has been removed is found by a later one, or else is gone. */
    public List<KubeObject> resolveStored(List<JsonValue> documents, Consumer<String> warnings) {
        List<JsonValue> served = new ArrayList<>();
        for (JsonValue document : documents) {
            String apiVersion = document.text("apiVersion");
            String kind = document.text("kind");
            if (discovery.type(apiVersion, kind).isPresent() || discovery.isUnavailable(apiVersion)) {
                served.add(document);
            } else {
                discovery
                        .successor(apiVersion, kind)
                        .ifPresentOrElse(
                                type -> served.add(document.with("apiVersion", type.apiVersion())),
                                () -> warnings.accept("the cluster no longer serves " + apiVersion + nameOf(document)
                                        + ", so that counts as gone"));
            }
        }
        return resolve(served, List.of());
    }

    /**
     * Fails, naming every object that the cluster has no type for, unless the documents define it.
     *
     * @param earlier objects that are created before these, and so may define types too
     */
    public List<KubeObject> resolve(List<JsonValue> documents, List<JsonValue> earlier) {
        List<ResourceType> coming = CrdTypes.typesIn(
                Stream.concat(earlier.stream(), documents.stream()).toList());
        List<KubeObject> objects = new ArrayList<>();
        Map<String, RejectedObjects.Rejection> problems = new LinkedHashMap<>();
        for (JsonValue document : documents) {
            requireWellFormed(document);
            discovery
                    .type(document.text("apiVersion"), document.text("kind"))
                    .or(() -> coming.stream()
                            .filter(type -> type.apiVersion().equals(document.text("apiVersion"))
                                    && type.kind().equals(document.text("kind")))
                            .findFirst())
                    .ifPresentOrElse(
                            type -> objects.add(placed(type, document)),
                            () -> problems.computeIfAbsent(
                                    unknownType(document), reason -> rejection(document, List.of(), reason)));
        }
        if (!problems.isEmpty()) {
            String reasons = String.join(", ", problems.keySet());
            throw new RejectedObjects(
                    problems.size() == 1 ? reasons : "[" + reasons + "]", List.copyOf(problems.values()));
        }
        return objects;
    }

    /** The documents that are not empty, with the items of a list in its place. */
    public static List<JsonValue> documents(String manifest) {
        return documents(List.of(manifest));
    }

    public static List<JsonValue> documents(List<String> texts) {
        try {
            return Budget.run(() -> texts.stream()
                    .flatMap(SEPARATOR::splitAsStream)
                    .flatMap(ManifestReader::parse)
                    .flatMap(ManifestReader::flattened)
                    .toList());
        } catch (GoError | LimitExceeded e) {
            throw new OperationFailure("error parsing : " + GoString.text(String.valueOf(e.getMessage())), e);
        }
    }

    private static Stream<JsonValue> parse(String text) {
        Object document = Yaml.readTyped(GoString.of(text), null);
        // The trip through JSON is Helm's, and turns 1.0 into the integer 1.
        return document == null ? Stream.empty() : Stream.of(Json.read(GoString.bytes(JsonWriter.raw(document))));
    }

    private static Stream<JsonValue> flattened(JsonValue document) {
        if (!document.fields().containsKey("items") || document.text("kind").isEmpty()) {
            return Stream.of(document);
        }
        String itemKind = document.text("kind").replaceFirst("List$", "");
        return document.items("items").stream()
                .map(item ->
                        item.text("kind").isEmpty() && item.text("apiVersion").isEmpty()
                                ? item.with("kind", itemKind).with("apiVersion", document.text("apiVersion"))
                                : item)
                .flatMap(ManifestReader::flattened);
    }

    private RejectedObjects.Rejection rejection(JsonValue document, List<String> fields, String reason) {
        return new RejectedObjects.Rejection(
                new ObjectScopes(Optional.empty(), List.of()).placed(document, defaultNamespace),
                fields,
                new OperationFailure(reason));
    }

    private RejectedObjects refusal(JsonValue document, List<String> fields, String reason) {
        return new RejectedObjects(reason, List.of(rejection(document, fields, reason)));
    }

    private void requireWellFormed(JsonValue document) {
        List<String> missing = Stream.of("apiVersion", "kind")
                .filter(field -> document.text(field).isEmpty())
                .map(field -> field + " not set")
                .toList();
        if (!missing.isEmpty()) {
            throw refusal(
                    document,
                    List.of(),
                    "error validating \"\": error validating data: " + (missing.size() == 1 ? missing.get(0) : missing)
                            + nameOf(document));
        }
        JsonValue metadata = document.at("metadata");
        for (String field : List.of("name", "generateName", "namespace")) {
            requireText(metadata.at(field).value(), field, field, document);
        }
        for (String field : List.of("labels", "annotations")) {
            metadata.fields(field).forEach((key, value) -> requireText(value, field, key, document));
        }
    }

    private void requireText(@Nullable Object value, String field, String key, JsonValue document) {
        if (value != null && !(value instanceof String)) {
            throw refusal(
                    document,
                    List.of("metadata." + field + (field.equals(key) ? "" : "." + key)),
                    "unable to decode \"\": json: cannot unmarshal " + shapeOf(value)
                            + " into Go struct field ObjectMeta.metadata." + field + " of type string"
                            + nameOf(document)
                            + ": the value of " + key + " needs quotes");
        }
    }

    private static String shapeOf(Object value) {
        return value instanceof Number
                ? "number"
                : value instanceof Boolean ? "bool" : value instanceof List ? "array" : "object";
    }

    private static String nameOf(JsonValue document) {
        String name = (document.text("kind") + " " + document.text("metadata", "name")).strip();
        return name.isEmpty() ? "" : " (" + name + ")";
    }

    private String unknownType(JsonValue document) {
        String apiVersion = document.text("apiVersion");
        return "resource mapping not found for name: \"" + document.text("metadata", "name") + "\" namespace: \""
                + document.text("metadata", "namespace") + "\" from \"\": no matches for kind \""
                + document.text("kind")
                + "\" in version \"" + apiVersion + "\"\n"
                + (discovery.isUnavailable(apiVersion)
                        ? "the aggregated API server of that version does not answer"
                        : "ensure CRDs are installed first");
    }

    private KubeObject placed(ResourceType type, JsonValue document) {
        JsonValue metadata = document.at("metadata");
        for (String field : SET_BY_SERVER) {
            metadata = metadata.without(field);
        }
        if (!type.isNamespaced()) {
            metadata = metadata.without("namespace");
        } else if (metadata.text("namespace").isEmpty()) {
            metadata = metadata.with("namespace", defaultNamespace);
        }
        return new KubeObject(type, document.with("metadata", metadata));
    }
}
