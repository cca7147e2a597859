package dev.pintle.plugin.internal.install;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pintle.chart.internal.files.AtomicFiles;
import dev.pintle.chart.internal.files.Folders;
import dev.pintle.chart.internal.report.Failure;
import dev.pintle.plugin.internal.manifest.InstalledPlugin;
import dev.pintle.repository.internal.fetch.Artifact;
import dev.pintle.support.internal.concurrent.Interruption;
import dev.pintle.support.internal.report.OperationFailure;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.util.Set;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.archivers.tar.TarConstants;

/** Packs and unpacks a plugin's {@code .tgz}. As in Helm it may hold only files and folders, so no link can lead outside. */
public final class PluginTarball {

    private static final long MAX_BYTES = 1L << 30;
    private static final int MAX_ENTRIES = 100_000;

    /** Long names are read into memory, and so can be a bomb by themselves. */
    private static final int MAX_HEADER_BYTES = 1 << 16;

    private PluginTarball() {}

    /**
     * Packs a plugin's folder below the plugin's name. The bytes depend on names, contents and executable bits alone. It
     * leaves out {@code .git}, which may hold credentials, and an earlier archive of this version.
     */
    public static Artifact pack(InstalledPlugin plugin) {
        String fileName = PluginArchiveStore.archiveName(plugin);
        Set<String> skipped = Set.of(".git", fileName, fileName + ".prov");
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (TarArchiveOutputStream tar =
                new TarArchiveOutputStream(new GZIPOutputStream(packed, 8192), UTF_8.name())) {
            tar.setLongFileMode(TarArchiveOutputStream.LONGFILE_POSIX);
            tar.setAddPaxHeadersForNonAsciiNames(true);
            Path root = plugin.folder().toRealPath();
            add(root, plugin.name(), root, skipped, tar);
        } catch (IOException e) {
            Interruption.check();
            throw Failure.reading(plugin.folder(), e);
        }
        return new Artifact(fileName, packed.toByteArray(), null);
    }

    private static void add(Path path, String name, Path root, Set<String> skipped, TarArchiveOutputStream tar)
            throws IOException {
        Interruption.check();
        if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
            put(name + "/", true, new byte[0], tar);
            for (Path child : Folders.children(path)) {
                if (!skipped.contains(String.valueOf(child.getFileName()))) {
                    add(child, name + "/" + child.getFileName(), root, skipped, tar);
                }
            }
        } else if (Files.isRegularFile(path) && path.toRealPath().startsWith(root)) {
            // Nobody can install an archive with a link in it, so the link's file takes its place.
            put(name, Files.isExecutable(path), Files.readAllBytes(path), tar);
        } else {
            throw new OperationFailure(
                    "cannot pack " + path + ": it must be a file, a folder, or a link to a file of the plugin");
        }
    }

    private static void put(String name, boolean isExecutable, byte[] content, TarArchiveOutputStream tar)
            throws IOException {
        TarArchiveEntry entry = new TarArchiveEntry(name);
        entry.setMode(isExecutable ? 0b111_101_101 : 0b110_100_100);
        entry.setSize(content.length);
        entry.setLastModifiedTime(FileTime.fromMillis(0));
        tar.putArchiveEntry(entry);
        tar.write(content);
        tar.closeArchiveEntry();
    }

    public static void unpack(InputStream archive, Path folder) {
        try (Meter meter = new Meter(new GZIPInputStream(archive, 8192));
                TarArchiveInputStream tar = new TarArchiveInputStream(meter, UTF_8.name())) {
            Files.createDirectory(folder);
            long total = 0;
            int count = 0;
            for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
                total += Math.min(Math.max(entry.getRealSize(), entry.getSize()), MAX_BYTES + 1);
                if (total > MAX_BYTES || ++count > MAX_ENTRIES) {
                    throw new IOException("it holds more than 1 GiB or " + MAX_ENTRIES + " files");
                }
                meter.allowed = entry.getSize() + MAX_HEADER_BYTES;
                write(entry, tar, placeOf(entry.getName(), folder));
                meter.allowed = MAX_HEADER_BYTES;
            }
        } catch (IOException | IllegalArgumentException e) {
            Interruption.check();
            throw new OperationFailure(
                    "failed to extract archive: " + (e instanceof EOFException ? "unexpected EOF" : e.getMessage()), e);
        }
    }

    private static Path placeOf(String name, Path folder) throws IOException {
        String path = name.replace('\\', '/');
        if (path.startsWith("/") || path.contains(":") || ("/" + path + "/").contains("/../")) {
            throw new IOException("the path " + name + " may lead outside the plugin's folder");
        }
        return folder.resolve(path).normalize();
    }

    private static void write(TarArchiveEntry entry, InputStream content, Path place) throws IOException {
        if (entry.isDirectory()) {
            Files.createDirectories(place);
        } else if (entry.getLinkFlag() == TarConstants.LF_NORMAL || entry.getLinkFlag() == TarConstants.LF_OLDNORM) {
            Files.createDirectories(AtomicFiles.folderOf(place));
            Files.copy(content, place, StandardCopyOption.REPLACE_EXISTING);
            if ((entry.getMode() & 0b001_001_001) != 0 && !place.toFile().setExecutable(true, false)) {
                throw new IOException("cannot make " + entry.getName() + " executable");
            }
        } else {
            throw new IOException(entry.getName() + " is a link or a device; only files and folders are allowed");
        }
    }

    private static final class Meter extends FilterInputStream {
        long allowed = MAX_HEADER_BYTES;

        Meter(InputStream in) {
            super(in);
        }

        @Override
        public int read(byte[] buffer, int offset, int length) throws IOException {
            Interruption.check();
            int count = super.read(buffer, offset, length);
            allowed -= Math.max(count, 0);
            if (allowed < 0) {
                throw new IOException("a header is too long");
            }
            return count;
        }
    }
}
