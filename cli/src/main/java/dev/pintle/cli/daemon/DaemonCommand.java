package dev.pintle.cli.daemon;

import dev.pintle.cli.command.Command;
import dev.pintle.cli.core.Arguments;
import dev.pintle.cli.core.CommandException;
import dev.pintle.cli.core.CommandName;
import dev.pintle.cli.core.Invocation;
import dev.pintle.cli.options.Services;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.time.Duration;
import java.util.Optional;

/** {@code pintle daemon start}, {@code status} and {@code stop}. */
public record DaemonCommand(CommandName name) implements Command {
    private static final Duration PATIENCE = Duration.ofSeconds(3);

    @Override
    public Usage usage() {
        return new Usage("", OperandCount.exactly(0), "pintle " + name.word());
    }

    @Override
    public void run(Arguments arguments, Invocation invocation, Services services) throws IOException {
        try {
            Launcher launcher = Launcher.ofThisJvm();
            switch (name) {
                case DAEMON_START -> start(launcher, invocation);
                case DAEMON_STOP -> stop(launcher, invocation);
                default -> status(launcher, invocation);
            }
        } catch (FileSystemException e) {
            throw CommandException.ofFile("open", String.valueOf(e.getFile()), e);
        }
    }

    private static void start(Launcher launcher, Invocation invocation) throws IOException {
        ProcessHandle daemon = new DaemonStarter(launcher, invocation.environment()).start();
        invocation.print("The daemon is running, as process " + daemon.pid() + "\n");
        remindOfVariable(invocation);
    }

    private static void status(Launcher launcher, Invocation invocation) throws IOException {
        DaemonFolder folder = launcher.folder(new JavaOptions(invocation.environment()));
        Optional<ProcessHandle> daemon = folder.daemon();
        if (daemon.isEmpty()) {
            throw new CommandException("no daemon is running for this Pintle, this Java and its options");
        }
        long pid = daemon.get().pid();
        DaemonFolder.Counts counts = folder.counts();
        StringBuilder text = new StringBuilder("STATUS: running\nPID: " + pid + "\nFOLDER: " + folder.path()
                + "\nCALLS SERVED: " + counts.served() + "\nCALLS RUN COLD: " + counts.declined() + "\n");
        ProcessView.residentMemory(pid).ifPresent(mebibytes -> text.append("MEMORY: " + mebibytes + " MiB\n"));
        invocation.print(text.toString());
        remindOfVariable(invocation);
    }

    private static void remindOfVariable(Invocation invocation) {
        if (!Boolean.getBoolean("pintle.daemon")) {
            invocation.tell("Commands use it only with PINTLE_DAEMON=on");
        }
    }

    /** Stops the daemons of other builds and JDKs too. */
    private static void stop(Launcher launcher, Invocation invocation) throws IOException {
        boolean wasRunning = false;
        for (DaemonFolder folder : launcher.folders()) {
            Optional<ProcessHandle> daemon = folder.launched();
            if (daemon.isPresent()) {
                stop(daemon.get());
                invocation.print(
                        "Stopped the daemon, which was process " + daemon.get().pid() + "\n");
                wasRunning = true;
            }
        }
        if (!wasRunning) {
            invocation.print("No daemon is running\n");
        }
    }

    private static void stop(ProcessHandle daemon) throws IOException {
        DaemonStarter.Condition isGone = () -> !DaemonFolder.isDaemon(daemon);
        daemon.destroy();
        if (!DaemonStarter.holdsWithin(PATIENCE, isGone)) {
            daemon.destroyForcibly();
            if (!DaemonStarter.holdsWithin(PATIENCE, isGone)) {
                throw new CommandException("process " + daemon.pid() + " did not end, even when it was killed");
            }
        }
    }
}
