package dev.pintle.cli.daemon.files;

import java.io.File;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileStore;
import java.nio.file.FileSystem;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.nio.file.WatchService;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.UserPrincipalLookupService;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the file that a path names for the current {@link Caller}. On a thread that has none, it changes nothing. */
final class CallerFileSystem extends FileSystem {
    /** Linux follows no more. */
    private static final int MOST_LINKS = 40;

    private final CallerFileSystemProvider provider;
    private final FileSystem system;

    @SuppressWarnings("ThreadLocalUsage") // A JVM has one default file system.
    private final ThreadLocal<@Nullable Caller> callers = new InheritableThreadLocal<>();

    CallerFileSystem(CallerFileSystemProvider provider, FileSystem system) {
        this.provider = provider;
        this.system = system;
    }

    void workFor(Caller caller) {
        callers.set(caller);
    }

    Path wrap(Path systemPath) {
        return new CallerPath(this, systemPath);
    }

    /** The absolute path in the JVM's own file system. */
    Path locate(Path path) {
        Caller caller = callers.get();
        Path given = CallerPath.unwrap(path);
        return caller == null || given.isAbsolute()
                ? given.toAbsolutePath()
                : system.getPath(caller.workingFolder()).resolve(given);
    }

    /** The same, for a file that is about to be used. */
    Path reach(Path path) throws IOException {
        Path located = locate(path);
        refuseIfPerProcess(located);
        return located;
    }

    /** Such as {@code /dev/stdin}, or the {@code /dev/fd/63} of a shell's {@code <(...)}. */
    private void refuseIfPerProcess(Path located) throws IOException {
        Caller caller = callers.get();
        String name = located.normalize().toString();
        boolean isDevice = name.startsWith("/dev/") && !name.equals("/dev/null") && !name.startsWith("/dev/shm");
        if (caller != null && (isDevice || name.startsWith("/proc/"))) {
            throw caller.cannotUse(name);
        }
    }

    /** A pipe can be read only once, so a call that had read one could not be left to a cold run. */
    void beforeOpening(Path located) throws IOException {
        Caller caller = callers.get();
        Path file = located;
        for (int links = 0; caller != null && links < MOST_LINKS; links++) {
            BasicFileAttributes attributes;
            try {
                attributes = Files.readAttributes(file, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
            } catch (IOException opensNeither) {
                refuseIfInPerProcessFolder(file);
                return;
            }
            if (attributes.isOther() && !file.toString().equals("/dev/null")) {
                throw caller.cannotUse(file.toString());
            } else if (!attributes.isSymbolicLink()) {
                return;
            }
            refuseIfInPerProcessFolder(file);
            file = file.resolveSibling(Files.readSymbolicLink(file));
            refuseIfPerProcess(file);
        }
    }

    /** Behind a link to a folder such as {@code /dev/fd}, a descriptor shows as a link, or as missing. */
    private void refuseIfInPerProcessFolder(Path file) throws IOException {
        Path folder = file.getParent();
        if (folder != null && Files.isDirectory(folder)) {
            refuseIfPerProcess(folder.toRealPath());
        }
    }

    void beforeWriting() throws IOException {
        Caller caller = callers.get();
        if (caller != null) {
            caller.beforeWriting();
        }
    }

    /** A subprocess is given its working folder as a {@link File}, and does not start in one that cannot exist. */
    File toFile(Path path) {
        Caller caller = callers.get();
        String name = locate(path).toString();
        boolean isRefused = caller != null && name.equals(caller.workingFolder()) && !caller.mayRunPrograms();
        return new File(isRefused ? "/dev/null/refused" : name);
    }

    /** The failure as it would read in the caller's own process. */
    FileSystemException withRelativeNames(FileSystemException failure) {
        String file = relative(failure.getFile());
        String other = relative(failure.getOtherFile());
        if (failure instanceof NoSuchFileException) {
            return new NoSuchFileException(file, other, failure.getReason());
        } else if (failure instanceof AccessDeniedException) {
            return new AccessDeniedException(file, other, failure.getReason());
        } else if (failure instanceof FileAlreadyExistsException) {
            return new FileAlreadyExistsException(file, other, failure.getReason());
        } else if (failure instanceof NotDirectoryException) {
            return new NotDirectoryException(file);
        } else if (failure instanceof DirectoryNotEmptyException) {
            return new DirectoryNotEmptyException(file);
        }
        return failure.getClass() == FileSystemException.class
                ? new FileSystemException(file, other, failure.getReason())
                : failure;
    }

    private @Nullable String relative(@Nullable String name) {
        String folder = locate(getPath("")).toString();
        String prefix = folder.endsWith("/") ? folder : folder + "/";
        if (folder.equals(name)) {
            return "";
        }
        return name != null && name.startsWith(prefix) ? name.substring(prefix.length()) : name;
    }

    @Override
    public CallerFileSystemProvider provider() {
        return provider;
    }

    @Override
    public void close() throws IOException {
        system.close();
    }

    @Override
    public boolean isOpen() {
        return true;
    }

    @Override
    public boolean isReadOnly() {
        return false;
    }

    @Override
    public String getSeparator() {
        return system.getSeparator();
    }

    @Override
    public Iterable<Path> getRootDirectories() {
        return List.of(getPath("/"));
    }

    @Override
    public Iterable<FileStore> getFileStores() {
        return system.getFileStores();
    }

    @Override
    public Set<String> supportedFileAttributeViews() {
        return system.supportedFileAttributeViews();
    }

    @Override
    public Path getPath(String first, String... more) {
        return wrap(system.getPath(first, more));
    }

    @Override
    public PathMatcher getPathMatcher(String syntaxAndPattern) {
        PathMatcher matcher = system.getPathMatcher(syntaxAndPattern);
        return path -> matcher.matches(CallerPath.unwrap(path));
    }

    @Override
    public UserPrincipalLookupService getUserPrincipalLookupService() {
        return system.getUserPrincipalLookupService();
    }

    @Override
    public WatchService newWatchService() throws IOException {
        return system.newWatchService();
    }
}
