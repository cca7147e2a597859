package dev.pintle.cli.jvmcache;

import dev.pintle.cli.core.Invocation;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Makes the {@link JvmCache}: one JVM notes what the {@link Training} loads, and a second one stores that. */
public record JvmCacheMaker(JvmCache cache, Clock clock) {
    public static final String ON_REQUEST = "make-cache";
    public static final String IN_BACKGROUND = "make-cache-in-background";

    private static final int FIRST_JDK_WITH_AOT = 25;

    /** A script that gives each command a new home would otherwise fill the machine with makers. */
    private static final int MOST_IN_BACKGROUND = 2;

    /** Starts to make a missing cache in the background. Call it after the command, so that they do not share the processor. */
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

    /** Makes the cache, and returns the exit code. On request, it minds neither an earlier failure nor an entry that looks sound. */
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
        try (TrainingServer server = TrainingServer.start(work)) {
            for (ClassSet set : ClassSet.values()) {
                store(set, draft.resolve(set.file), new BackgroundJvm(cache.jar(), work), server);
            }
        }
        cache.seal(draft, clock);
        Files.move(draft, cache.entry(), StandardCopyOption.ATOMIC_MOVE);
    }

    private static void store(ClassSet set, Path classes, BackgroundJvm jvm, TrainingServer server) throws IOException {
        boolean hasAot = Runtime.version().feature() >= FIRST_JDK_WITH_AOT;
        jvm.run(
                Training.TASK,
                hasAot
                        ? List.of("-XX:+UseSerialGC", "-XX:AOTMode=record", "-XX:AOTConfiguration=loaded")
                        : List.of("-XX:+UseSerialGC", "-XX:DumpLoadedClassList=loaded"),
                server.address(),
                set.commands);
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
    }

    /** Keeps the folder of the {@link JvmCache} small. Only for the holder of its lock. */
    private record JvmCacheFolder(JvmCache cache) {
        private static final int MOST_KEPT = 4;
        private static final String DRAFT = "jvm.draft";

        // The user may have named a folder that holds other things too.
        private static final Pattern ENTRIES = Pattern.compile(JvmCache.PREFIX + "[\\w.]+-\\p{XDigit}{1,8}");
        private static final Pattern FAILURES = Pattern.compile(ENTRIES + "\\.failed");
        private static final Pattern DRAFTS = Pattern.compile(Pattern.quote(DRAFT) + "\\d+");

        /** Makes a new work folder, since a JVM that a killed maker started may still write into an earlier one. */
        Path newDraft() throws IOException {
            return Files.createTempDirectory(cache.folder(), DRAFT);
        }

        void prune() throws IOException {
            newestFirst(DRAFTS).forEach(JvmCacheFolder::delete);
            newestFirst(ENTRIES).stream().filter(this::isUseless).forEach(JvmCacheFolder::delete);
            for (Pattern kind : List.of(ENTRIES, FAILURES)) {
                newestFirst(kind).stream().skip(MOST_KEPT).forEach(JvmCacheFolder::delete);
            }
        }

        /** Whether it is damaged, has lost its JDK or its jar, or is for what was in their place before. */
        private boolean isUseless(Path entry) {
            if (entry.equals(cache.entry())) {
                return !cache.isReady();
            }
            try {
                Path java = entry.resolve(JvmCache.JAVA_LINK).toRealPath();
                Path jar = entry.resolve(JvmCache.JAR_LINK).toRealPath();
                return java.equals(cache.java()) && jar.equals(cache.jar());
            } catch (IOException e) {
                return true;
            }
        }

        private List<Path> newestFirst(Pattern names) throws IOException {
            try (Stream<Path> all = Files.list(cache.folder())) {
                return all.filter(path -> names.matcher(path.toFile().getName()).matches())
                        .sorted(Comparator.comparingLong(path -> -path.toFile().lastModified()))
                        .toList();
            }
        }

        /** Deletes a file or a folder. What cannot be deleted now is left for the next time. */
        private static void delete(Path path) {
            String[] names = Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)
                    ? path.toFile().list()
                    : null;
            if (names != null) {
                Stream.of(names).map(path::resolve).forEach(JvmCacheFolder::delete);
            }
            path.toFile().delete();
        }
    }
}
