package dev.pintle.testbed.cluster;

import tools.jackson.databind.node.JsonNodeFactory;

/** An answer that a {@link Proxy} gives in the API server's place. */
public record Fault(int status, String body) {
    /** Hangs up before the server sees the request. */
    public static final Fault DROPPED = new Fault(0, "dropped");

    /** Hangs up after the server has answered. */
    public static final Fault LOST_REPLY = new Fault(0, "lost");

    /** A watch that ends at once, with no event. */
    public static final Fault ENDED_WATCH = new Fault(200, "");

    /** A watch whose resource version the server has forgotten. */
    public static final Fault EXPIRED_WATCH = new Fault(
            200,
            "{\"type\":\"ERROR\",\"object\":"
                    + refusal(410, "Expired", "too old resource version").body() + "}\n");

    /** A failure in the server's own form. */
    public static Fault refusal(int status, String reason, String message) {
        return new Fault(
                status,
                JsonNodeFactory.instance
                        .objectNode()
                        .put("kind", "Status")
                        .put("apiVersion", "v1")
                        .put("status", "Failure")
                        .put("message", message)
                        .put("reason", reason)
                        .put("code", status)
                        .toString());
    }
}
