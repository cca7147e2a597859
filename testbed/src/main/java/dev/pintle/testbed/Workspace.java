package dev.pintle.testbed;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A temporary folder to run programs in. Their home folder and Helm's folders are inside it, and they have no cluster. */
public class Workspace implements AutoCloseable {
    private final Scratch folder = new Scratch();
    private final Map<String, String> variables =
            new HashMap<>(Program.Call.in(folder.path(), List.of()).environment());

    public Workspace() {
        variables.put("PATH", Programs.path());
    }

    public Path path(String name) {
        return folder.path().resolve(name);
    }

    public Path write(String name, String content) {
        return folder.write(name, content);
    }

    public Path write(String name, byte[] content) {
        return folder.write(name, content);
    }

    public Path writeExecutable(String name, String content) {
        Path file = write(name, content);
        assertThat(file.toFile().setExecutable(true)).isTrue();
        return file;
    }

    /** The text of a file. An absolute name may lie outside the workspace. */
    public String read(String name) {
        try {
            return Files.readString(path(name));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Sets an environment variable for all later runs. */
    public void set(String variable, String value) {
        variables.put(variable, value);
    }

    /** All the variables that a program gets, for handing to a library. */
    public Map<String, String> environment() {
        return Map.copyOf(variables);
    }

    /** Runs a command line, which is split at spaces. */
    public Program.Result run(Program program, String command, String input) {
        return program.run(new Program.Call(folder.path(), List.of(command.split(" ", -1)), environment(), input));
    }

    /** Runs a command line, and fails the test unless it exits with 0. */
    public Program.Result succeed(Program program, String command) {
        Program.Result result = run(program, command, "");
        assertThat(result.failed())
                .as("whether %s failed%n%s", command, result.err())
                .isFalse();
        return result;
    }

    /** Runs real Helm, which must succeed. */
    public Program.Result helm(String command) {
        return succeed(Programs.helm(), command);
    }

    @Override
    public void close() {
        folder.close();
    }
}
