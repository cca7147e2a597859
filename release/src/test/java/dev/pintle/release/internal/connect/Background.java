package dev.pintle.release.internal.connect;

import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;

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
        while (thread.getState() == Thread.State.RUNNABLE) {
            Thread.sleep(5);
        }
        return this;
    }
}
