package dev.pintle.release;

/** Whether a change is only worked out. */
public enum DryRun {
    NONE,
    /** {@code lookup} finds nothing, and an install needs no cluster at all. */
    CLIENT,
    /** Reads the cluster as the real change would, and writes nothing. */
    SERVER
}
