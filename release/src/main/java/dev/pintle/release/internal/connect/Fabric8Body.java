package dev.pintle.release.internal.connect;

import io.fabric8.kubernetes.client.http.AsyncBody;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The body that a fabric8 client pushes, as a stream. It runs only a few chunks ahead of its one reader, and any thread may close it. */
final class Fabric8Body extends InputStream {
    /** Bytes, or with none the end, which has a failure unless the body was whole. */
    private record Arrival(
            @Nullable ByteBuffer bytes, @Nullable Throwable failure) {}

    private static final int CHUNKS_AHEAD = 4;

    private final BlockingQueue<Arrival> arrivals = new LinkedBlockingQueue<>();
    private final CompletableFuture<AsyncBody> source = new CompletableFuture<>();
    private final Duration silence;
    private final Consumer<Fabric8Body> onClose;
    private Arrival current = new Arrival(ByteBuffer.allocate(0), null);

    Fabric8Body(Duration silence, Consumer<Fabric8Body> onClose) {
        this.silence = silence;
        this.onClose = onClose;
    }

    /** Sets the body flowing, once the headers have arrived. */
    @SuppressWarnings("FutureReturnValueIgnored") // The callback only adds to a queue without a bound.
    Fabric8Body from(AsyncBody body) {
        source.complete(body);
        body.done().whenComplete((whole, failure) -> arrivals.add(new Arrival(null, failure)));
        IntStream.range(0, CHUNKS_AHEAD).forEach(chunk -> body.consume());
        return this;
    }

    void add(List<ByteBuffer> chunk) {
        ByteBuffer joined = ByteBuffer.allocate(
                chunk.stream().mapToInt(ByteBuffer::remaining).sum());
        chunk.forEach(joined::put);
        arrivals.add(new Arrival(joined.flip(), null));
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        ByteBuffer bytes = current.bytes();
        while (length > 0 && bytes != null && !bytes.hasRemaining()) {
            current = nextArrival();
            bytes = current.bytes();
        }
        if (current.failure() != null) {
            throw new IOException("unexpected EOF: the connection to the server was lost", current.failure());
        } else if (bytes == null) {
            return -1;
        }
        int count = Math.min(length, bytes.remaining());
        bytes.get(into, offset, count);
        return count;
    }

    private Arrival nextArrival() throws IOException {
        try {
            Arrival next = arrivals.poll(silence.toMillis(), TimeUnit.MILLISECONDS);
            if (next == null) {
                throw new IOException("timeout reading the response body", new TimeoutException());
            } else if (next.bytes() != null) {
                source.join().consume();
            }
            return next;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("interrupted while reading from the server");
        }
    }

    @Override
    public void close() {
        arrivals.add(new Arrival(null, new CancellationException()));
        // A body that has ended has handed its connection on to other requests.
        if (source.isDone() && !source.join().done().isDone()) {
            source.join().cancel();
        }
        onClose.accept(this);
    }
}
