package dev.pintle.release.internal.connect;

import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Flow;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A response's body as a stream. It runs only a few chunks ahead of its one reader, and any thread may close it. */
final class StreamedBody extends InputStream implements Flow.Subscriber<List<ByteBuffer>> {
    /** Bytes, or with none the end, which has a failure unless the body was whole. */
    private record Arrival(
            @Nullable ByteBuffer bytes, @Nullable Throwable failure) {}

    private static final int CHUNKS_AHEAD = 4;

    private final BlockingQueue<Arrival> arrivals = new LinkedBlockingQueue<>();
    private final CompletableFuture<Flow.Subscription> source = new CompletableFuture<>();
    private final Consumer<StreamedBody> onClose;
    private Arrival current = new Arrival(ByteBuffer.allocate(0), null);
    private volatile boolean closed;
    private volatile boolean hasEnded;
    private volatile Runnable abort = () -> {};

    StreamedBody(Consumer<StreamedBody> onClose) {
        this.onClose = onClose;
    }

    /** Called once the headers have arrived, which may be after the body was given up. */
    @Override
    public void onSubscribe(Flow.Subscription subscription) {
        source.complete(subscription);
        subscription.request(CHUNKS_AHEAD);
        if (closed) {
            subscription.cancel();
        }
    }

    /** What else has to happen if the body is closed before its end. */
    void onAbort(Runnable action) {
        abort = action;
    }

    @Override
    public void onError(Throwable failure) {
        end(failure);
    }

    @Override
    public void onComplete() {
        end(null);
    }

    void end(@Nullable Throwable failure) {
        hasEnded = true;
        arrivals.add(new Arrival(null, failure));
    }

    @Override
    public void onNext(List<ByteBuffer> chunk) {
        ByteBuffer joined = ByteBuffer.allocate(
                chunk.stream().mapToInt(ByteBuffer::remaining).sum());
        chunk.forEach(joined::put);
        arrivals.add(new Arrival(joined.flip(), null));
    }

    @Override
    public int read() throws IOException {
        ByteBuffer bytes = awaitBytes();
        return bytes == null ? -1 : bytes.get() & 0xFF;
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        Objects.checkFromIndexSize(offset, length, into.length);
        if (length == 0) {
            return 0;
        }
        ByteBuffer bytes = awaitBytes();
        if (bytes == null) {
            return -1;
        }
        int count = Math.min(length, bytes.remaining());
        bytes.get(into, offset, count);
        return count;
    }

    /** Null at the end. */
    private @Nullable ByteBuffer awaitBytes() throws IOException {
        while (!closed && current.bytes() != null && !current.bytes().hasRemaining()) {
            current = nextArrival();
            if (current.bytes() != null) {
                source.join().request(1);
            }
        }
        if (closed) {
            throw new IOException("the response was closed");
        } else if (current.failure() != null) {
            throw new IOException("unexpected EOF: the connection to the server was lost", current.failure());
        }
        return current.bytes();
    }

    private Arrival nextArrival() throws InterruptedIOException {
        try {
            return arrivals.take();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("interrupted while reading from the server");
        }
    }

    @Override
    public void close() {
        closed = true;
        // A body that has ended has handed its connection on to other requests.
        if (!hasEnded) {
            abort.run();
            if (source.isDone()) {
                source.join().cancel();
            }
        }
        onClose.accept(this);
    }
}
