package dev.pintle.release;

/** How objects are written. */
public enum ApplyMethod {
    SERVER_SIDE("ssa"),
    /** By a three-way merge patch, as Helm 3 does. */
    CLIENT_SIDE("csa");

    final String stored;

    ApplyMethod(String stored) {
        this.stored = stored;
    }
}
