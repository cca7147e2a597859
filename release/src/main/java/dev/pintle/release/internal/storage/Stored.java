package dev.pintle.release.internal.storage;

import dev.pintle.net.internal.json.Tree;
import dev.pintle.net.internal.report.OperationFailure;
import java.util.List;
import java.util.Map;

/**
 * One revision as it is kept. Its labels tell enough to choose among revisions without decoding any.
 *
 * @param labels Helm's own and the user's
 * @param payload see {@link RecordFormat}
 */
public record Stored(String namespace, String key, Map<String, String> labels, String payload) {
    public static final List<String> SYSTEM_LABELS =
            List.of("name", "owner", "status", "version", "createdAt", "modifiedAt");

    public static String keyOf(String release, int revision) {
        return "sh.helm.release.v1." + release + ".v" + revision;
    }

    public String release() {
        return labels.getOrDefault("name", "");
    }

    public String status() {
        return labels.getOrDefault("status", "");
    }

    /** Zero if the label is not a number. */
    public int revision() {
        String version = labels.getOrDefault("version", "");
        return version.matches("\\d{1,9}") ? Integer.parseInt(version) : 0;
    }

    public Tree decode() {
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
        return namespace + "/" + key;
    }
}
