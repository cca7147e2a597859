package dev.pintle.release;

/** Whether a change is only worked out. */
public enum DryRun {
    NONE,
    /** {@code lookup} finds nothing, and an install needs no cluster at all. */
    CLIENT,
    /** Reads the cluster and makes the preflight as the real change would, and stores nothing. */
    SERVER
}
