package dev.pintle.release.internal.connect;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.pintle.support.internal.http.NetworkFailure;
import dev.pintle.testbed.loopback.Background;
import io.fabric8.kubernetes.client.http.AsyncBody;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(120)
class Fabric8BodyTest {
    private final CompletableFuture<Void> done = new CompletableFuture<>();
    private final AtomicInteger demand = new AtomicInteger();

    @Test
    void chunksAreAskedForAsTheyAreRead() throws IOException {
        Fabric8Body body = open(Duration.ofMinutes(5));
        int ahead = demand.get();
        body.add(List.of(UTF_8.encode("a"), UTF_8.encode("b")));
        body.add(List.of());
        body.add(List.of(UTF_8.encode("c")));
        done.complete(null);
        assertThat(demand).hasValue(ahead);
        assertThat(body.readAllBytes()).asString(UTF_8).isEqualTo("abc");
        assertThat(demand).hasValue(ahead + 3);
    }

    @ParameterizedTest
    @CsvSource({"lost, BROKEN", "closed, FINAL", "silent, SILENT"})
    void aWaitingReadEnds(String how, NetworkFailure.Kind kind) {
        Fabric8Body body = open(Duration.ofMillis(how.equals("silent") ? 200 : 300_000));
        Background.Task<Integer> read = Background.<Integer>start(body::read).waiting();
        if (how.equals("lost")) {
            done.completeExceptionally(new IOException());
        } else if (how.equals("closed")) {
            body.close();
            assertThat(done).isCancelled();
        }
        assertThat(NetworkFailure.kindOf(catchThrowable(read::result))).isEqualTo(kind);
        assertThatThrownBy(read::result).hasCauseInstanceOf(IOException.class);
    }

    @Test
    void aWaitingReadHeedsAnInterrupt() {
        Background.Task<Integer> read =
                Background.<Integer>start(open(Duration.ofMinutes(5))::read).waiting();
        read.thread().interrupt();
        assertThatThrownBy(read::result).hasCauseInstanceOf(InterruptedIOException.class);
    }

    private Fabric8Body open(Duration silence) {
        return new Fabric8Body(silence, body -> {}).from(new AsyncBody() {
            @Override
            public void consume() {
                demand.incrementAndGet();
            }

            @Override
            public CompletableFuture<Void> done() {
                return done;
            }

            @Override
            public void cancel() {
                done.cancel(false);
            }
        });
    }
}
