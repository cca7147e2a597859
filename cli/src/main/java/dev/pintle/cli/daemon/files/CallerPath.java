package dev.pintle.cli.daemon.files;

import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.FileSystem;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.WatchEvent;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import org.jspecify.annotations.Nullable;

/** One of the JVM's own paths, whose file is looked for in the {@link CallerFileSystem}. */
final class CallerPath implements Path {
    private final CallerFileSystem files;
    private final Path path;

    CallerPath(CallerFileSystem files, Path path) {
        this.files = files;
        this.path = path;
    }

    static Path unwrap(Path any) {
        return any instanceof CallerPath wrapped ? wrapped.path : any;
    }

    private @Nullable Path wrapOrNull(@Nullable Path part) {
        return part == null ? null : files.wrap(part);
    }

    @Override
    public FileSystem getFileSystem() {
        return files;
    }

    @Override
    public boolean isAbsolute() {
        return path.isAbsolute();
    }

    @Override
    public @Nullable Path getRoot() {
        return wrapOrNull(path.getRoot());
    }

    @Override
    public @Nullable Path getFileName() {
        return wrapOrNull(path.getFileName());
    }

    @Override
    public @Nullable Path getParent() {
        return wrapOrNull(path.getParent());
    }

    @Override
    public int getNameCount() {
        return path.getNameCount();
    }

    @Override
    public Path getName(int index) {
        return files.wrap(path.getName(index));
    }

    @Override
    public Path subpath(int beginIndex, int endIndex) {
        return files.wrap(path.subpath(beginIndex, endIndex));
    }

    @Override
    public boolean startsWith(Path other) {
        return path.startsWith(unwrap(other));
    }

    @Override
    public boolean endsWith(Path other) {
        return path.endsWith(unwrap(other));
    }

    @Override
    public Path normalize() {
        return files.wrap(path.normalize());
    }

    @Override
    public Path resolve(Path other) {
        return files.wrap(path.resolve(unwrap(other)));
    }

    @Override
    public Path relativize(Path other) {
        return files.wrap(path.relativize(unwrap(other)));
    }

    @Override
    public URI toUri() {
        return files.locate(this).toUri();
    }

    @Override
    public Path toAbsolutePath() {
        return files.wrap(files.locate(this));
    }

    @Override
    public Path toRealPath(LinkOption... options) throws IOException {
        return files.provider().realPath(this, options);
    }

    @Override
    public File toFile() {
        return files.toFile(this);
    }

    @Override
    public WatchKey register(WatchService watcher, WatchEvent.Kind<?>[] events, WatchEvent.Modifier... modifiers)
            throws IOException {
        return files.locate(this).register(watcher, events, modifiers);
    }

    @Override
    public int compareTo(Path other) {
        return path.compareTo(unwrap(other));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof CallerPath wrapped && path.equals(wrapped.path);
    }

    @Override
    public int hashCode() {
        return path.hashCode();
    }

    @Override
    public String toString() {
        return path.toString();
    }
}
