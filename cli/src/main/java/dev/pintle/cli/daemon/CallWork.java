package dev.pintle.cli.daemon;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pintle.chart.ChartCache;
import dev.pintle.cli.core.Invocation;
import dev.pintle.cli.daemon.files.Caller;
import dev.pintle.cli.daemon.files.CallerFileSystemProvider;
import dev.pintle.cli.help.CommandRoute;
import dev.pintle.library.Pintle;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.ToIntFunction;

/** Runs one call's command on a thread of its own, and declines the call when it needs what only its own process has. */
final class CallWork implements Caller {
    /** What all calls share. */
    record Shared(ToIntFunction<Invocation> commandLine, Admission admission, ChartCache charts, Runnable onFault) {}

    /** How long a live call is given to find out that it must run cold, before its output is shown. */
    private static final Duration HOLD = Duration.ofMillis(300);

    private final CallRequest request;
    private final long client;
    private final Shared shared;
    private final HeldOutput output = new HeldOutput();
    private final Thread thread = new Thread(this::run, "pintle-command");
    private final CompletableFuture<Admission.Mode> mode = new CompletableFuture<>();

    CallWork(CallRequest request, long client, Shared shared) {
        this.request = request;
        this.client = client;
        this.shared = shared;
    }

    /** Starts the command, and returns what it prints. */
    HeldOutput start() throws InterruptedException {
        thread.setDaemon(true);
        thread.start();
        if (mode.join() == Admission.Mode.LIVE) {
            output.releaseAfter(HOLD);
        }
        return output;
    }

    /** Tells the command to stop. Whatever it prints from now on is dropped. */
    void cancel() {
        output.abandon("the daemon was stopped before the command ended");
        thread.interrupt();
    }

    /** Says whether the command has ended within the time. */
    boolean endsWithin(Duration time) throws InterruptedException {
        thread.join(time.toMillis());
        return !thread.isAlive();
    }

    private void run() {
        try {
            mode.complete(admit());
            if (mode.join() != Admission.Mode.COLD) {
                Invocation invocation = invocation();
                invocation.err().print(new JavaOptions(request.environment()).notices());
                output.exit(shared.commandLine().applyAsInt(invocation));
            }
        } catch (RuntimeException | Error e) {
            // A class that has failed to load stays unusable, so this JVM is no longer as good as a new one.
            shared.onFault().run();
        } finally {
            mode.complete(Admission.Mode.COLD);
            output.abandon("a fault in Pintle's daemon, which has been stopped");
        }
    }

    private Admission.Mode admit() {
        try {
            Admission.Mode allowed = shared.admission().of(request, client);
            CallerFileSystemProvider.workFor(this);
            return allowed == Admission.Mode.COLD || callsPlugin() ? Admission.Mode.COLD : allowed;
        } catch (RuntimeException wordedByTheColdRun) {
            return Admission.Mode.COLD;
        }
    }

    private boolean callsPlugin() {
        return CommandRoute.toFirstWord(request.arguments())
                .plugin(invocation().silenced())
                .isPresent();
    }

    private Invocation invocation() {
        InputStream input = new InputStream() {
            @Override
            public int read() throws IOException {
                throw cannotUse("standard input");
            }

            @Override
            public int read(byte[] bytes, int offset, int length) throws IOException {
                return read();
            }
        };
        Invocation.Host host = new Invocation.Host(
                request.writesToTerminal(),
                request.tellsTerminal(),
                false,
                () -> stopAt("a change that must outlast a signal"),
                () -> {},
                (prompt, isSecret) -> {
                    stopAt("the terminal");
                    return Optional.empty();
                },
                Optional.of(new Invocation.SharedJvm(shared.charts(), output::decline)));
        return new Invocation(
                request.program(),
                request.arguments(),
                request.environment(),
                Path.of(""),
                Admission.clock(request.environment()).orElse(Pintle.systemClock()),
                input,
                output.stream(false),
                new PrintStream(output.stream(true), true, UTF_8),
                host);
    }

    private void stopAt(String need) {
        throw new UncheckedIOException(cannotUse(need));
    }

    @Override
    public String workingFolder() {
        return request.workingFolder();
    }

    @Override
    public void beforeWriting() throws IOException {
        if (mode.getNow(Admission.Mode.COLD) == Admission.Mode.LIVE && !output.release()) {
            throw new IOException("the call is left to a cold run");
        }
    }

    /** A program belongs in the caller's process, with its terminal and its keys. Only a test's post-renderer can come too late for that. */
    @Override
    public boolean mayRunPrograms() {
        return !output.decline();
    }

    @Override
    public IOException cannotUse(String what) {
        String message = "the daemon cannot use " + what + "; run this command with PINTLE_DAEMON=off";
        output.abandon(message);
        return new IOException(message);
    }
}
