package dev.pintle.release.internal.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ThrottleTest {
    @Test
    void aBurstGoesAtOnceAndTheRestAtTheRate() {
        Throttle throttle = new Throttle(10, 2);
        long start = System.nanoTime();
        assertThat(IntStream.range(0, 4).mapToObj(i -> throttle.reserve(start).toMillis()))
                .containsExactly(0L, 0L, 100L, 200L);
        long muchLater = start + Duration.ofHours(1).toNanos();
        assertThat(IntStream.range(0, 3)
                        .mapToObj(i -> throttle.reserve(muchLater).toMillis()))
                .containsExactly(0L, 0L, 100L);
    }

    @Test
    void theBurstBoundsConcurrency() {
        assertThat(new Throttle(0, 100).concurrency()).isEqualTo(16);
        assertThat(new Throttle(0, 3).concurrency()).isEqualTo(3);
    }
}
