package dev.pintle.release.internal.readiness;

import static dev.pintle.release.internal.patch.Terse.json;

import dev.pintle.support.internal.json.JsonValue;

/** Objects and verdicts in the short form that the tables use. */
final class Samples {
    private Samples() {}

    /** The type is an API version and a kind, such as {@code apps/v1/Deployment}. */
    static JsonValue object(String type, String fields) {
        int slash = type.lastIndexOf('/');
        return json("{" + fields + "}")
                .with("apiVersion", type.substring(0, slash))
                .with("kind", type.substring(slash + 1));
    }

    static String verdict(Readiness readiness) {
        return readiness.state().label() + ": " + readiness.message();
    }
}
