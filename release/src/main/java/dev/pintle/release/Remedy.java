package dev.pintle.release;

/** A change to a request that gets past a failure. Later versions may add more. */
public enum Remedy {
    /** Another manager has set a field that the chart sets: see {@link Rollout#forceConflicts}. */
    FORCE_CONFLICTS,
    /** An object is somebody else's: see {@link ChartRollout#takeOwnership} and {@link Rollback#takeOwnership}. */
    TAKE_OWNERSHIP,
    /** Only {@link ApplyMethod#CLIENT_SIDE} takes the object or the options, as with a repeated {@code env} name. */
    APPLY_CLIENT_SIDE,
    /** Only {@link ApplyMethod#SERVER_SIDE} takes the options. */
    APPLY_SERVER_SIDE,
    /** A field that cannot change has to, and recreating its object would lose nothing: see {@link Rollout#recreateImmutable}. */
    RECREATE_IMMUTABLE,
    /** The release's namespace does not exist: see {@link ChartRollout#createNamespace}. */
    CREATE_NAMESPACE
}
