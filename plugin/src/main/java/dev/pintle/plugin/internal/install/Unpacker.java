package dev.pintle.plugin.internal.install;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pintle.chart.internal.files.AtomicFiles;
import dev.pintle.support.internal.concurrent.Interruption;
import dev.pintle.support.internal.report.OperationFailure;
import java.io.EOFException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.tar.TarConstants;

/** Unpacks a plugin's archive. As in Helm it may hold only files and folders, so no link can lead outside. */
public final class Unpacker {
    private static final long MAX_BYTES = 1L << 30;
    private static final int MAX_ENTRIES = 100_000;

    /** Long names are read into memory, and so can be a bomb by themselves. */
    private static final int MAX_HEADER_BYTES = 1 << 16;

    private Unpacker() {}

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
