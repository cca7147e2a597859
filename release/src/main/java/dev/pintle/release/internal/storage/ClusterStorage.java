package dev.pintle.release.internal.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pintle.release.internal.api.ApiClient;
import dev.pintle.release.internal.api.ApiFailure;
import dev.pintle.release.internal.api.RequestPath;
import dev.pintle.release.internal.api.ResourceType;
import dev.pintle.support.internal.json.JsonValue;
import dev.pintle.support.internal.report.OperationFailure;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Records in Secrets or ConfigMaps. */
public record ClusterStorage(ApiClient api, ResourceType type) implements Storage {
    /** An annotation, since Helm would hand a label on to later revisions. */
    private static final String HEARTBEAT = "pintle.dev/heartbeat";

    private static final String LISTING = "list: failed to list";

    /** Metadata takes about a kilobyte for each record. */
    private static final int HEADS_PER_PAGE = 1000;

    /** A selector with more would make a URL that some proxies refuse. */
    private static final int MOST_SELECTED_VALUES = 30;

    @Override
    public void scan(String namespace, String release, boolean withPayloads, Consumer<StoredRevision> each) {
        try {
            list(namespace, release.isEmpty() ? "" : ",name=" + release, withPayloads, each);
        } catch (ApiFailure e) {
            throw explained(e, release.isEmpty() ? LISTING : "query: failed to query with labels");
        }
    }

    /** One list serves for all, and needs no right to get a record. Their labels keep most others out of it. */
    @Override
    public List<StoredRevision> withPayloads(List<StoredRevision> heads) {
        if (heads.isEmpty()) {
            return List.of();
        }
        Set<String> wanted = valuesOf(heads, StoredRevision::address);
        Set<String> namespaces = valuesOf(heads, StoredRevision::namespace);
        List<StoredRevision> found = new ArrayList<>();
        try {
            list(
                    namespaces.size() == 1 ? heads.get(0).namespace() : "",
                    oneOf("status", valuesOf(heads, StoredRevision::status))
                            + oneOf("name", valuesOf(heads, StoredRevision::release)),
                    true,
                    stored -> {
                        if (wanted.contains(stored.address())) {
                            found.add(stored);
                        }
                    });
        } catch (ApiFailure e) {
            throw explained(e, LISTING);
        }
        return found;
    }

    private static Set<String> valuesOf(List<StoredRevision> records, Function<StoredRevision, String> field) {
        return records.stream().map(field).collect(Collectors.toCollection(TreeSet::new));
    }

    /** A term to add to a selector, or nothing. An empty value may stand for a record without the label. */
    private static String oneOf(String label, Set<String> values) {
        return values.size() > MOST_SELECTED_VALUES || values.contains("")
                ? ""
                : "," + label + " in (" + String.join(",", values) + ")";
    }

    private void list(String namespace, String moreTerms, boolean withPayloads, Consumer<StoredRevision> each) {
        RequestPath records = type.collection(namespace).with("labelSelector", "owner=helm" + moreTerms);
        Consumer<JsonValue> eachObject = object -> each.accept(stored(object));
        if (withPayloads || !listsMetadata(records, eachObject)) {
            api.list(records, eachObject);
        }
    }

    /**
     * Returns false if the list was refused, since a gateway such as Teleport may know only whole objects. A refusal
     * that has another reason comes again with the whole objects.
     */
    private boolean listsMetadata(RequestPath records, Consumer<JsonValue> eachObject) {
        AtomicBoolean hasBegun = new AtomicBoolean();
        try {
            api.list(
                    records, ApiClient.METADATA_LIST, HEADS_PER_PAGE, eachObject.andThen(object -> hasBegun.set(true)));
            return true;
        } catch (ApiFailure e) {
            if (hasBegun.get() || ApiFailure.meansUnreachable(e)) {
                throw e;
            }
            return false;
        }
    }

    /** A list is most commands' first request, and what keeps it from the server has nothing to do with records. */
    private static OperationFailure explained(ApiFailure failure, String activity) {
        return ApiFailure.meansUnreachable(failure.asUnansweredIfForeign())
                ? failure.asUnansweredIfForeign()
                : failure.during(activity);
    }

