package dev.pintle.release.internal.kubeconfig;

import dev.pintle.chart.internal.files.AtomicFiles;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Arrays;

/** Gives a kubeconfig new content. It keeps its mode and its owner, and no failure leaves the user without a whole copy. */
final class KubeconfigWriter {
    private KubeconfigWriter() {}

    /**
     * @param file no symbolic link
     * @param space one in the file's encoding
     */
    static void replace(Path file, byte[] content, byte[] space) throws IOException {
        // A folder that takes no draft, as in a container, may still hold a file that can be written.
        boolean isBeside = Files.isWritable(AtomicFiles.folderOf(file));
        Path draft = isBeside ? AtomicFiles.draftFor(file) : Files.createTempFile("pintle-kubeconfig-", "");
        boolean keepsDraft = false;
        try {
            if (isBeside) {
                Files.copy(file, draft, StandardCopyOption.COPY_ATTRIBUTES);
            }
            AtomicFiles.writeSynced(draft, content);
            if (isBeside && isRenamed(draft, file)) {
                return;
            }
            try (RandomAccessFile open = new RandomAccessFile(file.toFile(), "rw")) {
                keepsDraft = true;
                overwrite(open, content, space);
                keepsDraft = false;
            }
        } catch (IOException e) {
            throw keepsDraft ? new IOException(e.getMessage() + ". The whole new kubeconfig is in " + draft, e) : e;
        } finally {
            if (!keepsDraft) {
                Files.deleteIfExists(draft);
            }
        }
    }

    /** A file that is mounted by itself cannot be renamed over, nor on Windows one that another program has open. */
    private static boolean isRenamed(Path draft, Path file) throws IOException {
        try {
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
            return true;
        } catch (FileSystemException refused) {
            return false;
        }
    }

    /**
     * The file is valid after each step: it grows by spaces, so that a full disk shows before any byte is lost, takes the content in one
     * write, and then loses the spaces. After a failure it gets its old bytes back.
     */
    static void overwrite(RandomAccessFile file, byte[] content, byte[] space) throws IOException {
        byte[] old = new byte[Math.toIntExact(file.length())];
        file.readFully(old);
        byte[] padded = Arrays.copyOf(content, Math.max(old.length, content.length));
        byte[] spaces = new byte[Math.abs(content.length - old.length)];
        for (int i = 0; i < spaces.length; i++) {
            spaces[i] = space[i % space.length];
        }
        try {
            if (content.length > old.length) {
                file.write(spaces);
                file.getFD().sync();
            } else {
                System.arraycopy(spaces, 0, padded, content.length, spaces.length);
            }
            write(file, padded, content.length);
        } catch (IOException e) {
            try {
                write(file, old, old.length);
            } catch (IOException again) {
                e.addSuppressed(again);
            }
            throw e;
        }
    }

    private static void write(RandomAccessFile file, byte[] bytes, int length) throws IOException {
        file.seek(0);
        file.write(bytes);
        file.setLength(length);
        file.getFD().sync();
    }
}
