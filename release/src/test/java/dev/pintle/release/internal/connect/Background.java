package dev.pintle.release.internal.connect;

import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;

/** Work on a thread of its own, which a test can interrupt. */
record Background<T>(Thread thread, Future<T> outcome) {
    static <T> Background<T> start(Callable<T> work) {
        FutureTask<T> outcome = new FutureTask<>(work);
        Thread thread = new Thread(outcome);
        thread.start();
        return new Background<>(thread, outcome);
    }

    T result() throws ExecutionException, InterruptedException {
        return outcome.get();
    }

    /** Returns once the work has blocked. */
    Background<T> waiting() throws InterruptedException {
        // A thread that waits on a socket counts as runnable.
        while (thread.getState() == Thread.State.RUNNABLE
                && Stream.of(thread.getStackTrace())
                        .noneMatch(frame -> frame.getMethodName().equals("poll"))) {
            Thread.sleep(5);
        }
        return this;
    }
}