    @Override
    public Optional<StoredRevision> find(String namespace, String key) {
        try {
            return read(namespace, key).map(this::stored);
        } catch (ApiFailure e) {
            throw e.during("get: failed to get \"" + key + "\"");
        }
    }

    @Override
    public StoredRevision create(StoredRevision stored) {
        try {
            return write("POST", type.collection(stored.namespace()), stored);
        } catch (ApiFailure e) {
            throw e.status() == ApiFailure.CONFLICT ? new Conflict(stored, e) : e.during("create: failed to create");
        }
    }

    @Override
    public StoredRevision update(StoredRevision stored) {
        try {
            return write("PUT", target(stored), stored);
        } catch (ApiFailure e) {
            throw e.status() == ApiFailure.CONFLICT || e.status() == ApiFailure.NOT_FOUND
                    ? new Conflict(stored, e)
                    : e.during("update: failed to update");
        }
    }

    /** A patch spares a slow line the whole record. Where that is refused, as without the right to patch, the record is sent. */
    @Override
    public StoredRevision renew(StoredRevision stored) {
        JsonValue metadata = JsonValue.EMPTY
                .with("resourceVersion", stored.version())
                .with("annotations", Map.of(HEARTBEAT, stored.heartbeat()));
        try {
            return stored.at(api.patchMetadata(target(stored), metadata).text("metadata", "resourceVersion"));
        } catch (ApiFailure e) {
            if (ApiFailure.meansUnreachable(e)) {
                throw e.during("update: failed to update");
            }
            return update(stored);
        }
    }

    /** Repeating one that has taken effect is a conflict, and no second write. */
    private StoredRevision write(String method, RequestPath target, StoredRevision stored) {
        return stored.at(api.send(method, target, object(stored)).object().text("metadata", "resourceVersion"));
    }

    @Override
    public boolean limitsSize() {
        return true;
    }

    @Override
    public void delete(StoredRevision stored) {
        try {
            api.send(
                    "DELETE",
                    target(stored),
                    stored.uid().isEmpty()
                            ? JsonValue.EMPTY
                            : JsonValue.EMPTY.with("preconditions", Map.of("uid", stored.uid())));
        } catch (ApiFailure e) {
            // Either way the record that was meant has gone.
            if (e.status() != ApiFailure.NOT_FOUND && e.status() != ApiFailure.CONFLICT) {
                throw e;
            }
        }
    }

    /** Helm installs and upgrades with the right to list records, and none to get one. */
    private Optional<JsonValue> read(String namespace, String key) {
        try {
            return api.find(type.collection(namespace).child(key));
        } catch (ApiFailure e) {
            if (e.status() != ApiFailure.FORBIDDEN) {
                throw e;
            }
            return api.list(type.collection(namespace).with("fieldSelector", "metadata.name=" + key)).stream()
                    .findFirst();
        }
    }

    private RequestPath target(StoredRevision stored) {
        return type.collection(stored.namespace()).child(stored.key());
    }

    private boolean isSecret() {
        return type.equals(ResourceType.SECRET);
    }

    private StoredRevision stored(JsonValue object) {
        String data = object.text("data", "release");
        return new StoredRevision(
                object.text("metadata", "namespace"),
                object.text("metadata", "name"),
                object.texts("metadata", "labels"),
                isSecret() ? new String(Base64.getDecoder().decode(data), UTF_8) : data,
                object.text("metadata", "resourceVersion"),
                object.text("metadata", "uid"),
                object.text("metadata", "annotations", HEARTBEAT),
                object.text("metadata", "creationTimestamp"));
    }

    private JsonValue object(StoredRevision stored) {
        String data =
                isSecret() ? Base64.getEncoder().encodeToString(stored.payload().getBytes(UTF_8)) : stored.payload();
        JsonValue metadata = JsonValue.EMPTY
                .with("name", stored.key())
                .with("labels", stored.labels())
                .with("resourceVersion", stored.version());
        JsonValue object = JsonValue.EMPTY
                .with("apiVersion", type.apiVersion())
                .with("kind", type.kind())
                .with(
                        "metadata",
                        stored.heartbeat().isEmpty()
                                ? metadata
                                : metadata.with("annotations", Map.of(HEARTBEAT, stored.heartbeat())))
                .with("data", Map.of("release", data));
        return isSecret() ? object.with("type", "helm.sh/release.v1") : object;
    }
}
