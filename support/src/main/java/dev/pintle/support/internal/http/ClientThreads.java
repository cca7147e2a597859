package dev.pintle.support.internal.http;

import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The daemon threads of one JDK HTTP client. Java 17 has no call to close that client. Left alone, its selector thread
 * keeps idle connections open, and holds up the JVM's exit by 300 ms.
 */
public final class ClientThreads implements Executor {
    private final ExecutorService workers = new ThreadPoolExecutor(
            0,
            Integer.MAX_VALUE,
            1,
            TimeUnit.MINUTES,
            new SynchronousQueue<>(),
            ClientThreads::daemon,
            (cleanUp, stopped) -> cleanUp.run());
    private volatile @Nullable Thread selector;

    /** The selector thread shows itself by handing work over. */
    @Override
    public void execute(Runnable task) {
        if (selector == null && Thread.currentThread().getName().endsWith("-SelectorManager")) {
            selector = Thread.currentThread();
        }
        workers.execute(task);
    }

    /** When interrupted, the selector thread closes the client's connections and ends. */
    @SuppressWarnings("Interruption")
    public void stop() {
        workers.shutdown();
        Thread running = selector;
        if (running != null) {
            running.interrupt();
        }
    }

    private static Thread daemon(Runnable task) {
        Thread thread = new Thread(task, "pintle-http");
        thread.setDaemon(true);
        return thread;
    }
}
