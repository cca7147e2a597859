package dev.pintle.release.internal.transport;

import dev.pintle.support.internal.http.HttpResponse;
import java.io.IOException;

/** Carries requests to one API server, with credentials. It is thread-safe and never retries. */
public interface Transport extends AutoCloseable {
    /**
     * Returns once the headers have arrived, whatever the status. The caller closes the response.
     *
     * @throws IOException if there was no answer, with a message fit for a user
     */
    HttpResponse send(Request request) throws IOException, InterruptedException;

    /** The server's address, for messages. It holds no credentials. */
    String server();

    @Override
    void close();
}
