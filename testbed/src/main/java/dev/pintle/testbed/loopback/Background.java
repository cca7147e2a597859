package dev.pintle.testbed.loopback;

import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Work that goes on beside a test, and waiting for it. */
public final class Background {
    /** Daemons, so that they never keep the JVM alive. */
    public static final Executor THREADS = Executors.newCachedThreadPool(task -> {
        Thread thread = new Thread(task, "testbed");
        thread.setDaemon(true);
        return thread;
    });

    /** Only a broken cluster takes this long, however busy the machine. */
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    private static final Duration PAUSE = Duration.ofMillis(40);

    /** Work on a thread of its own, which a test can interrupt. */
    public record Task<T>(Thread thread, Future<T> outcome) {
        public T result() throws ExecutionException, InterruptedException {
            return outcome.get();
        }

        /** Returns once the work has blocked. A thread that waits on a socket counts as runnable. */
        public Task<T> waiting() {
            await(
                    "the work to block",
                    () -> thread.getState() != Thread.State.RUNNABLE
                            || Stream.of(thread.getStackTrace())
                                    .anyMatch(frame -> frame.getMethodName().equals("poll")));
            return this;
        }
    }

    private Background() {}

    public static <T> Task<T> start(Callable<T> work) {
        FutureTask<T> outcome = new FutureTask<>(work);
        Thread thread = new Thread(outcome, "testbed");
        thread.setDaemon(true);
        thread.start();
        return new Task<>(thread, outcome);
    }

    public static <T> CompletableFuture<T> call(Supplier<T> work) {
        return CompletableFuture.supplyAsync(work, THREADS);
    }

    public static void await(String what, BooleanSupplier condition) {
        long start = System.nanoTime();
        while (!condition.getAsBoolean()) {
            if (System.nanoTime() - start > PATIENCE.toNanos()
                    || Thread.currentThread().isInterrupted()) {
                throw new AssertionError("gave up waiting for " + what);
            }
            pause();
        }
    }

    public static void pause() {
        LockSupport.parkNanos(PAUSE.toNanos());
    }
}
