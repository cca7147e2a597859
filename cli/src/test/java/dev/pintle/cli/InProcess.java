package dev.pintle.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pintle.testbed.Program;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.PrintStream;
import java.time.Clock;
import java.time.ZoneId;

/** Pintle, called without starting a JVM. */
final class InProcess {
    static final Program PINTLE = InProcess::run;

    private InProcess() {}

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
