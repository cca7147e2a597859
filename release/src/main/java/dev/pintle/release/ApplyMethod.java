package dev.pintle.release;

/** How objects are written. */
public enum ApplyMethod {
    SERVER_SIDE,
    /** By a three-way merge patch, as Helm 3 does. */
    CLIENT_SIDE
}
