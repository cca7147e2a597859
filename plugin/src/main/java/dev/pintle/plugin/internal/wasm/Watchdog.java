package dev.pintle.plugin.internal.wasm;

import dev.pintle.support.internal.concurrent.Interruption;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;

/**
 * Runs a module on a thread of its own, and stops it on an interrupt or when its time is up. Time does not count while
 * the module waits for its standard streams: that is the user typing, or reading in a pager.
 */
final class Watchdog {
    private static final long STACK_BYTES = 64 << 20;
    private static final long TICK_MILLIS = 20;
    /** A module that waits for input cannot be interrupted, and is left to end when the read returns. */
    private static final long GRACE_MILLIS = 1000;

    private final WasmLimits limits;
    private long spentNanos;
    private long runningSince;
    private boolean isCounting;

    Watchdog(WasmLimits limits) {
        this.limits = limits;
    }

    /** The clock stands until the work calls {@link #resume}. */
    <T> T run(Callable<T> work) throws ExecutionException {
        FutureTask<T> task = new FutureTask<>(work);
        Thread thread = new Thread(null, task, "pintle-wasm", STACK_BYTES);
        thread.setDaemon(true);
        thread.start();
        try {
            while (thread.isAlive() && spent().compareTo(limits.time()) < 0) {
                thread.join(TICK_MILLIS);
            }
            if (!task.isDone()) {
                throw limits.timeIsUp();
            }
            return task.get();
        } catch (InterruptedException e) {
            throw Interruption.raise();
        } finally {
            task.cancel(true);
            Interruption.suspendedFor(() -> hasEnded(thread));
        }
    }

    private static boolean hasEnded(Thread thread) {
        try {
            thread.join(GRACE_MILLIS);
            return !thread.isAlive();
        } catch (InterruptedException e) {
            throw Interruption.raise();
        }
    }

    synchronized void resume() {
        runningSince = System.nanoTime();
        isCounting = true;
    }

    private synchronized void pause() {
        spentNanos = spent().toNanos();
        isCounting = false;
    }

    private synchronized Duration spent() {
        return Duration.ofNanos(spentNanos + (isCounting ? System.nanoTime() - runningSince : 0));
    }

    /** Closing the result leaves the stream open. */
    InputStream untimed(InputStream stream) {
        return new InputStream() {
            @Override
            public int read() throws IOException {
                return waiting(stream::read);
            }

            @Override
            public int read(byte[] bytes, int offset, int length) throws IOException {
                return waiting(() -> stream.read(bytes, offset, length));
            }

            @Override
            public int available() throws IOException {
                return stream.available();
            }
        };
    }

    /** Each write is flushed, so that a prompt shows. Closing the result leaves the stream open. */
    OutputStream untimed(OutputStream stream) {
        return new OutputStream() {
            @Override
            public void write(int b) throws IOException {
                write(new byte[] {(byte) b}, 0, 1);
            }

            @Override
            public void write(byte[] bytes, int offset, int length) throws IOException {
                waiting(() -> {
                    stream.write(bytes, offset, length);
                    stream.flush();
                    return length;
                });
            }
        };
    }

    private interface Transfer {
        int run() throws IOException;
    }

    private int waiting(Transfer transfer) throws IOException {
        Interruption.check();
        pause();
        try {
            return transfer.run();
        } finally {
            resume();
        }
    }
}
