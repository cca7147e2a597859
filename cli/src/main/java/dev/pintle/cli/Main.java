package dev.pintle.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pintle.cli.core.Invocation;
import dev.pintle.cli.daemon.Daemon;
import dev.pintle.cli.daemon.DaemonStarter;
import dev.pintle.cli.jvmcache.JvmCache;
import dev.pintle.cli.jvmcache.JvmCacheMaker;
import dev.pintle.cli.jvmcache.Training;
import dev.pintle.library.Pintle;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** Turns the process into an {@link Invocation}, and the result into an exit code. */
public final class Main {
    private Main() {}

    public static void main(String[] args) {
        TlsStartUp.openJarsFor(List.of(args));
        TlsStartUp.choosePreferences();
        // Otherwise SLF4J would open every jar to look for this one, or say that it did not.
        System.setProperty("slf4j.provider", "org.slf4j.nop.NOPServiceProvider");
        System.setProperty("slf4j.internal.verbosity", "WARN");
        Thread main = Thread.currentThread();
        CompletableFuture<Integer> exitCode = new CompletableFuture<>();
        Invocation.Host host = new Invocation.Host(
                Boolean.getBoolean("pintle.terminal"),
                Boolean.getBoolean("pintle.errorTerminal"),
                true,
                () -> interruptOnSignal(main, exitCode),
                new TlsStartUp(),
                Main::ask,
                Optional.empty());
        try {
            exitCode.complete(run(new Invocation(
                    System.getProperty("pintle.program", "pintle"),
                    List.of(args),
                    usersEnvironment(),
                    Path.of(""),
                    Pintle.systemClock(),
                    System.in,
                    new FileOutputStream(FileDescriptor.out),
                    new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8),
                    host)));
        } finally {
            exitCode.complete(1);
        }
        // Newer JDKs open every jar to look for a logger of System.exit. No hook has work left.
        Runtime.getRuntime().halt(exitCode.join());
    }

    /** Runs the user's command or, in a JVM that was started for that, the {@link Daemon} or a task that makes the {@link JvmCache}. */
    private static int run(Invocation invocation) {
        return switch (System.getProperty("pintle.task", "")) {
            case JvmCacheMaker.ON_REQUEST -> JvmCacheMaker.run(invocation, true);
            case JvmCacheMaker.IN_BACKGROUND -> JvmCacheMaker.run(invocation, false);
            case Training.TASK -> Training.run(invocation, Cli::run);
            case Daemon.TASK -> Daemon.run(invocation, Cli::run);
            default -> {
                int exitCode = Boolean.getBoolean("pintle.daemon.missing")
                        ? DaemonStarter.startDuring(invocation, Cli::run)
                        : Cli.run(invocation);
                JvmCacheMaker.startIfNeeded(invocation.clock());
                yield exitCode;
            }
        };
    }

    /** The environment without the locale that the launcher sets for Java, which programs that Pintle starts must not inherit. */
    private static Map<String, String> usersEnvironment() {
        Map<String, String> environment = new HashMap<>(System.getenv());
        String locale = System.getProperty("pintle.locale");
        if (locale != null) {
            environment.compute("LC_ALL", (name, ours) -> locale.isEmpty() ? null : locale);
        }
        return environment;
    }

    private static Optional<String> ask(String prompt, boolean isSecret) {
        return Optional.ofNullable(System.console())
                .flatMap(console -> isSecret
                        ? Optional.ofNullable(console.readPassword("%s", prompt))
                                .map(String::new)
                        : Optional.ofNullable(console.readLine("%s", prompt)));
    }

    /** SIGINT and SIGTERM start the JVM's shutdown, which then waits until the command has recorded its failure. */
    private static void interruptOnSignal(Thread main, CompletableFuture<Integer> exitCode) {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            if (!exitCode.isDone()) {
                main.interrupt();
                Runtime.getRuntime().halt(exitCode.join());
            }
        }));
    }
}
