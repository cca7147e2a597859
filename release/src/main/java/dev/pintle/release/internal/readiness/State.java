package dev.pintle.release.internal.readiness;

/** How far an object has come. */
public enum State {
    CURRENT("Current"),
    IN_PROGRESS("InProgress"),
    FAILED("Failed"),
    TERMINATING("Terminating");

    private final String label;

    State(String label) {
        this.label = label;
    }

    /** The spelling in Helm's messages. */
    public String label() {
        return label;
    }
}
