package dev.pintle.release.internal.storage;

import dev.pintle.support.internal.json.JsonValue;
import dev.pintle.support.internal.report.OperationFailure;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * One revision as it is kept. Its labels tell enough to choose among revisions without decoding any.
 *
 * @param labels Helm's own and the user's
 * @param payload see {@link RecordFormat}
 * @param version the state of the record that this was read as, or is to replace
 * @param uid tells it from a later record with its key; empty unless it was read from a cluster or a database
 * @param heartbeat empty unless an operation holds it
 * @param created by the API server's clock; empty unless it was read from a cluster
 */
public record StoredRevision(
        String namespace,
        String key,
        Map<String, String> labels,
        String payload,
        String version,
        String uid,
        String heartbeat,
        String created) {
    public static final List<String> SYSTEM_LABELS =
            List.of("name", "owner", "status", "version", "createdAt", "modifiedAt");

    public StoredRevision(String namespace, String key, Map<String, String> labels, String payload) {
        this(namespace, key, labels, payload, "", "", "", "");
    }

    public StoredRevision replacing(StoredRevision earlier) {
        return at(earlier.version);
    }

    public StoredRevision at(String newVersion) {
        return new StoredRevision(namespace, key, labels, payload, newVersion, uid, heartbeat, created);
    }

    public StoredRevision with(String newHeartbeat) {
        return new StoredRevision(namespace, key, labels, payload, version, uid, newHeartbeat, created);
    }

    /** By the writer's clock. */
    public Optional<Instant> written() {
        return Optional.of(labels.getOrDefault("modifiedAt", labels.getOrDefault("createdAt", "")))
                .filter(seconds -> seconds.matches("\\d{1,12}"))
                .map(seconds -> Instant.ofEpochSecond(Long.parseLong(seconds)));
    }

    public static String keyOf(String release, int revision) {
        return "sh.helm.release.v1." + release + ".v" + revision;
    }

    /** Tells it from the records of all namespaces. */
    public String address() {
        return namespace + "/" + key;
    }

    public String release() {
        return labels.getOrDefault("name", "");
    }

    public String status() {
        return labels.getOrDefault("status", "");
    }

    /** Zero if the label is not a number. */
    public int revision() {
        String number = labels.getOrDefault("version", "");
        return number.matches("\\d{1,9}") ? Integer.parseInt(number) : 0;
    }

    public JsonValue decode() {
        try {
            return RecordFormat.decode(payload);
        } catch (OperationFailure e) {
            throw new OperationFailure(
                    "cannot read the release record " + this + ": " + e.getMessage()
                            + ". If it is deleted, the revision before it counts",
                    e);
        }
    }

    /** Without the payload, which holds secrets. */
    @Override
    public String toString() {
        return address();
    }
}
