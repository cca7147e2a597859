package dev.pintle.support.internal.concurrent;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.Stream;

/** Runs one function over many items, on a bounded number of threads that end with the call. */
public record Workers(int limit) {
    /** The results are in the order of the items. After a failure no more items are begun, and it is thrown. */
    public <T, R> List<R> map(List<T> items, Function<T, R> work) {
        if (items.size() < 2 || limit < 2) {
            return items.stream().map(work).toList();
        }
        Map<Integer, R> results = new ConcurrentSkipListMap<>();
        ConcurrentSkipListMap<Integer, Throwable> failures = new ConcurrentSkipListMap<>();
        AtomicInteger next = new AtomicInteger();
        Runnable loop = () -> {
            for (int i = next.getAndIncrement(); i < items.size() && failures.isEmpty(); i = next.getAndIncrement()) {
                try {
                    results.put(i, work.apply(items.get(i)));
                } catch (RuntimeException | Error e) {
                    failures.put(i, e);
                }
            }
        };
        join(Stream.generate(() -> start("pintle-request", loop))
                .limit(Math.min(limit, items.size()))
                .toList());
        if (failures.isEmpty()) {
            return List.copyOf(results.values());
        } else if (failures.firstEntry().getValue() instanceof Error error) {
            throw error;
        }
        throw (RuntimeException) failures.firstEntry().getValue();
    }

    public static Thread start(String name, Runnable work) {
        Thread thread = daemon(name, work);
        thread.start();
        return thread;
    }

    /** A thread that does not keep the JVM running, and has not been started. */
    public static Thread daemon(String name, Runnable work) {
        Thread thread = new Thread(work, name);
        thread.setDaemon(true);
        return thread;
    }

    /** Interrupts the threads that have not ended within the grace, and returns once all have. */
    public static void stop(List<Thread> threads, Duration grace) {
        boolean interrupted = Thread.interrupted();
        Deadline deadline = Deadline.after(grace);
        for (Thread thread : threads) {
            while (thread.isAlive()) {
                if (deadline.hasPassed()) {
                    threads.forEach(Thread::interrupt);
                }
                try {
                    thread.join(50);
                } catch (InterruptedException e) {
                    interrupted = true;
                }
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    private static void join(List<Thread> threads) {
        try {
            for (Thread thread : threads) {
                thread.join();
            }
        } catch (InterruptedException e) {
            stop(threads, Duration.ZERO);
            throw Interruption.raise();
        }
    }
}
