package dev.pintle.support.internal.concurrent;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class DeadlineTest {
    @Test
    void extremeDurationsDoNotOverflow() {
        assertThat(Deadline.after(Duration.ofSeconds(Long.MAX_VALUE)).hasPassed())
                .isFalse();
        assertThat(Deadline.after(Duration.ofSeconds(Long.MIN_VALUE)).hasPassed())
                .isTrue();
    }

    @Test
    void pollingAsksUntilTheAnswerIsYesAndAtLeastOnce() {
        AtomicInteger asked = new AtomicInteger();

        assertThat(Deadline.after(Duration.ofDays(1)).poll(Duration.ofMillis(1), () -> asked.incrementAndGet() == 3))
                .isTrue();
        assertThat(Deadline.after(Duration.ZERO).poll(Duration.ofMillis(1), () -> asked.incrementAndGet() == 0))
                .isFalse();
        assertThat(asked).hasValue(4);
    }
}
