package dev.pintle.gotemplate.internal.budget;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.concurrent.CancellationException;
import org.junit.jupiter.api.Test;

class BudgetTest {
    private static final class LoadedLate {
        static final String VALUE = pastEveryCheck();

        private static String pastEveryCheck() {
            Budget.checkInterrupt();
            Budget.checkItems(2);
            Memory.need(2 << 20);
            return "made";
        }
    }

    @Test
    void aRenderThatIsStoppedWhileAClassLoadsDoesNotBreakThatClass() {
        LimitSettings lowest = LimitSettings.STANDARD.with(Limit.ITEMS, 1).with(Limit.MEMORY, 1);

        assertThatThrownBy(() -> Budget.limited(lowest, () -> {
                    ((Worker<?>) Thread.currentThread()).isStopped = true;
                    String value = LoadedLate.VALUE;
                    Budget.checkpoint();
                    return value;
                }))
                .isInstanceOf(CancellationException.class);
        assertThat(LoadedLate.VALUE).isEqualTo("made");
    }
}
