package dev.pintle.release.internal.readiness;

import dev.pintle.support.internal.json.JsonValue;
import java.time.Instant;
import java.time.format.DateTimeParseException;

/** The fields that many kinds share, with the values that they have when left out. */
final class StatusFields {
    private StatusFields() {}

    /** Such as {@code apps/Deployment}, or {@code /Pod} in the core group. */
    static String groupAndKind(JsonValue object) {
        String apiVersion = object.text("apiVersion");
        return apiVersion.substring(0, Math.max(0, apiVersion.indexOf('/'))) + "/" + object.text("kind");
    }

    static String name(JsonValue object) {
        return object.text("metadata", "name");
    }

    static long wantedReplicas(JsonValue workload) {
        return workload.at("spec", "replicas").numberOr(1);
    }

    /** A number in the status. The server leaves out those that are zero. */
    static long count(JsonValue object, String name) {
        return object.at("status", name).numberOr(0);
    }

    static boolean runsLatestRevision(JsonValue statefulSet) {
        return statefulSet.text("status", "currentRevision").equals(statefulSet.text("status", "updateRevision"));
    }

    static Instant created(JsonValue object) {
        try {
            return Instant.parse(object.text("metadata", "creationTimestamp"));
        } catch (DateTimeParseException e) {
            return Instant.EPOCH;
        }
    }
}
