package dev.pintle.release.internal.apply;

/** How an object is brought to the state in its manifest. */
public sealed interface Method {
    /**
     * Server-side apply.
     *
     * @param adoptsFields whether the fields that client-side patches set become the apply's own first
     */
    record ServerSide(boolean forcesConflicts, boolean adoptsFields) implements Method {}

    /**
     * A patch made from the old manifest, the new one and the live object.
     *
     * @param threeWayForAll whether the live object counts for custom resources too
     */
    record ClientSide(boolean threeWayForAll) implements Method {}

    /** A PUT of the whole object. */
    record Replace() implements Method {}
}
