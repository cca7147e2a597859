package dev.pintle.support.internal.concurrent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.time.Duration;
import org.junit.jupiter.api.Test;

class InterruptionTest {
    @Test
    void suspendedWorkSeesNoInterruptAndTheCallerKeepsIt() {
        Thread.currentThread().interrupt();

        boolean seen = Interruption.suspendedFor(() -> Thread.currentThread().isInterrupted());

        assertThat(Thread.interrupted()).isTrue();
        assertThat(seen).isFalse();
    }

    @Test
    void shieldedWorkFinishesAndItsFailureReachesTheCaller() {
        Thread.currentThread().interrupt();

        Throwable failure = catchThrowable(() -> Interruption.shield(() -> {
            Interruption.sleep(Duration.ofMillis(20));
            throw new IllegalStateException("at the end");
        }));

        assertThat(Thread.interrupted()).isTrue();
        assertThat(failure).hasMessage("at the end");
    }
}
