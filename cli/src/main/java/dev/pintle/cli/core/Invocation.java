package dev.pintle.cli.core;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pintle.chart.ChartCache;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Everything that a run of the command depends on.
 *
 * @param program how the user called it
 */
public record Invocation(
        String program,
        List<String> arguments,
        Map<String, String> environment,
        Path workingFolder,
        Clock clock,
        InputStream in,
        OutputStream out,
        PrintStream err,
        Host host) {
    /**
     * The terminal and the signals, which only a run in a process of its own has.
     *
     * @param lendsStreams whether a credential plugin may talk to the user
     * @param outlastSignals turns SIGINT and SIGTERM from an exit into an interrupt of the calling thread
     * @param prepareTls begins on another thread what the first handshake would wait for
     */
    public record Host(
            boolean writesToTerminal,
            boolean tellsTerminal,
            boolean lendsStreams,
            Runnable outlastSignals,
            Runnable prepareTls,
            Prompter prompter,
            Optional<SharedJvm> sharedJvm) {
        public static final Host NONE = new Host(
                false, false, false, () -> {}, () -> {}, (prompt, isSecret) -> Optional.empty(), Optional.empty());
    }

    /**
     * What a run has if it is one of many in its JVM.
     *
     * @param onCrowded is told if the run has failed only because the others had taken the memory
     */
    public record SharedJvm(ChartCache charts, Runnable onCrowded) {}

    /** Asks the user at the terminal. The answer is empty if there is no terminal. */
    @FunctionalInterface
    public interface Prompter {
        Optional<String> ask(String prompt, boolean isSecret);
    }

    /** A copy that has no input and no terminal, and whose output is dropped. */
    public Invocation silenced() {
        PrintStream nowhere = new PrintStream(OutputStream.nullOutputStream(), true, UTF_8);
        return new Invocation(
                program,
                arguments,
                environment,
                workingFolder,
                clock,
                InputStream.nullInputStream(),
                nowhere,
                nowhere,
                Host.NONE);
    }

    public Path path(String given) {
        return workingFolder.resolve(given);
    }

    /** The value of an environment variable, or empty if it is not set. */
    public String variable(String name) {
        return environment.getOrDefault(name, "");
    }

    /** Whether to say more than Helm would about a mistake. */
    public boolean givesAdvice() {
        return !variable("PINTLE_ADVICE").equalsIgnoreCase("off");
    }

    public void print(String text) throws IOException {
        out.write(text.getBytes(UTF_8));
    }

    /** Prints a line of progress on standard output. A failed write is ignored, so that the work goes on. */
    public void announce(String line) {
        new PrintStream(out, true, UTF_8).print(line + "\n");
    }

    /** Prints a line on standard error. */
    public void tell(String line) {
        err.print(line + "\n");
    }
}
