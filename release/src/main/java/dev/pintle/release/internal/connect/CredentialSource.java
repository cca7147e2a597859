package dev.pintle.release.internal.connect;

/** Gives each request its credential. Thread-safe. */
interface CredentialSource {
    Credential current() throws InterruptedException;

    /** The server answered 401 to a request that showed this. */
    default void rejected(Credential credential) {}
}
