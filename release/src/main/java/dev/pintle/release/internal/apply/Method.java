package dev.pintle.release.internal.apply;

/** How an object is brought to the state in its manifest. */
public sealed interface Method {
    /** Server-side apply. */
    record ServerSide(boolean forcesConflicts) implements Method {}

    /** A patch made from the old manifests, the new one and the live object. */
    record ClientSide() implements Method {}

    /** A PUT of the whole object. */
    record Replace() implements Method {}
}
