package dev.pintle.support.internal.http;

import java.io.Closeable;
import java.io.IOException;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.util.List;
import org.apache.hc.core5.http.ClassicHttpRequest;
import org.apache.hc.core5.http.config.Http1Config;
import org.apache.hc.core5.http.impl.io.DefaultBHttpClientConnection;
import org.apache.hc.core5.http.message.BasicClassicHttpRequest;
import org.apache.hc.core5.util.Timeout;
import org.jspecify.annotations.Nullable;

/**
 * HttpCore's HTTP/1.1 on one socket.
 *
 * @param channel lies under any TLS. Closing it never blocks, and ends a read or a write on any thread
 */
record Connection(DefaultBHttpClientConnection http, SocketChannel channel) implements Closeable {
    private static final Http1Config LIMITS = Http1Config.custom()
            .setBufferSize(16 << 10)
            .setMaxLineLength(256 << 10)
            .setMaxHeaderCount(1000)
            .build();

    static Connection over(Socket socket, SocketChannel channel) throws IOException {
        DefaultBHttpClientConnection http = new DefaultBHttpClientConnection(LIMITS);
        http.bind(socket);
        return new Connection(http, channel);
    }

    /** A request whose target is sent just as it is given. */
    static ClassicHttpRequest message(String method, String target, String host, List<Header> headers) {
        ClassicHttpRequest message = new BasicClassicHttpRequest(method, null, null, target);
        message.addHeader("Host", host);
        headers.forEach(header -> message.addHeader(header.name(), header.value()));
        return message;
    }

    /** Whether the server has closed the connection, or has sent something that no request asked for. */
    boolean isStale() {
        try {
            return http.isStale() || http.isDataAvailable(Timeout.ONE_MILLISECOND);
        } catch (IOException e) {
            return true;
        }
    }

    /** Like {@link #isStale}, with no wait. It does not see what has already been read into a buffer. */
    boolean hasInput() {
        try {
            channel.configureBlocking(false);
            int count = channel.read(ByteBuffer.allocate(1));
            channel.configureBlocking(true);
            return count != 0;
        } catch (IOException e) {
            return true;
        }
    }

    @Override
    public void close() {
        closeQuietly(channel);
    }

    static void closeQuietly(@Nullable Closeable resource) {
        try {
            if (resource != null) {
                resource.close();
            }
        } catch (IOException e) {
            // It is given up either way.
        }
    }
}
