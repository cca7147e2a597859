package dev.pintle.plugin.internal.wasm;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A folder whose files no other user but root can have written, or can replace.
 *
 * @param path has no links in it
 * @param user the id of the one who runs this process
 */
record PrivateFolder(Path path, int user) {
    private static final int ROOT = 0;
    private static final int OTHERS_MAY_USE = 0b000_111_111;
    private static final int OTHERS_MAY_WRITE = 0b000_010_010;

    /** As on /tmp, only its owner may rename an entry. */
    private static final int STICKY = 1 << 9;

    /**
     * Makes the folder if it is missing.
     *
     * @throws IOException if it is not private, or another user could swap a folder on the way to it
     */
    static PrivateFolder at(Path folder) throws IOException {
        if (!folder.getFileSystem().supportedFileAttributeViews().contains("unix")) {
            throw new IOException("the file system of " + folder + " has no Unix owners and modes");
        }
        if (!Files.isDirectory(folder)) {
            Files.createDirectories(
                    folder, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
        }
        PrivateFolder checked = new PrivateFolder(folder.toRealPath(), currentUser());
        checked.requireGuarded(checked.path.getParent());
        checked.requirePrivate(checked.path);
        return checked;
    }

    /** Java knows its user only by name, and in a container that user may have none. */
    private static int currentUser() throws IOException {
        Path probe = Files.createTempFile("pintle-user", "");
        try {
            return Status.of(probe).owner();
        } finally {
            Files.delete(probe);
        }
    }

    /** From the top down, so that nothing can be swapped after it was looked at. */
    private void requireGuarded(@Nullable Path above) throws IOException {
        if (above == null) {
            return;
        }
        requireGuarded(above.getParent());
        Status status = Status.of(above);
        if ((status.owner() != user && status.owner() != ROOT)
                || ((status.mode() & OTHERS_MAY_WRITE) != 0 && (status.mode() & STICKY) == 0)) {
            throw new IOException("other users can write to " + above);
        }
    }

    private void requirePrivate(Path entry) throws IOException {
        Status status = Status.of(entry);
        if (status.isLink() || status.owner() != user || (status.mode() & OTHERS_MAY_USE) != 0) {
            throw new IOException(entry + " is not private to this user");
        }
    }

    /**
     * Maps a file into memory. Files here must be replaced, and never changed.
     *
     * @throws IOException also for a file that is not private, and so may be from before the folder was
     */
    ByteBuffer map(String name, long mostBytes) throws IOException {
        Path file = path.resolve(name);
        requirePrivate(file);
        if (!Files.isRegularFile(file) || Files.size(file) > mostBytes) {
            throw new IOException(file + " is not a file of at most " + mostBytes + " bytes");
        }
        try (FileChannel channel = FileChannel.open(file)) {
            return channel.map(FileChannel.MapMode.READ_ONLY, 0, channel.size());
        }
    }

    private record Status(int owner, int mode, boolean isLink) {
        static Status of(Path path) throws IOException {
            Map<String, Object> found = Files.readAttributes(path, "unix:uid,mode,isSymbolicLink", NOFOLLOW_LINKS);
            return new Status(
                    (Integer) requireNonNull(found.get("uid")), (Integer) requireNonNull(found.get("mode")), (Boolean)
                            requireNonNull(found.get("isSymbolicLink")));
        }
    }
}
