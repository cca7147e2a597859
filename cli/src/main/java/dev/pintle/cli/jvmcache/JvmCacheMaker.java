package dev.pintle.cli.jvmcache;

import dev.pintle.cli.core.Invocation;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Makes the {@link JvmCache}: one JVM notes what the {@link Training} loads, and a second one stores that. */
public record JvmCacheMaker(JvmCache cache, Clock clock) {
    public static final String ON_REQUEST = "make-cache";
    public static final String IN_BACKGROUND = "make-cache-in-background";

    private static final int FIRST_JDK_WITH_AOT = 25;

    /** A script that gives each command a new home would otherwise fill the machine with makers. */
    private static final int MOST_IN_BACKGROUND = 2;

    /** Called when a command has done its work, so that it does not share the processor with the maker. */
    public static void startIfNeeded(Clock clock) {
        try {
            JvmCache cache = JvmCache.ofLauncher().orElse(null);
            if (cache != null && !cache.isReady() && !cache.hasFailedLately(clock) && isUnlocked(cache)) {
                List<String> options = new ArrayList<>(cache.properties());
                options.add("-XX:+UseSerialGC");
                new BackgroundJvm(cache.jar(), cache.folder()).detach(IN_BACKGROUND, options);
            }
        } catch (IOException | RuntimeException ignored) {
            // Commands work without a cache, and nobody asked for one.
        }
    }

    private static boolean isUnlocked(JvmCache cache) throws IOException {
        try (FileChannel lock = cache.openLock()) {
            return lock.tryLock() != null;
        }
    }

    /** Returns the exit code. On request, it minds neither an earlier failure nor an entry that looks sound. */
    public static int run(Invocation invocation, boolean onRequest) {
        if (!onRequest && earlierInBackground() >= MOST_IN_BACKGROUND) {
            return 0;
        }
        try {
            JvmCache cache = JvmCache.ofLauncher().orElseThrow();
            try (FileChannel lock = cache.openLock()) {
                lock.lock();
                if (onRequest) {
                    Files.deleteIfExists(cache.entry().resolve(JvmCache.SEAL));
                }
                if (!cache.isReady() && (onRequest || !cache.hasFailedLately(invocation.clock()))) {
                    new JvmCacheMaker(cache, invocation.clock()).makeOrNoteFailure();
                }
            }
            return 0;
        } catch (IOException e) {
            invocation.tell(
                    "Error: cannot make the JVM's cache: " + (e.getClass() == IOException.class ? e.getMessage() : e));
            return 1;
        }
    }

    private static long earlierInBackground() {
        ProcessHandle self = ProcessHandle.current();
        Comparator<ProcessHandle> byStart = Comparator.<ProcessHandle, Instant>comparing(
                        process -> process.info().startInstant().orElse(Instant.MAX))
                .thenComparing(ProcessHandle::pid);
        return ProcessHandle.allProcesses()
                .filter(process -> process.info().command().orElse("").endsWith("/java"))
                .filter(process -> process.info().commandLine().orElse("").contains(IN_BACKGROUND))
                .filter(process -> byStart.compare(process, self) < 0)
                .count();
    }

    private void makeOrNoteFailure() throws IOException {
        JvmCacheFolder folder = new JvmCacheFolder(cache);
        try {
            folder.prune();
            make(folder.newDraft());
            Files.deleteIfExists(cache.failure());
        } catch (IOException | RuntimeException | LinkageError e) {
            Files.writeString(cache.failure(), e + "\n");
            throw e instanceof IOException known ? known : new IOException(e);
        } finally {
            folder.prune();
        }
    }

    private void make(Path work) throws IOException {
        Path draft = Files.createTempDirectory(work, "entry");
        Path classes = draft.resolve(JvmCache.CLASSES);
        BackgroundJvm jvm = new BackgroundJvm(cache.jar(), work);
        boolean hasAot = Runtime.version().feature() >= FIRST_JDK_WITH_AOT;
        try (TrainingServer server = TrainingServer.start(work)) {
            jvm.run(
                    Training.TASK,
                    hasAot
                            ? List.of("-XX:+UseSerialGC", "-XX:AOTMode=record", "-XX:AOTConfiguration=loaded")
                            : List.of("-XX:+UseSerialGC", "-XX:DumpLoadedClassList=loaded"),
                    server.address());
        }
        // Until JDK 25, only G1 stores objects along with the classes.
        jvm.run(
                Training.TASK,
                hasAot
                        ? List.of(
                                "-XX:+UseSerialGC",
                                "-XX:AOTMode=create",
                                "-XX:AOTConfiguration=loaded",
                                "-XX:AOTCache=" + classes)
                        : List.of(
                                "-XX:+UseG1GC",
                                "-Xshare:dump",
                                "-XX:SharedClassListFile=loaded",
                                "-XX:SharedArchiveFile=" + classes));
        jvm.run("", List.of("-XX:+UseSerialGC", "-Xshare:on", "-XX:SharedArchiveFile=" + classes), "version");
        cache.seal(draft, clock);
        Files.move(draft, cache.entry(), StandardCopyOption.ATOMIC_MOVE);
    }
}
