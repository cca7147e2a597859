package dev.pintle.repository.internal.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pintle.chart.internal.files.AtomicFiles;
import dev.pintle.chart.internal.report.Failure;
import dev.pintle.support.internal.concurrent.Deadline;
import dev.pintle.support.internal.concurrent.Interruption;
import dev.pintle.support.internal.process.Environment;
import dev.pintle.support.internal.report.FailureKind;
import dev.pintle.support.internal.report.OperationFailure;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.lang.ProcessBuilder.Redirect;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLockInterruptionException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/**
 * Keeps other threads, other Pintles and Helm from changing a configuration file at the same time.
 *
 * <p>Helm calls flock(2). Linux alone keeps that apart from the lock that Java can take, so there the {@code flock}
 * program holds one too, where it is installed.
 */
public record ConfigFileLock(Path lockFile, Environment environment) {
    /** Helm holds its lock while it downloads an index, for up to two minutes. */
    private static final Duration PATIENCE = Duration.ofMinutes(3);

    /**
     * The real paths of the lock files that threads of this process have taken. A file lock belongs to the whole process,
     * and closing any channel to the file would drop it.
     */
    private static final Set<Path> TAKEN = new HashSet<>();

    /** The lock that Helm uses for this configuration file. */
    public static ConfigFileLock guarding(Path file, Environment environment) {
        return new ConfigFileLock(
                file.resolveSibling(String.valueOf(file.getFileName()).replaceFirst("(?<=.)\\.[^.]*$", "") + ".lock"),
                environment);
    }

    public <T> T holding(Supplier<T> work) {
        AtomicFiles.makeFolder(AtomicFiles.folderOf(lockFile));
        try {
            Path taken = take();
            try (FileChannel channel =
                    FileChannel.open(lockFile, StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
                // Until the channel is closed.
                channel.lock();
                return againstHelm(work);
            } finally {
                synchronized (TAKEN) {
                    TAKEN.remove(taken);
                    TAKEN.notifyAll();
                }
            }
        } catch (InterruptedException | FileLockInterruptionException e) {
            throw Interruption.raise();
        } catch (IOException e) {
            throw Failure.writing(lockFile, e);
        }
    }

    /** Waits only for the threads that use the same file, under any name. */
    private Path take() throws IOException, InterruptedException {
        synchronized (TAKEN) {
            if (!Files.exists(lockFile)) {
                FileChannel.open(lockFile, StandardOpenOption.CREATE, StandardOpenOption.WRITE)
                        .close();
            }
            Path real = lockFile.toRealPath();
            while (!TAKEN.add(real)) {
                TAKEN.wait();
            }
            return real;
        }
    }

    /** Works while {@code flock} holds the lock. Its child echoes a line once it has it, and ends even if this process is killed. */
    private <T> T againstHelm(Supplier<T> work) throws IOException, InterruptedException {
        Optional<Path> flock = environment
                .executable("flock")
                .filter(program -> System.getProperty("os.name", "").equals("Linux"));
        if (flock.isEmpty()) {
            return work.get();
        }
        Process holder = environment
                .process(flock.get(), List.of(lockFile.toAbsolutePath().toString(), "cat"))
                .redirectError(Redirect.DISCARD)
                .start();
        try (PrintStream input = new PrintStream(holder.getOutputStream(), true, UTF_8);
                InputStream echo = holder.getInputStream()) {
            input.println();
            for (Deadline deadline = Deadline.after(PATIENCE);
                    echo.available() == 0 && !holder.waitFor(2, TimeUnit.MILLISECONDS); ) {
                if (deadline.hasPassed()) {
                    throw new OperationFailure(
                            FailureKind.TIMEOUT,
                            "another program has held the lock " + lockFile + " for " + PATIENCE.toMinutes()
                                    + " minutes");
                }
            }
            return work.get();
        } finally {
            holder.destroy();
        }
    }
}
