package dev.pintle.cli.daemon;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class HeldOutputTest {
    private final HeldOutput output = new HeldOutput();

    @Test
    void aDeclinedCallLeavesNoOutput() throws Exception {
        output.stream(true).write('a');
        assertThat(output.decline()).isTrue();
        assertThat(output.release()).isFalse();
        output.exit(1);
        assertThat(steps()).containsExactly("cold");
    }

    @Test
    void theStreamsKeepTheirOrder() throws Exception {
        output.stream(true).write('a');
        output.stream(false).write('b');
        output.exit(2);
        output.abandon("too late to matter");
        assertThat(steps()).containsExactly("begin", "err a", "out b", "exit 2");
    }

    @Test
    void aCallThatBreaksOffAfterItsFirstOutputFails() throws Exception {
        output.stream(false).write('a');
        output.release();
        assertThat(output.decline()).isFalse();
        output.abandon("broke off");
        output.exit(0);
        assertThat(steps()).containsExactly("begin", "out a", "err Error: broke off\n", "exit 1");
    }

    private List<String> steps() throws InterruptedException {
        List<String> steps = new ArrayList<>();
        while (true) {
            HeldOutput.Step step = output.take();
            if (step instanceof HeldOutput.Text text) {
                steps.add((text.isError() ? "err " : "out ") + new String(text.bytes(), UTF_8));
            } else if (step instanceof HeldOutput.Begin) {
                steps.add("begin");
            } else {
                steps.add(step instanceof HeldOutput.Exit exit ? "exit " + exit.code() : "cold");
                return steps;
            }
        }
    }
}
