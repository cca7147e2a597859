package dev.pintle.release.internal.connect;

import dev.pintle.release.internal.report.ReleaseFailure;
import dev.pintle.release.internal.transport.Request;
import dev.pintle.release.internal.transport.Transport;
import dev.pintle.support.internal.http.HttpResponse;
import dev.pintle.support.internal.report.OperationFailure;
import java.io.IOException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A transport that is opened by the first request, since some operations need no cluster. Thread-safe. */
public final class LazyTransport implements Transport {
    private final Supplier<Transport> opener;
    private @Nullable Transport transport;
    private boolean closed;

    public LazyTransport(Supplier<Transport> opener) {
        this.opener = opener;
    }

    @Override
    public HttpResponse send(Request request) throws IOException, InterruptedException {
        return opened().send(request);
    }

    @Override
    public String server() {
        return opened().server();
    }

    public synchronized boolean isClosed() {
        return closed;
    }

    @Override
    public synchronized void close() {
        closed = true;
        if (transport != null) {
            transport.close();
        }
    }

    private synchronized Transport opened() {
        if (closed) {
            // As an IOException this would pass for a network fault, which a wait sits out until its timeout.
            throw new OperationFailure("the connection was closed on this side");
        } else if (transport == null) {
            try {
                transport = opener.get();
            } catch (OperationFailure e) {
                throw new ReleaseFailure.Fatal(
                        new ReleaseFailure(ReleaseFailure.Kind.BAD_CLUSTER_ACCESS, e.getMessage(), e));
            }
        }
        return transport;
    }
}
