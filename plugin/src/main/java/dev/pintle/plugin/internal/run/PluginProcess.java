package dev.pintle.plugin.internal.run;

import dev.pintle.plugin.internal.run.PluginContext.Streams;
import dev.pintle.support.internal.concurrent.Interruption;
import dev.pintle.support.internal.process.Environment;
import dev.pintle.support.internal.process.Subprocess;
import dev.pintle.support.internal.report.OperationFailure;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;

/** One run of a plugin's program, or of git. An interrupt ends it, and whatever it has started. */
public record PluginProcess(Environment environment, List<String> line) {
    @SuppressWarnings("ArrayRecordComponent") // It is read once, and never compared.
    public record Answer(int exitCode, byte[] output) {}

    /** Runs the program on these streams, and returns its exit code. */
    public int runOn(Streams streams) {
        try (Subprocess process = start(streams.areInherited())) {
            if (!streams.areInherited()) {
                process.feed(streams.in());
                Future<?> errors = process.copyErrors(streams.err());
                process.copyOutput(streams.out()).get();
                errors.get();
            }
            return process.waitFor();
        } catch (InterruptedException | ExecutionException e) {
            throw failure(e);
        }
    }

    /** Runs the program with this input, and collects its output. */
    public Answer capture(byte[] input, OutputStream errors, int maxMebibytes) {
        try (Subprocess process = start(false)) {
            process.feed(new ByteArrayInputStream(input));
            Future<?> complaints = process.copyErrors(errors);
            byte[] output = process.readOutput((maxMebibytes << 20) + 1).get();
            if (output.length > maxMebibytes << 20) {
                throw new OperationFailure(line.get(0) + " wrote more than the limit of " + maxMebibytes + " MiB");
            }
            complaints.get();
            return new Answer(process.waitFor(), output);
        } catch (InterruptedException | ExecutionException e) {
            throw failure(e);
        }
    }

    private Subprocess start(boolean inherits) {
        String command = line.get(0);
        Path program = environment
                .executable(command)
                .orElseThrow(() -> new OperationFailure(
                        Environment.isPath(command)
                                ? "fork/exec " + command + ": no such file or directory"
                                : "exec: \"" + command + "\": executable file not found in $PATH"));
        ProcessBuilder builder = environment.process(program, line.subList(1, line.size()));
        try {
            return new Subprocess(inherits ? builder.inheritIO() : builder);
        } catch (IOException e) {
            throw new OperationFailure("fork/exec " + command + ": " + whyNotStarted(program, e), e);
        }
    }

    /** The system reports a missing interpreter as a missing program, and a carriage return becomes part of its name. */
    private static String whyNotStarted(Path program, IOException failure) {
        return !Files.isExecutable(program)
                ? "permission denied"
                : String.valueOf(failure.getMessage()).contains("No such file")
                        ? "its #! line names no program; is the script saved with CRLF line ends?"
                        : String.valueOf(failure.getMessage());
    }

    private RuntimeException failure(Exception cause) {
        return cause instanceof InterruptedException
                ? Interruption.raise()
                : new OperationFailure("cannot pass on the output of " + line.get(0) + ": " + cause.getCause(), cause);
    }
}
