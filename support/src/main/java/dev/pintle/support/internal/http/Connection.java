package dev.pintle.support.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.nio.charset.CodingErrorAction;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hc.core5.http.ClassicHttpRequest;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.HttpException;
import org.apache.hc.core5.http.NoHttpResponseException;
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
record Connection(DefaultBHttpClientConnection http, WatchedSocket.HttpInput input, SocketChannel channel)
        implements Closeable {
    private static final Http1Config LIMITS = Http1Config.custom()
            .setBufferSize(16 << 10)
            .setMaxLineLength(256 << 10)
            .setMaxHeaderCount(1000)
            .build();

    static Connection over(Socket socket, SocketChannel channel) throws IOException {
        DefaultBHttpClientConnection http = new DefaultBHttpClientConnection(
                LIMITS,
                UTF_8.newDecoder().onMalformedInput(CodingErrorAction.REPLACE),
                UTF_8.newEncoder().onMalformedInput(CodingErrorAction.REPLACE));
        WatchedSocket.HttpInput input = new WatchedSocket.HttpInput(socket.getInputStream());
        http.bind(new WatchedSocket(socket, input));
        return new Connection(http, input, channel);
    }

    /** A request whose target is sent just as it is given. */
    static ClassicHttpRequest message(String method, String target, String host, List<Header> headers) {
        ClassicHttpRequest message = new BasicClassicHttpRequest(method, null, null, target);
        message.addHeader("Host", host);
        headers.forEach(header -> message.addHeader(header.name(), header.value()));
        return message;
    }

    /** The next answer's status and headers. As in Go, a {@code Content-Length} may be repeated with the same value. */
    ClassicHttpResponse receiveHead() throws IOException, HttpException {
        ClassicHttpResponse answer;
        try {
            answer = http.receiveResponseHeader();
        } catch (HttpException e) {
            if (input.hasEnded) {
                throw new EOFException();
            }
            throw e;
        }
        if (answer == null) {
            throw new NoHttpResponseException("no answer");
        } else if (input.hasEnded) {
            throw new EOFException();
        }
        if (answer.countHeaders("Content-Length") > 1) {
            List<String> lengths = Stream.of(answer.getHeaders("Content-Length"))
                    .map(header -> header.getValue().strip())
                    .distinct()
                    .toList();
            answer.removeHeaders("Content-Length");
            lengths.forEach(length -> answer.addHeader("Content-Length", length));
        }
        return answer;
    }

    /** Whether the server has closed the connection, or has sent something that no request asked for. It does not wait. */
    boolean isStale() {
        input.mayWait = false;
        try {
            if (http.isDataAvailable(Timeout.ONE_MILLISECOND)) {
                return true;
            }
            channel.configureBlocking(false);
            int count = channel.read(ByteBuffer.allocate(1));
            channel.configureBlocking(true);
            return count != 0;
        } catch (IOException e) {
            return true;
        } finally {
            input.mayWait = true;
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
