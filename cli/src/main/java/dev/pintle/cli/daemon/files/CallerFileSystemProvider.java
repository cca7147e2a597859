package dev.pintle.cli.daemon.files;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.nio.channels.FileChannel;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.AccessMode;
import java.nio.file.CopyOption;
import java.nio.file.DirectoryStream;
import java.nio.file.FileStore;
import java.nio.file.FileSystem;
import java.nio.file.FileSystemAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.FileSystems;
import java.nio.file.LinkOption;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.FileAttributeView;
import java.nio.file.spi.FileSystemProvider;
import java.util.Collections;
import java.util.Iterator;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/**
 * The JVM's own files, as the current {@link Caller} would find them. A relative path stays relative, so messages name files
 * exactly as a cold run does. The daemon's JVM is started with this as its default provider.
 */
public final class CallerFileSystemProvider extends FileSystemProvider {
    private static final Set<OpenOption> WRITING =
            Set.of(StandardOpenOption.WRITE, StandardOpenOption.APPEND, StandardOpenOption.DELETE_ON_CLOSE);

    private final FileSystemProvider system;
    private final CallerFileSystem files;

    /** The JVM calls this with its own provider. */
    public CallerFileSystemProvider(FileSystemProvider system) {
        this.system = system;
        this.files = new CallerFileSystem(this, system.getFileSystem(URI.create("file:///")));
    }

    /** From now on, this thread and those that it starts work for the caller. */
    public static void workFor(Caller caller) {
        ((CallerFileSystem) FileSystems.getDefault()).workFor(caller);
    }

    private interface Operation<T extends @Nullable Object> {
        T on(Path located) throws IOException;
    }

    private interface Change {
        void on(Path located) throws IOException;
    }

    private <T extends @Nullable Object> T read(Path path, Operation<T> operation) throws IOException {
        Path located = files.reach(path);
        try {
            return operation.on(located);
        } catch (FileSystemException e) {
            throw path.isAbsolute() ? e : files.withRelativeNames(e);
        }
    }

    private void change(Path path, Change change) throws IOException {
        read(path, located -> {
            files.beforeWriting();
            change.on(located);
            return located;
        });
    }

    private <T> T open(Path path, boolean writes, Operation<T> operation) throws IOException {
        return read(path, located -> {
            files.beforeOpening(located);
            if (writes) {
                files.beforeWriting();
            }
            return operation.on(located);
        });
    }

    @Override
    public String getScheme() {
        return system.getScheme();
    }

    @Override
    public FileSystem newFileSystem(URI uri, Map<String, ?> env) {
        throw new FileSystemAlreadyExistsException();
    }

    @Override
    public FileSystem getFileSystem(URI uri) {
        return files;
    }

    @Override
    public Path getPath(URI uri) {
        return files.wrap(system.getPath(uri));
    }

    @Override
    public InputStream newInputStream(Path path, OpenOption... options) throws IOException {
        return open(path, false, located -> system.newInputStream(located, options));
    }

    @Override
    public OutputStream newOutputStream(Path path, OpenOption... options) throws IOException {
        return open(path, true, located -> system.newOutputStream(located, options));
    }

    @Override
    public FileChannel newFileChannel(Path path, Set<? extends OpenOption> options, FileAttribute<?>... attributes)
            throws IOException {
        boolean writes = !Collections.disjoint(options, WRITING);
        return open(path, writes, located -> system.newFileChannel(located, options, attributes));
    }

    @Override
    public SeekableByteChannel newByteChannel(
            Path path, Set<? extends OpenOption> options, FileAttribute<?>... attributes) throws IOException {
        return newFileChannel(path, options, attributes);
    }

    @Override
    public DirectoryStream<Path> newDirectoryStream(Path folder, DirectoryStream.Filter<? super Path> filter)
            throws IOException {
        UnaryOperator<Path> asGiven = child -> folder.resolve(files.wrap(requireNonNull(child.getFileName())));
        DirectoryStream<Path> children = read(
                folder, located -> system.newDirectoryStream(located, child -> filter.accept(asGiven.apply(child))));
        return new DirectoryStream<>() {
            @Override
            public Iterator<Path> iterator() {
                return StreamSupport.stream(children.spliterator(), false)
                        .map(asGiven)
                        .iterator();
            }

            @Override
            public void close() throws IOException {
                children.close();
            }
        };
    }

    @Override
    public void createDirectory(Path folder, FileAttribute<?>... attributes) throws IOException {
        change(folder, located -> system.createDirectory(located, attributes));
    }

    @Override
    public void createSymbolicLink(Path link, Path target, FileAttribute<?>... attributes) throws IOException {
        change(link, located -> system.createSymbolicLink(located, CallerPath.unwrap(target), attributes));
    }

    @Override
    public void createLink(Path link, Path existing) throws IOException {
        change(link, located -> system.createLink(located, files.reach(existing)));
    }

    @Override
    public void delete(Path path) throws IOException {
        change(path, system::delete);
    }

    @Override
    public Path readSymbolicLink(Path link) throws IOException {
        return files.wrap(read(link, system::readSymbolicLink));
    }

    @Override
    public void copy(Path source, Path target, CopyOption... options) throws IOException {
        change(target, located -> system.copy(files.reach(source), located, options));
    }

    @Override
    public void move(Path source, Path target, CopyOption... options) throws IOException {
        change(target, located -> system.move(files.reach(source), located, options));
    }

    @Override
    public boolean isSameFile(Path path, Path other) throws IOException {
        return path.equals(other)
                || (other instanceof CallerPath
                        && read(path, located -> system.isSameFile(located, files.reach(other))));
    }

    @Override
    public boolean isHidden(Path path) throws IOException {
        return system.isHidden(CallerPath.unwrap(path));
    }

    @Override
    public FileStore getFileStore(Path path) throws IOException {
        return read(path, system::getFileStore);
    }

    @Override
    public void checkAccess(Path path, AccessMode... modes) throws IOException {
        read(path, located -> {
            system.checkAccess(located, modes);
            return located;
        });
    }

    @Override
    public <V extends FileAttributeView> V getFileAttributeView(Path path, Class<V> type, LinkOption... options) {
        return system.getFileAttributeView(files.locate(path), type, options);
    }

    @Override
    public <A extends BasicFileAttributes> A readAttributes(Path path, Class<A> type, LinkOption... options)
            throws IOException {
        return read(path, located -> system.readAttributes(located, type, options));
    }

    @Override
    public Map<String, Object> readAttributes(Path path, String attributes, LinkOption... options) throws IOException {
        return read(path, located -> system.readAttributes(located, attributes, options));
    }

    @Override
    public void setAttribute(Path path, String attribute, Object value, LinkOption... options) throws IOException {
        change(path, located -> system.setAttribute(located, attribute, value, options));
    }

    Path realPath(Path path, LinkOption... options) throws IOException {
        return files.wrap(read(path, located -> located.toRealPath(options)));
    }
}
