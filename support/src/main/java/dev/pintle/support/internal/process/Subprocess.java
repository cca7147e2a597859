package dev.pintle.support.internal.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.support.internal.concurrent.Workers;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.ProcessBuilder.Redirect;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;

/**
 * A running program. Closing it ends the program, if that still runs, and whatever it has started. A read from a pipe
 * cannot be interrupted, so other threads do the reading.
 */
public final class Subprocess implements AutoCloseable {
    /** The streams have one char per byte, and are empty where they were not piped. */
    public record Result(int exitCode, String output, String errors) {}

    private static final int OUTPUT_LIMIT = 4 << 20;

    private final Process process;

    public Subprocess(ProcessBuilder command) throws IOException {
        this.process = command.start();
    }

    /** Runs a program that prints little to its end. */
    public static Result run(ProcessBuilder command, String input) throws IOException, InterruptedException {
        try (Subprocess program = new Subprocess(command)) {
            program.feed(new ByteArrayInputStream(input.getBytes(UTF_8)));
            Future<byte[]> output = program.readOutput(OUTPUT_LIMIT);
            Future<byte[]> errors = read(program.process.getErrorStream(), OUTPUT_LIMIT);
            return new Result(program.waitFor(), GoString.of(output.get()), GoString.of(errors.get()));
        } catch (ExecutionException e) {
            throw new IOException(
                    "cannot read the output of " + command.command().get(0), e);
        }
    }

    /** Java's console also needs standard output to be a terminal, which it is not in {@code list | grep}. */
    @SuppressWarnings("SystemConsoleNull") // Without a POSIX shell there is nothing better to ask.
    public static boolean inputIsTerminal() throws InterruptedException {
        try {
            return run(new ProcessBuilder("/bin/sh", "-c", "test -t 0").redirectInput(Redirect.INHERIT), "")
                            .exitCode()
                    == 0;
        } catch (IOException noShell) {
            return System.console() != null;
        }
    }

    /** Starts to write the program's input. Nobody waits for that, since a program may end without reading it. */
    @SuppressWarnings("FutureReturnValueIgnored")
    public void feed(InputStream input) {
        inBackground(() -> {
            try (OutputStream pipe = process.getOutputStream()) {
                return input.transferTo(pipe);
            }
        });
    }

    /** Collects at most so many bytes of standard output, and then closes that pipe. */
    public Future<byte[]> readOutput(int limit) {
        return read(process.getInputStream(), limit);
    }

    /** Collects the first so many bytes of standard error. The rest is dropped, so that the program can go on. */
    public Future<byte[]> readErrors(int limit) {
        return inBackground(() -> {
            try (InputStream pipe = process.getErrorStream()) {
                byte[] start = pipe.readNBytes(limit);
                pipe.transferTo(OutputStream.nullOutputStream());
                return start;
            }
        });
    }

    public Future<?> copyOutput(OutputStream target) {
        return copy(process.getInputStream(), target);
    }

    public Future<?> copyErrors(OutputStream target) {
        return copy(process.getErrorStream(), target);
    }

    /** Returns the exit code. */
    public int waitFor() throws InterruptedException {
        return process.waitFor();
    }

    @Override
    public void close() {
        if (process.isAlive()) {
            List<ProcessHandle> children = process.descendants().toList();
            process.toHandle().destroy();
            children.forEach(ProcessHandle::destroy);
        }
    }

    private static Future<byte[]> read(InputStream pipe, int limit) {
        return inBackground(() -> {
            try (pipe) {
                return pipe.readNBytes(limit);
            }
        });
    }

    private static Future<?> copy(InputStream pipe, OutputStream target) {
        return inBackground(() -> {
            try (pipe) {
                return pipe.transferTo(target);
            }
        });
    }

    private static <T> Future<T> inBackground(Callable<T> work) {
        FutureTask<T> task = new FutureTask<>(work);
        Workers.start("pintle-plugin-pipe", task);
        return task;
    }
}
