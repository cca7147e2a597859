package dev.pintle.cli.daemon;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pintle.chart.ChartCache;
import dev.pintle.cli.core.Invocation;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.ToIntFunction;

/** The resident JVM: it takes calls from its folder's pipe, and ends when it is idle, stale or told to. */
public final class Daemon {
    public static final String TASK = "daemon";

    private static final Duration TICK = Duration.ofSeconds(1);

    /** How long calls get to tidy up, once they have been cancelled. */
    private static final Duration GRACE = Duration.ofSeconds(1);

    private static final long MOST_CACHED_BYTES = 64 << 20;

    /** A folder that is newer may belong to a daemon that is about to start. */
    private static final Duration AGE_OF_LEFTOVERS = Duration.ofMinutes(10);

    private final Launcher launcher;
    private final DaemonFolder folder;
    private final Clock clock;
    private final String stamp;
    private final Object lockIdentity;
    private final CallWork.Shared shared;
    private final Lifetime lifetime = new Lifetime(System::nanoTime);
    private final Set<Call> calls = ConcurrentHashMap.newKeySet();
    private volatile boolean isRetiring;

    private Daemon(Launcher launcher, DaemonFolder folder, Invocation own, ToIntFunction<Invocation> commandLine)
            throws IOException {
        this.launcher = launcher;
        this.folder = folder;
        this.clock = own.clock();
        this.stamp = launcher.stamp();
        this.lockIdentity = Files.getAttribute(folder.lockFile(), "fileKey");
        Admission admission = new Admission(
                ProcessView.rights(ProcessHandle.current().pid()),
                Integer.parseInt(System.getProperty("pintle.umask"), 8),
                own.environment());
        long cachedBytes = Math.min(MOST_CACHED_BYTES, Runtime.getRuntime().maxMemory() / 8);
        this.shared = new CallWork.Shared(commandLine, admission, ChartCache.of(cachedBytes), () -> isRetiring = true);
    }

    /** Serves calls until it is time to end, and returns the exit code. The invocation is this process's own. */
    public static int run(Invocation own, ToIntFunction<Invocation> commandLine) {
        try {
            Launcher launcher = Launcher.ofThisJvm();
            JavaOptions options = new JavaOptions(own.environment());
            DaemonFolder folder = launcher.folder(options);
            try (FileChannel lock = folder.openLock()) {
                // Whoever looks whether a daemon is running holds the lock for a moment.
                if (!DaemonStarter.holdsWithin(TICK, () -> lock.tryLock() != null)) {
                    throw new IOException("another daemon holds " + folder.path());
                }
                new Daemon(launcher, folder, own, commandLine).serve(options);
                return 0;
            }
        } catch (IOException | InterruptedException e) {
            own.tell("Error: " + e);
            return 1;
        }
    }

    private void serve(JavaOptions options) throws IOException, InterruptedException {
        // With both ends open, the pipe does not end between clients.
        FileChannel announcements = FileChannel.open(folder.calls(), StandardOpenOption.READ, StandardOpenOption.WRITE);
        Thread listener = new Thread(() -> listen(announcements), "pintle-calls");
        listener.setDaemon(true);
        listener.start();
        Runtime.getRuntime().addShutdownHook(new Thread(this::end));
        folder.publish(launcher, options);
        try {
            while (isCurrent() && !lifetime.isOver()) {
                Thread.sleep(TICK.toMillis());
                if (lifetime.takeTurnToShrink()) {
                    tidy();
                }
            }
            isRetiring = true;
            if (hasItsFolder()) {
                folder.withdraw();
            }
            while (lifetime.isBusy() && hasItsFolder()) {
                Thread.sleep(TICK.toMillis() / 10);
            }
        } finally {
            end();
        }
    }

    private boolean isCurrent() {
        return !isRetiring
                && hasItsFolder()
                && folder.isPrivate()
                && launcher.stamp().equals(stamp);
    }

    /** A folder that was deleted and made again is another daemon's. */
    private boolean hasItsFolder() {
        try {
            return lockIdentity.equals(Files.getAttribute(folder.lockFile(), "fileKey"));
        } catch (IOException e) {
            return false;
        }
    }

    /** Each line is a client's process id, alone for a new call, or with a suffix to ask for a sign of life. */
    private void listen(FileChannel announcements) {
        try (BufferedReader lines =
                new BufferedReader(new InputStreamReader(CallPipes.streamOf(announcements), UTF_8))) {
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                hear(line);
            }
        } catch (IOException e) {
            // The pipe is closed, so clients run cold.
        } finally {
            isRetiring = true;
        }
    }

    private void hear(String line) {
        try {
            if (line.matches("\\d{1,10}\\.ping")) {
                Files.deleteIfExists(folder.path().resolve(line));
            } else if (line.matches("\\d{1,10}")) {
                accept(Long.parseLong(line));
            }
        } catch (IOException e) {
            // A client that gets no greeting runs cold.
        }
    }

    private void accept(long client) throws IOException {
        CallPipes pipes = new CallPipes(folder, client);
        lifetime.began();
        if (isCurrent()) {
            Call call = new Call(pipes, client, shared, this::ended);
            calls.add(call);
            try {
                call.start();
                return;
            } catch (OutOfMemoryError noMoreThreads) {
                calls.remove(call);
                isRetiring = true;
            }
        }
        try (pipes) {
            pipes.say("cold");
        } finally {
            lifetime.ended(Call.Outcome.DECLINED);
        }
    }

    private synchronized void ended(Call call, Call.Outcome outcome) {
        calls.remove(call);
        lifetime.ended(outcome);
        try {
            if (!isRetiring) {
                folder.write(lifetime.counts());
            }
        } catch (IOException e) {
            // Only `daemon status` reads them.
        }
    }

    /** Gives memory back to the system, and deletes what killed clients and killed daemons have left. */
    private void tidy() {
        System.gc();
        try {
            folder.deleteAbandonedCalls();
            Instant longAgo = clock.instant().minus(AGE_OF_LEFTOVERS);
            for (DaemonFolder other : launcher.folders()) {
                if (!other.equals(folder)
                        && Files.getLastModifiedTime(other.path()).toInstant().isBefore(longAgo)
                        && !other.isTaken()) {
                    other.delete();
                }
            }
        } catch (IOException e) {
            // It is tried again after the next call.
        }
    }

    private void end() {
        isRetiring = true;
        calls.forEach(Call::cancel);
        try {
            DaemonStarter.holdsWithin(GRACE, () -> !lifetime.isBusy());
            if (hasItsFolder()) {
                folder.delete();
            }
        } catch (IOException e) {
            // The next daemon takes the folder over.
        }
    }
}
