package dev.pintle.cli.daemon;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pintle.cli.core.CommandException;
import dev.pintle.cli.core.Invocation;
import dev.pintle.cli.daemon.files.CallerFileSystemProvider;
import dev.pintle.cli.help.CommandRoute;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;

/** Starts a daemon that holds none of this process's streams, and of its environment only what a JVM itself reads. */
public final class DaemonStarter {
    static final String TASK_OPTION = "-Dpintle.task=" + Daemon.TASK;

    /** A script that gives each command a new home would otherwise fill the machine with daemons. */
    private static final int MOST_UNASKED = 4;

    private static final Duration PATIENCE = Duration.ofSeconds(30);
    private static final Duration PATIENCE_AFTER_COMMAND = Duration.ofMillis(500);
    private static final long POLL_MILLIS = 5;

    /** Makes the pipe, and leaves the JVM running in a session of its own, which no Ctrl-C and no hang-up reaches. */
    private static final String DETACH = """
            [ -p calls ] || mkfifo -m 600 calls || [ -p calls ] || exit
            java=$1
            shift
            trap '' HUP
            $(command -v setsid) "$java" -Dpintle.umask="$(umask)" "$@" >&2 &
            echo $!
            """;

    /** docs/daemon.md gives the reasons. */
    private static final List<String> JVM_OPTIONS = List.of(
            "-XX:+IgnoreUnrecognizedVMOptions",
            "-XX:+UseSerialGC",
            "-XX:TieredStopAtLevel=1",
            "-XX:CompileThresholdScaling=0.25",
            "-XX:-UsePerfData",
            "-XX:+DisableAttachMechanism",
            "-XX:+ExitOnOutOfMemoryError",
            "-XX:-CreateCoredumpOnCrash",
            "-XX:ErrorFile=/dev/null",
            "-XX:-ShrinkHeapInSteps",
            "-XX:MinHeapFreeRatio=20",
            "-XX:MaxHeapFreeRatio=40",
            "-XX:TrimNativeHeapInterval=5000",
            "-Xlog:all=off",
            "-Dsun.net.inetaddr.ttl=0",
            "-Djava.nio.file.spi.DefaultFileSystemProvider=" + CallerFileSystemProvider.class.getName());

    private static final List<String> HEAP_OPTIONS = List.of("-Xms96m", "-Xmn64m");

    private final Launcher launcher;
    private final Map<String, String> environment;
    private final JavaOptions options;
    private final DaemonFolder folder;

    DaemonStarter(Launcher launcher, Map<String, String> environment) {
        this.launcher = launcher;
        this.environment = environment;
        this.options = new JavaOptions(environment);
        this.folder = launcher.folder(options);
    }

