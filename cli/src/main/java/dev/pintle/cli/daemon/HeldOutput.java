package dev.pintle.cli.daemon;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.concurrent.TimeUnit;

/**
 * What a call has printed, on its way to the client. It is held back, since until the client has seen some of it the call can
 * still be declined, and run cold with no trace of this attempt.
 */
final class HeldOutput {
    /** More than this is passed on, and then makes the command wait for the client. */
    private static final int MOST_BYTES = 64 << 20;

    /** What the client is told next. */
    sealed interface Step {}

    /** From here on, the client must not run the command cold. */
    record Begin() implements Step {}

    @SuppressWarnings("ArrayRecordComponent") // The bytes are a copy, and steps are never compared.
    record Text(boolean isError, byte[] bytes) implements Step {}

    record Exit(int code) implements Step {}

    record Decline() implements Step {}

    private final Deque<Step> steps = new ArrayDeque<>();
    private long heldBytes;
    private boolean isReleased;
    private boolean hasEnded;

    OutputStream stream(boolean isError) {
        return new OutputStream() {
            @Override
            public void write(int value) throws IOException {
                write(new byte[] {(byte) value}, 0, 1);
            }

            @Override
            public void write(byte[] bytes, int offset, int length) throws IOException {
                if (length > 0) {
                    add(new Text(isError, Arrays.copyOfRange(bytes, offset, offset + length)));
                }
            }
        };
    }

    private synchronized void add(Text text) throws IOException {
        try {
            while (heldBytes > MOST_BYTES && !hasEnded) {
                release();
                wait();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException();
        }
        if (hasEnded) {
            throw new IOException("the call has ended");
        }
        steps.add(text);
        heldBytes += text.bytes().length;
        notifyAll();
    }

    /** Lets the output through, now and from now on. The call can no longer be declined. False if it has been. */
    synchronized boolean release() {
        if (!isReleased && !hasEnded) {
            isReleased = true;
            steps.addFirst(new Begin());
            notifyAll();
        }
        return isReleased;
    }

    /** Drops the output, unless it is too late for that. Says whether the client is to run the command cold. */
    synchronized boolean decline() {
        if (!isReleased && !hasEnded) {
            steps.clear();
            end(new Decline());
        }
        return !isReleased;
    }

    synchronized void exit(int code) {
        release();
        end(new Exit(code));
    }

    /** Ends a call that cannot go on: it is declined, or else it fails with this message. */
    synchronized void abandon(String message) {
        if (!decline() && !hasEnded) {
            steps.add(new Text(true, ("Error: " + message + "\n").getBytes(UTF_8)));
            exit(1);
        }
    }

    private void end(Step last) {
        if (!hasEnded) {
            hasEnded = true;
            steps.add(last);
            notifyAll();
        }
    }

    /** Releases the output after this time, unless the call ends sooner. */
    synchronized void releaseAfter(Duration time) throws InterruptedException {
        long end = System.nanoTime() + time.toNanos();
        for (long left = time.toNanos(); left > 0 && !hasEnded && !isReleased; left = end - System.nanoTime()) {
            TimeUnit.NANOSECONDS.timedWait(this, left);
        }
        release();
    }

    synchronized Step take() throws InterruptedException {
        while (steps.isEmpty() || !(isReleased || hasEnded)) {
            wait();
        }
        Step step = steps.remove();
        if (step instanceof Text text) {
            heldBytes -= text.bytes().length;
            notifyAll();
        }
        return step;
    }
}
