package dev.pintle.release.internal.connect;

import dev.pintle.support.internal.http.Header;
import dev.pintle.support.internal.tls.ClientCertificate;
import org.jspecify.annotations.Nullable;

/** Gives each request its credential. Thread-safe. */
interface CredentialSource {
    /** What one request shows to prove who sends it. */
    record Credential(
            @Nullable Header authorization, @Nullable ClientCertificate certificate) implements CredentialSource {
        @Override
        public Credential current() {
            return this;
        }
    }

    Credential current() throws InterruptedException;

    /** The server answered 401 to a request that showed this. */
    default void rejected(Credential credential) {}
}