    /**
     * Runs a cold command while a daemon starts. It then gives the daemon a moment to get ready, so that a tool which asks
     * for the version and then renders many charts at once finds it.
     */
    public static int startDuring(Invocation invocation, ToIntFunction<Invocation> commandLine) {
        if (CommandRoute.toFirstWord(invocation.arguments()).name().equals("daemon")) {
            return commandLine.applyAsInt(invocation);
        }
        Thread starting = new Thread(() -> startUnasked(invocation.environment()), "pintle-daemon-start");
        starting.setDaemon(true);
        starting.start();
        int exitCode = commandLine.applyAsInt(invocation);
        try {
            starting.join(PATIENCE_AFTER_COMMAND.toMillis());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        return exitCode;
    }

    private static void startUnasked(Map<String, String> environment) {
        try {
            DaemonStarter starter = new DaemonStarter(Launcher.ofThisJvm(), environment);
            starter.prepare();
            try (FileChannel turn = starter.folder.openStartLock()) {
                if (turn.tryLock() != null && starter.folder.isFree() && running() < MOST_UNASKED) {
                    starter.launchAndWait();
                }
            }
        } catch (IOException | RuntimeException ignored) {
            // Commands work without a daemon, and `daemon start` says why there is none.
        }
    }

    private static long running() {
        Optional<String> user = ProcessHandle.current().info().user();
        return ProcessHandle.allProcesses()
                .filter(DaemonFolder::isDaemon)
                .filter(daemon -> daemon.info().user().equals(user))
                .count();
    }

    DaemonFolder folder() {
        return folder;
    }

    /** Returns the daemon once it takes calls. One that is running already will do. */
    ProcessHandle start() throws IOException {
        prepare();
        try (FileChannel turn = folder.openStartLock()) {
            turn.lock();
            await(() -> folder.daemon().isPresent() || folder.isFree(), "another daemon holds " + folder.path());
            return folder.daemon().isPresent() ? folder.daemon().get() : launchAndWait();
        }
    }

    private void prepare() throws IOException {
        Optional<String> obstacle = options.obstacle();
        if (obstacle.isPresent()) {
            // The option's value may be a password.
            throw new CommandException("no daemon can serve commands that have the Java option "
                    + obstacle.get().replaceFirst("(?s)=.*", "=..."));
        }
        folder.create();
    }

    private ProcessHandle launchAndWait() throws IOException {
        folder.withdraw();
        Optional<ProcessHandle> launched = launch();
        // A process that has ended may linger as a zombie, which has no program.
        await(
                () -> folder.daemon().isPresent()
                        || launched.flatMap(process -> process.info().command()).isEmpty(),
                "the daemon was not ready");
        Optional<ProcessHandle> daemon = folder.daemon();
        if (daemon.isEmpty()) {
            String log = new String(Files.readAllBytes(folder.log()), UTF_8).strip();
            throw new CommandException("the daemon did not start\n"
                    + (log.isEmpty() ? folder.log() + " is empty: the disk may be full" : log));
        }
        return daemon.get();
    }

    private Optional<ProcessHandle> launch() throws IOException {
        List<String> command = new ArrayList<>(List.of("/bin/sh", "-c", DETACH, "sh"));
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.add(TASK_OPTION);
        command.addAll(JVM_OPTIONS);
        if (options.line().isBlank()) {
            command.addAll(HEAP_OPTIONS);
        }
        String classes = System.getProperty("pintle.classes");
        if (classes != null) {
            command.add("-XX:SharedArchiveFile=" + Path.of(classes).toAbsolutePath());
        }
        String cache = System.getProperty("pintle.cache");
        if (cache != null) {
            command.add("-Dpintle.cache=" + Path.of(cache).toAbsolutePath());
        }
        command.addAll(launcher.properties());
        command.addAll(List.of("-jar", launcher.jar().toString()));
        ProcessBuilder shell = new ProcessBuilder(command)
                .directory(folder.path().toFile())
                .redirectInput(new File("/dev/null"))
                .redirectError(folder.log().toFile());
        shell.environment().keySet().retainAll(List.of("PATH", "LC_ALL"));
        shell.environment().put("MALLOC_ARENA_MAX", "2");
        Stream.concat(JavaOptions.VARIABLES.stream(), Admission.PER_PROCESS.stream())
                .filter(environment::containsKey)
                .forEach(name -> shell.environment().put(name, environment.get(name)));
        try (InputStream printed = shell.start().getInputStream()) {
            String pid = new String(printed.readAllBytes(), UTF_8).strip();
            if (pid.isEmpty()) {
                return Optional.empty();
            }
            folder.noteLaunch(Long.parseLong(pid));
            return ProcessHandle.of(Long.parseLong(pid));
        }
    }

    interface Condition {
        boolean holds() throws IOException;
    }

    private static void await(Condition condition, String otherwise) throws IOException {
        if (!holdsWithin(PATIENCE, condition)) {
            throw new CommandException(otherwise + " after " + PATIENCE.toSeconds() + " s");
        }
    }

    static boolean holdsWithin(Duration patience, Condition condition) throws IOException {
        long start = System.nanoTime();
        try {
            while (!condition.holds()) {
                if (System.nanoTime() - start > patience.toNanos()) {
                    return false;
                }
                Thread.sleep(POLL_MILLIS);
            }
            return true;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException("interrupted");
        }
    }
}
