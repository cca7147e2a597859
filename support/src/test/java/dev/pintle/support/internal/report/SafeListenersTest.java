package dev.pintle.support.internal.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.ServiceConfigurationError;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class SafeListenersTest {
    private final List<String> heard = new ArrayList<>();

    @Test
    void anyErrorBecomesAWarning() {
        tell(event -> {
            throw new ServiceConfigurationError("no logger");
        });
        assertThat(heard).hasSize(2).last().asString().contains("no logger");
        assertThat(Thread.interrupted()).isFalse();
    }

    @Test
    void anInterruptThatAListenerWrapsStillStopsTheWork() {
        tell(event -> {
            throw new IllegalStateException(new InterruptedException());
        });
        assertThat(Thread.interrupted()).isTrue();
    }

    @Test
    void aListenerCannotClearAnEarlierInterrupt() {
        Thread.currentThread().interrupt();
        tell(event -> Thread.interrupted());
        assertThat(Thread.interrupted()).isTrue();
    }

    private void tell(Consumer<String> listener) {
        new SafeListeners<String>(List.of(listener, heard::add), message -> message).tell("event");
    }
}
