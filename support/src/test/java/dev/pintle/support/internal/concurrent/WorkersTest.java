package dev.pintle.support.internal.concurrent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.pintle.testbed.loopback.Background;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class WorkersTest {
    private static final List<Integer> ITEMS = IntStream.range(0, 40).boxed().toList();

    @Test
    void resultsKeepTheOrderOfTheItemsAndNoThreadOutlivesTheCall() {
        Set<Thread> threads = ConcurrentHashMap.newKeySet();
        AtomicInteger finished = new AtomicInteger();

        List<Integer> results = new Workers(3).map(ITEMS, item -> {
            threads.add(Thread.currentThread());
            if (item == 0) {
                Background.await("all other items", () -> finished.get() == ITEMS.size() - 1);
            }
            finished.incrementAndGet();
            return item;
        });

        assertThat(results).isEqualTo(ITEMS);
        assertThat(threads).hasSizeBetween(2, 3).noneMatch(Thread::isAlive);
    }

    @Test
    void theFailureOfTheEarliestItemIsThrownAndNoMoreAreBegun() {
        AtomicInteger begun = new AtomicInteger();

        assertThatThrownBy(() -> new Workers(2).map(ITEMS, item -> {
                    begun.incrementAndGet();
                    Background.await("both workers", () -> begun.get() >= 2);
                    throw new IllegalStateException("item " + item);
                }))
                .hasMessage("item 0");
        assertThat(begun).hasValue(2);
    }

    @Test
    void anInterruptStopsTheWorkersAndStaysSet() {
        Thread.currentThread().interrupt();

        Throwable failure = catchThrowable(() -> new Workers(2).map(ITEMS, item -> {
            Interruption.sleep(Duration.ofDays(1));
            return item;
        }));

        assertThat(Thread.interrupted()).isTrue();
        assertThat(failure).isInstanceOf(CancellationException.class);
    }
}
