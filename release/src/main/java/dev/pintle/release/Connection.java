package dev.pintle.release;

import dev.pintle.release.internal.transport.Transport;
import dev.pintle.support.internal.report.OperationFailure;
import org.jspecify.annotations.Nullable;

/** The transport of a {@link Releases}, opened on first use. Thread-safe. */
final class Connection {
    private final ClusterAccess access;
    private @Nullable Transport transport;
    private boolean closed;

    Connection(ClusterAccess access) {
        this.access = access;
    }

    synchronized Transport transport() {
        if (closed) {
            throw new IllegalStateException("this Releases is closed");
        } else if (transport == null) {
            try {
                transport = access.connect();
            } catch (OperationFailure e) {
                throw ReleaseException.unreachable(e);
            }
        }
        return transport;
    }

    /** To a wait, a closed connection would pass for a network fault, which it sits out until its timeout. */
    synchronized void requireOpen() {
        if (closed) {
            throw new OperationFailure("the connection was closed on this side");
        }
    }

    synchronized void close() {
        closed = true;
        if (transport != null) {
            transport.close();
        }
    }
}
