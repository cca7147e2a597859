package dev.pintle.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pintle.cli.core.Invocation;
import dev.pintle.testbed.Program;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.time.Clock;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Pintle, called without starting a JVM. */
public final class InProcess {
    public static final Program PINTLE = InProcess::run;

    private InProcess() {}

    /** For a part of a command, whose standard error is taken for a terminal. */
    public static Invocation onTerminal(OutputStream err) {
        Invocation.Host host = new Invocation.Host(
                false, true, false, () -> {}, () -> {}, Invocation.Host.NONE.prompter(), Optional.empty());
        return new Invocation(
                "pintle",
                List.of(),
                Map.of(),
                Path.of(""),
                Clock.systemUTC(),
                InputStream.nullInputStream(),
                OutputStream.nullOutputStream(),
                new PrintStream(err, true, UTF_8),
                host);
    }

    private static Program.Result run(Program.Call call) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        Clock clock = Clock.system(ZoneId.of(call.environment().getOrDefault("TZ", "UTC")));
        InputStream in = new ByteArrayInputStream(call.input().getBytes(UTF_8));
        int exit = Cli.run(new Invocation(
                "pintle",
                call.arguments(),
                call.environment(),
                call.folder(),
                clock,
                in,
                out,
                new PrintStream(err, true, UTF_8),
                Invocation.Host.NONE));
        return new Program.Result(exit, out.toString(ISO_8859_1), err.toString(UTF_8));
    }
}
