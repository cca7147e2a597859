package dev.pintle.cli.daemon;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.api.Test;

class LifetimeTest {
    private long now;
    private final Lifetime lifetime = new Lifetime(() -> now);

    @Test
    void endsFifteenMinutesAfterTheLastCallThatItServed() {
        lifetime.began();
        pass(Duration.ofHours(1));
        assertThat(lifetime.isOver()).as("during a call").isFalse();
        lifetime.ended(Call.Outcome.SERVED);
        pass(Duration.ofMinutes(14));
        lifetime.began();
        lifetime.ended(Call.Outcome.DECLINED);
        assertThat(lifetime.isOver()).isFalse();
        pass(Duration.ofMinutes(1));
        assertThat(lifetime.isOver()).isTrue();
        assertThat(lifetime.counts()).isEqualTo(new DaemonFolder.Counts(1, 1));
    }

    @Test
    void shrinksOnceAfterASpellOfWork() {
        lifetime.began();
        lifetime.ended(Call.Outcome.SERVED);
        assertThat(lifetime.takeTurnToShrink()).isFalse();
        pass(Lifetime.IDLE_TO_SHRINK);
        assertThat(lifetime.takeTurnToShrink()).isTrue();
        assertThat(lifetime.takeTurnToShrink()).isFalse();
    }

    private void pass(Duration time) {
        now += time.toNanos();
    }
}
