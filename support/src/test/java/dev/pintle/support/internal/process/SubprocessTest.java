package dev.pintle.support.internal.process;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.pintle.testbed.Programs;
import dev.pintle.testbed.Workspace;
import dev.pintle.testbed.loopback.Background;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class SubprocessTest {
    @AutoClose
    private final Workspace work = new Workspace();

    @Test
    void aProgramGetsItsInputAndOnlyTheGivenVariables() throws IOException, InterruptedException {
        Subprocess.Result result = Subprocess.run(shell("cat; echo \"$GIVEN,$HOME\" >&2; exit 3"), "typed");

        assertThat(result).isEqualTo(new Subprocess.Result(3, "typed", "yes,\n"));
    }

    @Test
    void aProgramMayFillBothPipesAndIgnoreItsInput() throws IOException, InterruptedException {
        Subprocess.Result result = Subprocess.run(shell("printf %200000s >&2; printf %300000s"), "unread");

        assertThat(result.errors()).hasSize(200_000);
        assertThat(result.output()).hasSize(300_000);
    }

    @Test
    void anInterruptEndsTheProgram() throws InterruptedException {
        AtomicReference<Throwable> failure = new AtomicReference<>();
        Thread caller = new Thread(() -> failure.set(
                catchThrowable(() -> Subprocess.run(shell("echo $$ > draft; mv draft pid; exec sleep 600"), ""))));
        caller.start();
        Background.await("the program", () -> Files.exists(work.path("pid")));
        ProcessHandle program =
                ProcessHandle.of(Long.parseLong(work.read("pid").strip())).orElseThrow();

        caller.interrupt();
        caller.join();
        assertThat(failure.get()).isInstanceOf(InterruptedException.class);
        Background.await("the program's end", () -> !program.isAlive());
    }

    private ProcessBuilder shell(String script) {
        return new Environment(Map.of("GIVEN", "yes", "PATH", Programs.path()), work.path(""))
                .process(Path.of("/bin/sh"), List.of("-c", script));
    }
}
