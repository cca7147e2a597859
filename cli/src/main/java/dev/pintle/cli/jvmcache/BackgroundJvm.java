package dev.pintle.cli.jvmcache;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/**
 * Starts Pintle's jar again for one of {@code Main}'s tasks. That JVM inherits no descriptor, and of the environment only
 * what finds programs and libraries.
 */
record BackgroundJvm(Path jar, Path folder) {
    private static final int PATIENCE_MINUTES = 30;
    private static final int LINES_OF_FAILURE = 5;

    /** A script that starts the program and ends at once. A JVM that still had a child to wait for would take longer to exit. */
    private static final String DETACH = "if command -v nice; then nice -n 19 \"$@\" & else \"$@\" & fi";

    static String program(String name) {
        return Path.of(System.getProperty("java.home"), "bin", name).toString();
    }

    /** Starts the task, and leaves it running at the lowest priority. */
    void detach(String task, List<String> options) throws IOException {
        List<String> command = new ArrayList<>(List.of("/bin/sh", "-c", DETACH, "sh"));
        command.addAll(command(task, options));
        await(start(command, folder, ProcessBuilder.Redirect.DISCARD));
    }

    void run(String task, List<String> options, String... arguments) throws IOException {
        List<String> command = command(task, options);
        command.addAll(List.of(arguments));
        run(command, folder);
    }

    /** Runs a program to its end. A failure quotes the last lines that it printed. */
    static void run(List<String> command, Path folder) throws IOException {
        Path log = folder.resolve("log");
        int exitCode = await(start(command, folder, ProcessBuilder.Redirect.to(log.toFile())));
        if (exitCode != 0) {
            List<String> lines =
                    new String(Files.readAllBytes(log), UTF_8).lines().toList();
            throw new IOException(command.get(0) + " exited with " + exitCode + "\n"
                    + String.join("\n", lines.subList(Math.max(0, lines.size() - LINES_OF_FAILURE), lines.size())));
        }
    }

    private List<String> command(String task, List<String> options) {
        List<String> command = new ArrayList<>(List.of(
                program("java"),
                "-XX:-UsePerfData",
                "-Xlog:all=error",
                "-XX:TieredStopAtLevel=1",
                "-Duser.home=" + folder,
                "-Djava.io.tmpdir=" + folder,
                "-Dpintle.task=" + task));
        command.addAll(options);
        command.addAll(List.of("-jar", jar.toString()));
        return command;
    }

    private static Process start(List<String> command, Path folder, ProcessBuilder.Redirect output) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectInput(new File("/dev/null"))
                .redirectOutput(output)
                .redirectErrorStream(true);
        builder.environment().keySet().retainAll(List.of("PATH", "LD_LIBRARY_PATH", "LC_ALL"));
        return builder.start();
    }

    private static int await(Process process) throws IOException {
        try {
            if (!process.waitFor(PATIENCE_MINUTES, TimeUnit.MINUTES)) {
                process.destroyForcibly();
            }
            return process.waitFor();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException();
        }
    }
}
