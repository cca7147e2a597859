package dev.pintle.support.internal.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pintle.gotemplate.internal.text.GoString;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.lang.ProcessBuilder.Redirect;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;

/** Runs a program to its end. An interrupt ends the program and whatever it has started. */
public final class Subprocess {
    /** The streams have one char per byte, and are empty where they were not piped. */
    public record Result(int exitCode, String output, String errors) {}

    private static final int OUTPUT_LIMIT = 4 << 20;

    private Subprocess() {}

    /** The input must fit in a pipe's buffer. A program may end without reading it. */
    public static Result run(ProcessBuilder command, String input) throws IOException, InterruptedException {
        Process process = command.start();
        try {
            // A PrintStream keeps a closed pipe to itself.
            try (PrintStream in = new PrintStream(process.getOutputStream(), false, UTF_8)) {
                in.print(input);
            }
            Future<String> output = collect(process.getInputStream());
            Future<String> errors = collect(process.getErrorStream());
            return new Result(process.waitFor(), output.get(), errors.get());
        } catch (ExecutionException e) {
            throw new IOException(
                    "cannot read the output of " + command.command().get(0), e);
        } finally {
            if (process.isAlive()) {
                List<ProcessHandle> children = process.descendants().toList();
                process.toHandle().destroy();
                children.forEach(ProcessHandle::destroy);
            }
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

    /** A read from a pipe cannot be interrupted, so another thread does it. */
    private static Future<String> collect(InputStream pipe) {
        FutureTask<String> content = new FutureTask<>(() -> {
            try (pipe) {
                return GoString.of(pipe.readNBytes(OUTPUT_LIMIT));
            }
        });
        Thread reader = new Thread(content, "pintle-plugin-output");
        reader.setDaemon(true);
        reader.start();
        return content;
    }
}
