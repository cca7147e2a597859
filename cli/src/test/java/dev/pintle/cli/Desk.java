package dev.pintle.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintle.testbed.Program;
import dev.pintle.testbed.Programs;
import dev.pintle.testbed.Scratch;
import dev.pintle.testbed.hosting.Account;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A folder with Helm's files in it, at which either tool can be run. */
final class Desk implements AutoCloseable {
    private final Scratch folder = new Scratch();
    private final Map<String, String> variables = new HashMap<>(Map.of("PATH", Programs.path()));

    Path path(String name) {
        return folder.path().resolve(name);
    }

    Path write(String name, String content) {
        return folder.write(name, content);
    }

    void set(String variable, String value) {
        variables.put(variable, value);
    }

    /** The command is split at spaces. */
    Program.Result run(Program program, String command, String input) {
        Map<String, String> environment =
                new HashMap<>(Program.Call.in(folder.path(), List.of()).environment());
        environment.putAll(variables);
        return program.run(new Program.Call(folder.path(), List.of(command.split(" ", -1)), environment, input));
    }

    Program.Result succeed(Program program, String command) {
        Program.Result result = run(program, command, "");
        assertThat(result.failed())
                .as("whether %s failed%n%s", command, result.err())
                .isFalse();
        return result;
    }

    Program.Result pintle(String command) {
        return succeed(InProcess.PINTLE, command);
    }

    /** Returns what Pintle says, which never holds the password. */
    String refusal(String command) {
        Program.Result result = run(InProcess.PINTLE, command, "");
        assertThat(result.exit()).as(command).isEqualTo(1);
        assertThat(result.err()).doesNotContain("a fault in Pintle", Account.PASSWORD);
        return result.err();
    }

    @Override
    public void close() {
        folder.close();
    }
}
