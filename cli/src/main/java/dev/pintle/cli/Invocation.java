package dev.pintle.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Map;

/**
 * Everything that a run of the command depends on.
 *
 * @param program how the user called it
 */
record Invocation(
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
     * What only a process of its own has.
     *
     * @param lendsStreams whether a credential plugin may talk to the user
     * @param outlastSignals turns SIGINT and SIGTERM from an exit into an interrupt of the calling thread
     */
    record Host(boolean writesToTerminal, boolean lendsStreams, Runnable outlastSignals) {
        static final Host NONE = new Host(false, false, () -> {});
    }

    Path path(String given) {
        return workingFolder.resolve(given);
    }

    /** Empty if it is not set. */
    String variable(String name) {
        return environment.getOrDefault(name, "");
    }

    void print(String text) throws IOException {
        out.write(text.getBytes(UTF_8));
    }

    void tell(String line) {
        err.print(line + "\n");
    }
}
