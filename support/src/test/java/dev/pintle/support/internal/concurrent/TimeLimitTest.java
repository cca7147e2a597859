package dev.pintle.support.internal.concurrent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.pintle.support.internal.report.FailureKind;
import dev.pintle.support.internal.report.OperationFailure;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import org.junit.jupiter.api.Test;

class TimeLimitTest {
    private static final Duration FOREVER = Duration.ofDays(1);

    private final TimeLimit brief = new TimeLimit(Optional.of(Duration.ofMillis(20)));

    @Test
    void workThatOutlastsItIsATimeoutAndTheCallerIsNotInterrupted() {
        OperationFailure failure = catchThrowableOfType(OperationFailure.class, () -> brief.run(TimeLimitTest::hang));
        assertThat(failure).hasMessage("context deadline exceeded: the deadline of 0.02s has passed");
        assertThat(failure.failureKind()).isEqualTo(FailureKind.TIMEOUT);
        assertThat(Thread.currentThread().isInterrupted()).isFalse();
    }

    @Test
    void noTimeAtAllStartsNothing() {
        assertThatThrownBy(() -> new TimeLimit(Optional.of(Duration.ZERO)).run(() -> {
                    throw new AssertionError();
                }))
                .isInstanceOf(OperationFailure.class);
    }

    @Test
    void workThatSucceedsAfterAllKeepsItsResult() {
        assertThat(brief.run(() -> catchThrowableOfType(CancellationException.class, TimeLimitTest::hang)))
                .isNotNull();
    }

    @Test
    void aRenewalEndsTooAndAnEarlierFailureKeepsItsKind() {
        OperationFailure failure = catchThrowableOfType(
                OperationFailure.class,
                () -> brief.run(() -> {
                    assertThatThrownBy(TimeLimitTest::hang).isInstanceOf(CancellationException.class);
                    brief.renew();
                    assertThatThrownBy(TimeLimitTest::hang).isInstanceOf(CancellationException.class);
                    throw new OperationFailure(FailureKind.REJECTED, "invalid");
                }));
        assertThat(failure.failureKind()).isEqualTo(FailureKind.REJECTED);
    }

    @Test
    void theCallersInterruptReachesTheWorkAndStays() {
        Thread caller = Thread.currentThread();
        assertThatThrownBy(() -> new TimeLimit(Optional.of(FOREVER)).run(() -> {
                    caller.interrupt();
                    return hang();
                }))
                .isInstanceOf(CancellationException.class);
        assertThat(Thread.interrupted()).isTrue();
    }

    @Test
    void anExtraGetsOnlyTheTimeThatIsLeft() {
        TimeLimit ample = new TimeLimit(Optional.of(FOREVER));
        assertThat(ample.run(() -> 1)).isOne();
        assertThat(ample.inTimeLeft(() -> 2)).contains(2);

        assertThat(brief.run(() -> 1)).isOne();
        assertThat(brief.inTimeLeft(TimeLimitTest::hang)).isEmpty();
    }

    private static boolean hang() {
        Interruption.sleep(FOREVER);
        return true;
    }
}
