package dev.pintle.release.internal.apply;

/** How an object is brought to the state in its manifest. */
public sealed interface WriteMethod {
    /** Server-side apply. */
    record ServerSide(boolean forcesConflicts) implements WriteMethod {}

    /** A patch made from the old manifests, the new one and the live object. */
    record ClientSide() implements WriteMethod {}

    /** A PUT of the whole object. */
    record Replace() implements WriteMethod {}
}
