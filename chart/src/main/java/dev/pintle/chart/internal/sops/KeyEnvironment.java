package dev.pintle.chart.internal.sops;

import dev.pintle.chart.internal.report.Failure;
import dev.pintle.chart.internal.values.ValuesFile;
import dev.pintle.gotemplate.internal.text.GoString;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;

/** The variables and the working folder in which keys and programs are looked for. They need not be this process's. */
public record KeyEnvironment(Map<String, String> variables, Path workingFolder) {
    static final boolean WINDOWS = File.separatorChar == '\\';

    /** The streams are Go strings. The output is secret. */
    record Result(int exitCode, String output, String errors) {
        @Override
        public String toString() {
            return "exit code " + exitCode;
        }
    }

    /** Empty if it is not set. */
    String variable(String name) {
        return variables.entrySet().stream()
                .filter(entry -> WINDOWS
                        ? entry.getKey().equalsIgnoreCase(name)
                        : entry.getKey().equals(name))
                .map(Map.Entry::getValue)
                .findFirst()
                .orElse("");
    }

    /** A relative entry of the {@code PATH} does not count, since the working folder may be a chart that nobody has vetted. */
    Optional<Path> executable(String command) {
        if (command.contains("/") || command.contains(File.separator)) {
            return Optional.of(workingFolder.resolve(command).toAbsolutePath());
        }
        return Arrays.stream(variable("PATH").split(File.pathSeparator, -1))
                .filter(folder -> new File(folder).isAbsolute())
                .map(folder -> Path.of(folder, WINDOWS && !command.contains(".") ? command + ".exe" : command))
                .filter(file -> Files.isRegularFile(file) && Files.isExecutable(file))
                .findFirst();
    }

    /** Runs a program to its end, through pipes alone. An interrupt ends it. */
    Result run(Path program, List<String> arguments, Map<String, String> moreVariables, String input) {
        ProcessBuilder command = new ProcessBuilder(program.toString())
                .directory(workingFolder.toAbsolutePath().toFile());
        command.command().addAll(arguments);
        command.environment().clear();
        command.environment().putAll(variables);
        command.environment().putAll(moreVariables);
        try {
            return collect(command.start(), input);
        } catch (IOException | ExecutionException e) {
            throw new Failure(GoString.of("cannot run " + program + ": " + e.getMessage()), null, e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException("interrupted");
        }
    }

    // Nobody waits for the input to be written, since a program may end without reading it.
    @SuppressWarnings("FutureReturnValueIgnored")
    private static Result collect(Process process, String input) throws InterruptedException, ExecutionException {
        try {
            inBackground(() -> {
                try (OutputStream pipe = process.getOutputStream()) {
                    pipe.write(GoString.bytes(input));
                    return "";
                }
            });
            Future<String> output = inBackground(() -> read(process.getInputStream()));
            Future<String> errors = inBackground(() -> read(process.getErrorStream()));
            return new Result(process.waitFor(), output.get(), errors.get());
        } finally {
            process.descendants().forEach(ProcessHandle::destroy);
            process.toHandle().destroy();
        }
    }

    private static String read(InputStream pipe) throws IOException {
        try (pipe) {
            return GoString.of(pipe.readNBytes(ValuesFile.MAX_BYTES));
        }
    }

    private static Future<String> inBackground(Callable<String> work) {
        FutureTask<String> task = new FutureTask<>(work);
        Thread thread = new Thread(task, "pintle-sops-pipe");
        thread.setDaemon(true);
        thread.start();
        return task;
    }

    /** Leaves out the variables, which may hold keys. */
    @Override
    public String toString() {
        return "KeyEnvironment[" + workingFolder + "]";
    }
}
