package dev.pintle.release.internal.connect;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import org.junit.jupiter.api.Test;

class OpenRequestsTest {
    @Test
    void nothingIsSentOnceTheyAreAborted() {
        OpenRequests open = new OpenRequests();
        open.abortAll();

        assertThatThrownBy(() -> open.<String>exchange(
                        body -> {
                            throw new AssertionError("sent");
                        },
                        (head, body) -> {
                            throw new AssertionError("answered");
                        },
                        Duration.ZERO))
                .hasRootCauseMessage("the connection was closed on this side");
    }
}
