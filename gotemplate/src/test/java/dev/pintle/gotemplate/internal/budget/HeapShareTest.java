package dev.pintle.gotemplate.internal.budget;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;

/** The memory is only claimed, so the heap stays empty. */
@Isolated
class HeapShareTest {
    private static final double HEAP = (double) Runtime.getRuntime().maxMemory();
    private static final LimitSettings UNLIMITED = LimitSettings.STANDARD.with(Limit.MEMORY, Limit.MEMORY.highest);

    @Test
    void oneRenderCannotFillTheHeap() {
        assertThat(LimitExceeded.kindIn(catchThrowable(() -> claim(HEAP / 2)))).isEqualTo(LimitExceeded.Kind.MEMORY);
    }

    @Test
    void aLargeRenderCrowdsOutOnlyLargeOnesAndOnlyWhileItRuns() {
        Budget.limited(UNLIMITED, () -> {
            Memory.keep(HEAP * 0.3);
            Throwable second = CompletableFuture.supplyAsync(() -> catchThrowable(() -> claim(HEAP * 0.3)))
                    .join();
            assertThat(LimitExceeded.kindIn(second)).isEqualTo(LimitExceeded.Kind.BUSY);
            assertThat(CompletableFuture.supplyAsync(() -> claim(20 << 20)).join())
                    .isTrue();
            return true;
        });
        assertThat(claim(HEAP * 0.3)).isTrue();
    }

    private static boolean claim(double bytes) {
        return Budget.limited(UNLIMITED, () -> {
            Memory.keep(bytes);
            return true;
        });
    }
}
