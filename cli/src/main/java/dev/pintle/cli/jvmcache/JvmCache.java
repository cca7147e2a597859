package dev.pintle.cli.jvmcache;

import java.io.File;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * The loaded classes that {@code lib/start.sh} hands to the JVM, for this JDK and this build. Each such pair has an entry
 * in the folder, which holds the classes, a seal, and links by which the launcher knows it.
 *
 * @param java what the launcher ran, which may be a script that picks a JDK
 */
public record JvmCache(Path folder, String build, Path java, Path jar) {
    static final String SEAL = "seal";
    static final String JAVA_LINK = "java";
    static final String JAR_LINK = "jar";
    static final String PREFIX = "jvm-";

    private static final Duration PAUSE_AFTER_FAILURE = Duration.ofDays(1);

    /** The cache that the launcher has named, or empty without a launcher. */
    static Optional<JvmCache> ofLauncher() throws IOException {
        String folder = System.getProperty("pintle.cache");
        return folder == null
                ? Optional.empty()
                : Optional.of(new JvmCache(
                        Path.of(folder).toAbsolutePath(),
                        System.getProperty("pintle.build"),
                        Path.of(System.getProperty("pintle.java")).toRealPath(),
                        Path.of(System.getProperty("java.class.path")).toRealPath()));
    }

    /** The folder for compiled Wasm plugins, or empty without a launcher. They are code too, so they stay out of Helm's cache. */
    public static Optional<Path> wasmFolder() {
        return Optional.ofNullable(System.getProperty("pintle.cache"))
                .map(folder -> Path.of(folder, "wasm").toAbsolutePath());
    }

    /** The system properties that tell another JVM of this cache. */
    List<String> properties() {
        return List.of("-Dpintle.cache=" + folder, "-Dpintle.build=" + build, "-Dpintle.java=" + java);
    }

    /** The folder for this JDK and build. Its name changes with all that would make the JVM refuse a cache. */
    Path entry() {
        File jdkClasses = new File(System.getProperty("java.home"), "lib/modules");
        int identity = List.of(
                        java.toString(),
                        jdkClasses.getPath(),
                        jdkClasses.length(),
                        System.getProperty("java.vm.version"),
                        jar.toString(),
                        // In seconds, since container images keep no more.
                        jar.toFile().lastModified() / 1000)
                .hashCode();
        return folder.resolve(PREFIX + build + "-" + Integer.toHexString(identity));
    }

    /** Whether the entry is complete: its seal has the sizes and the time that the classes had when they were written. */
    boolean isReady() {
        Path entry = entry();
        Path seal = entry.resolve(SEAL);
        try {
            for (ClassSet set : ClassSet.values()) {
                if (entry.resolve(set.file).toFile().lastModified()
                        > seal.toFile().lastModified()) {
                    return false;
                }
            }
            return Files.readString(seal).equals(sizesIn(entry))
                    && Files.isSameFile(entry.resolve(JAVA_LINK), java)
                    && Files.isSameFile(entry.resolve(JAR_LINK), jar);
        } catch (IOException e) {
            return false;
        }
    }

    private static String sizesIn(Path entry) {
        StringBuilder sizes = new StringBuilder();
        for (ClassSet set : ClassSet.values()) {
            sizes.append(entry.resolve(set.file).toFile().length()).append('\n');
        }
        return sizes.toString();
    }

    /** Completes a folder that has the classes, so that it can become the entry. */
    void seal(Path draft, Clock clock) throws IOException {
        // In the past, since some shells compare whole seconds.
        FileTime time = FileTime.from(clock.instant().minusSeconds(2));
        for (ClassSet set : ClassSet.values()) {
            Path classes = draft.resolve(set.file);
            Files.setPosixFilePermissions(classes, PosixFilePermissions.fromString("rw-------"));
            try (FileChannel written = FileChannel.open(classes, StandardOpenOption.WRITE)) {
                written.force(true);
            }
            Files.setLastModifiedTime(classes, time);
        }
        Files.setLastModifiedTime(Files.writeString(draft.resolve(SEAL), sizesIn(draft)), time);
        Files.createSymbolicLink(draft.resolve(JAVA_LINK), java);
        Files.createSymbolicLink(draft.resolve(JAR_LINK), jar);
    }

    /** The file that says why the entry could not be made. */
    Path failure() {
        return Path.of(entry() + ".failed");
    }

    boolean hasFailedLately(Clock clock) {
        return Math.abs(clock.millis() - failure().toFile().lastModified()) < PAUSE_AFTER_FAILURE.toMillis();
    }

    /** Opens the file that a {@link JvmCacheMaker} locks. The system frees the lock when that process ends, however it ends. */
    FileChannel openLock() throws IOException {
        Files.createDirectories(
                folder, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
        return FileChannel.open(folder.resolve("jvm.lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
    }
}
