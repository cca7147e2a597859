package dev.pintle.release;

/** What a change waits for. Hooks are always awaited. */
public enum WaitStrategy {
    /** Nothing else. */
    HOOK_ONLY,
    /** Every object, custom resources included, by kstatus's rules. It needs the rights to list and watch them. */
    WATCHER,
    /** The kinds that Helm 3 waits for, by polling. */
    LEGACY
}
