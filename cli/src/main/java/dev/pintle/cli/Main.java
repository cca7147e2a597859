package dev.pintle.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.time.Clock;
import java.time.ZoneId;
import java.util.List;

/** The only class that touches the process. */
public final class Main {
    private Main() {}

    public static void main(String[] args) {
        System.exit(Cli.run(new Invocation(
                System.getProperty("pintle.program", "pintle"),
                List.of(args),
                System.getenv(),
                Path.of(""),
                Clock.system(ZoneId.systemDefault()),
                System.in,
                new FileOutputStream(FileDescriptor.out),
                new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8))));
    }
}
