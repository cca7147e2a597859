package dev.pintle.cli.daemon;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.pintle.cli.core.CommandException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** The private folder through which clients reach one daemon. It is also that daemon's working folder. */
record DaemonFolder(Path path) {
    static final Set<PosixFilePermission> PRIVATE = PosixFilePermissions.fromString("rwx------");

    /** What a running daemon says of itself. */
    record Counts(long served, long declined) {}

    /** The pipe on which clients announce themselves. */
    Path calls() {
        return path.resolve("calls");
    }

    /** What the daemon's JVM prints, which is nothing unless it fails. */
    Path log() {
        return path.resolve("log");
    }

    /** Has the process id and the Java options. It exists while the daemon takes calls. */
    private Path process() {
        return path.resolve("process");
    }

    /** A running daemon holds a lock on this file, which all containers and machines that share the folder see. */
    Path lockFile() {
        return path.resolve("lock");
    }

    /** Makes the folder and the one around it, for this user alone. */
    void create() throws IOException {
        Files.createDirectories(path, PosixFilePermissions.asFileAttribute(PRIVATE));
        if (!isPrivate()) {
            throw new CommandException(path.getParent() + " and the folders in it must be yours, with the mode 700");
        }
    }

    boolean isPrivate() {
        return isPrivate(path) && isPrivate(requireNonNull(path.getParent()));
    }

    /** With this mode only the owner can write, and root, whose launcher checks the owner. */
    private static boolean isPrivate(Path folder) {
        try {
            return Files.getPosixFilePermissions(folder).equals(PRIVATE) && Files.isWritable(folder);
        } catch (IOException e) {
            return false;
        }
    }

    FileChannel openLock() throws IOException {
        return FileChannel.open(lockFile(), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
    }

    /** The user may have named a cache folder that holds other things too, which must not be deleted as leftovers. */
    boolean wasMadeByPintle() {
        return Files.isRegularFile(path.resolve("start.lock"));
    }

    /** Those who start a daemon take turns by this lock. */
    FileChannel openStartLock() throws IOException {
        return FileChannel.open(path.resolve("start.lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
    }

    /** Whether a daemon is running here, or starting. Not for that daemon, which would lose its lock. */
    boolean isTaken() throws IOException {
        try (FileChannel lock = FileChannel.open(lockFile(), StandardOpenOption.READ)) {
            return lock.tryLock(0, Long.MAX_VALUE, true) == null;
        } catch (NoSuchFileException e) {
            return false;
        }
    }

    /** Tells clients of the daemon, which is this process. */
    void publish(Launcher launcher, JavaOptions options) throws IOException {
        noteLaunch(ProcessHandle.current().pid());
        link("java", launcher.java());
        link("jar", launcher.jar());
        Files.writeString(path.resolve("counts"), "0 0");
        Path draft =
                Files.writeString(path.resolve("draft"), ProcessHandle.current().pid() + "\n" + options.line() + "\n");
        Files.move(draft, process(), StandardCopyOption.ATOMIC_MOVE);
    }

    private void link(String name, Path target) throws IOException {
        Files.deleteIfExists(path.resolve(name));
        Files.createSymbolicLink(path.resolve(name), target);
    }

    /** In place and in one write, since a file that is replaced is also sent to the disk. Counts only grow. */
    void write(Counts counts) throws IOException {
        Files.writeString(
                path.resolve("counts"),
                counts.served() + " " + counts.declined(),
                StandardOpenOption.CREATE,
                StandardOpenOption.WRITE);
    }

    Counts counts() throws IOException {
        String[] numbers = Files.readString(path.resolve("counts")).split(" ", -1);
        return new Counts(Long.parseLong(numbers[0]), Long.parseLong(numbers[1]));
    }

    /** From now on no client finds the daemon. */
    void withdraw() throws IOException {
        Files.deleteIfExists(process());
    }

    /** Notes the process that has just been started here, so that it can be stopped even before it is ready. */
    void noteLaunch(long pid) throws IOException {
        Files.writeString(path.resolve("launched"), pid + "\n" + ProcessView.surroundings());
    }

    /** The daemon, ready or not. One in another container does not count, since its process id means nothing here. */
    Optional<ProcessHandle> launched() throws IOException {
        try {
            String[] noted = Files.readString(path.resolve("launched")).split("\n", 2);
            return noted.length == 2 && noted[1].equals(ProcessView.surroundings())
                    ? ProcessHandle.of(Long.parseLong(noted[0])).filter(DaemonFolder::isDaemon)
                    : Optional.empty();
        } catch (NoSuchFileException e) {
            return Optional.empty();
        }
    }

    boolean isFree() throws IOException {
        return !isTaken() && launched().isEmpty();
    }

    /** The daemon, if it takes calls. */
    Optional<ProcessHandle> daemon() throws IOException {
        return Files.exists(process()) && isTaken() ? launched() : Optional.empty();
    }

    static boolean isDaemon(ProcessHandle process) {
        return process.info().commandLine().orElse("").contains(" " + DaemonStarter.TASK_OPTION + " ");
    }

    /** Deletes the files that a client has left, if it was killed before it announced itself. */
    void deleteAbandonedCalls() throws IOException {
        deleteFiles(name -> name.matches("\\d{1,10}\\..*")
                && ProcessHandle.of(Long.parseLong(name.substring(0, name.indexOf('.'))))
                        .isEmpty());
    }

    void delete() throws IOException {
        withdraw();
        deleteFiles(name -> true);
        Files.deleteIfExists(path);
    }

    private void deleteFiles(Predicate<String> isChosen) throws IOException {
        for (String name : requireNonNullElse(path.toFile().list(), new String[0])) {
            if (isChosen.test(name)) {
                Files.deleteIfExists(path.resolve(name));
            }
        }
    }
}
