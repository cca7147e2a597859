package dev.pintle.release.internal.readiness;

/** A verdict on one object, with the reason in words for a user. */
public record Readiness(State state, String message) {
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

    static Readiness current(String message) {
        return new Readiness(State.CURRENT, message);
    }

    static Readiness inProgress(String message) {
        return new Readiness(State.IN_PROGRESS, message);
    }

    static Readiness failed(String message) {
        return new Readiness(State.FAILED, message);
    }
}
