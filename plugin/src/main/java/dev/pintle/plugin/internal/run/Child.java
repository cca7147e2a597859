package dev.pintle.plugin.internal.run;

import dev.pintle.support.internal.concurrent.Interruption;
import dev.pintle.support.internal.process.Environment;
import dev.pintle.support.internal.report.OperationFailure;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;

/** One run of a program. An interrupt ends it, and whatever it has started. */
public record Child(Environment environment, List<String> line) {
    @SuppressWarnings("ArrayRecordComponent") // It is read once, and never compared.
    public record Answer(int exitCode, byte[] output) {}

    /** Runs it on these streams, and returns its exit code. */
    public int attached(Streams streams) {
        Process process = start(streams.areInherited());
        try {
            if (!streams.areInherited()) {
                feed(process, streams.in());
                Future<?> errors = copy(process.getErrorStream(), streams.err());
                copy(process.getInputStream(), streams.out()).get();
                errors.get();
            }
            return process.waitFor();
        } catch (InterruptedException | ExecutionException e) {
            throw failure(e);
        } finally {
            end(process);
        }
    }

    /** Gives it the input, and collects its output. */
    public Answer asked(byte[] input, OutputStream errors, int maxMebibytes) {
        Process process = start(false);
        try {
            feed(process, new ByteArrayInputStream(input));
            Future<?> complaints = copy(process.getErrorStream(), errors);
            byte[] output = inBackground(() -> process.getInputStream().readNBytes((maxMebibytes << 20) + 1))
                    .get();
            if (output.length > maxMebibytes << 20) {
                throw new OperationFailure(line.get(0) + " wrote more than the limit of " + maxMebibytes + " MiB");
            }
            complaints.get();
            return new Answer(process.waitFor(), output);
        } catch (InterruptedException | ExecutionException e) {
            throw failure(e);
        } finally {
            end(process);
        }
    }

    private Process start(boolean inherits) {
        String command = line.get(0);
        Path program = environment
                .executable(command)
                .orElseThrow(() -> new OperationFailure(
                        Environment.isPath(command)
                                ? "fork/exec " + command + ": no such file or directory"
                                : "exec: \"" + command + "\": executable file not found in $PATH"));
        ProcessBuilder builder = environment.process(program, line.subList(1, line.size()));
        try {
            return (inherits ? builder.inheritIO() : builder).start();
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

    /** A program may end without reading its input. */
    @SuppressWarnings("FutureReturnValueIgnored")
    private static void feed(Process process, InputStream input) {
        inBackground(() -> {
            try (OutputStream pipe = process.getOutputStream()) {
                return input.transferTo(pipe);
            }
        });
    }

    private static Future<?> copy(InputStream pipe, OutputStream target) {
        return inBackground(() -> pipe.transferTo(target));
    }

    /** A read from a pipe cannot be interrupted, so another thread does it. */
    private static <T> Future<T> inBackground(Callable<T> work) {
        FutureTask<T> task = new FutureTask<>(work);
        Thread thread = new Thread(task, "pintle-plugin-pipe");
        thread.setDaemon(true);
        thread.start();
        return task;
    }

    private RuntimeException failure(Exception cause) {
        return cause instanceof InterruptedException
                ? Interruption.raise()
                : new OperationFailure("cannot pass on the output of " + line.get(0) + ": " + cause.getCause(), cause);
    }

    private static void end(Process process) {
        if (process.isAlive()) {
            List<ProcessHandle> children = process.descendants().toList();
            process.destroy();
            children.forEach(ProcessHandle::destroy);
        }
    }
}
