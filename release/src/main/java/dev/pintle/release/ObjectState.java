package dev.pintle.release;

/** Where an object stands in an operation. */
public enum ObjectState {
    APPLIED,
    WAITING,
    READY,
    /** A hook has run to its end. */
    COMPLETED,
    FAILED,
    DELETED
}
