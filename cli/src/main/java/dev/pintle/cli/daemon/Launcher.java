package dev.pintle.cli.daemon;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pintle.cli.core.CommandException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.CRC32;

/**
 * What {@code lib/start.sh} has told this JVM of itself. A daemon serves only launchers that agree in all of it.
 *
 * @param daemons the folder that has a {@link DaemonFolder} for each daemon
 * @param java what the launcher ran, which may be a script that picks a JDK
 */
record Launcher(Path daemons, String build, Path java, Path jar) {
    /** @throws CommandException without a launcher that has a folder for daemons */
    static Launcher ofThisJvm() throws IOException {
        String daemons = System.getProperty("pintle.daemons");
        if (daemons == null) {
            throw new CommandException("a daemon needs the launcher for POSIX shells, other than ksh93, and a cache"
                    + " folder of your own, in your home folder or in XDG_CACHE_HOME");
        }
        return new Launcher(
                Path.of(daemons).toAbsolutePath(),
                System.getProperty("pintle.build"),
                Path.of(System.getProperty("pintle.java")).toRealPath(),
                Path.of(System.getProperty("java.class.path")).toRealPath());
    }

    /** The system properties that tell another JVM the same. */
    List<String> properties() {
        return List.of("-Dpintle.daemons=" + daemons, "-Dpintle.build=" + build, "-Dpintle.java=" + java);
    }

    /** The folder of the daemon for this launcher, these options and this view of the system. */
    DaemonFolder folder(JavaOptions options) {
        String identity =
                String.join("\n", java.toString(), jar.toString(), options.line(), ProcessView.surroundings());
        CRC32 checksum = new CRC32();
        checksum.update(identity.getBytes(UTF_8));
        return new DaemonFolder(daemons.resolve(build + "-" + Long.toHexString(checksum.getValue())));
    }

    /** The folders of all daemons, running or not. */
    List<DaemonFolder> folders() throws IOException {
        if (!Files.isDirectory(daemons)) {
            return List.of();
        }
        try (Stream<Path> all = Files.list(daemons)) {
            return all.filter(path -> path.toFile().getName().matches("[\\w.]+-\\p{XDigit}{1,8}"))
                    .sorted()
                    .map(DaemonFolder::new)
                    .filter(DaemonFolder::wasMadeByPintle)
                    .toList();
        }
    }

    /** Text that changes when a file does that a JVM reads only once: its own code, the JDK's, or the system's time zone. */
    String stamp() {
        Path jdk = Path.of(System.getProperty("java.home"));
        return Stream.of(jar, jar.resolveSibling("lib"), java, jdk.resolve("lib/modules"), Path.of("/etc/localtime"))
                .map(Launcher::stamp)
                .collect(Collectors.joining("\n"));
    }

    private static String stamp(Path file) {
        try {
            BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
            return attributes.fileKey() + " " + attributes.size() + " "
                    + attributes.lastModifiedTime().toMillis();
        } catch (IOException e) {
            return "none";
        }
    }
}
