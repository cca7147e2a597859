package dev.pintle.chart.internal.pack;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pintle.chart.internal.load.ChartFile;
import dev.pintle.gotemplate.internal.budget.Budget;
import dev.pintle.gotemplate.internal.text.GoString;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;

/** Packs files into a gzipped tar, whose bytes depend on their names, contents and times alone. */
public final class ArchiveWriter {
    /**
     * That of Helm 4.2.4: flags for an extra field and a comment, no time, an unknown system, and then those two. The
     * extra field is one subfield with an id and a length, without which strict gzip readers refuse the archive.
     */
    private static final String GZIP_HEADER =
            "\037\213\010\024\0\0\0\0\0\377\054\0rr\050\0aHR0cHM6Ly95b3V0dS5iZS96OVV6MWljandyTQo=Helm\0";

    private static final int PLAIN_HEADER_LENGTH = 10;
    private static final int BLOCK = 512;

    private ArchiveWriter() {}

    public static byte[] write(String topFolder, List<ChartFile> files) {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (TarArchiveOutputStream tar =
                new TarArchiveOutputStream(new GZIPOutputStream(packed, 8192), BLOCK, UTF_8.name())) {
            tar.setLongFileMode(TarArchiveOutputStream.LONGFILE_POSIX);
            tar.setBigNumberMode(TarArchiveOutputStream.BIGNUMBER_POSIX);
            tar.setAddPaxHeadersForNonAsciiNames(true);
            for (ChartFile file : files) {
                Budget.checkInterrupt();
                tar.putArchiveEntry(entry(topFolder, file));
                tar.write(GoString.bytes(file.content()));
                tar.closeArchiveEntry();
            }
        } catch (IOException e) {
            throw new IllegalStateException(e);
        }
        return GoString.bytes(GZIP_HEADER + GoString.of(packed.toByteArray()).substring(PLAIN_HEADER_LENGTH));
    }

    private static TarArchiveEntry entry(String topFolder, ChartFile file) {
        TarArchiveEntry entry = new TarArchiveEntry(GoString.text(topFolder + "/" + file.name()));
        entry.setMode(0b110_100_100);
        entry.setSize(file.content().length());
        long nearestSecond = file.modified().plusMillis(500).getEpochSecond();
        entry.setLastModifiedTime(FileTime.from(Math.max(0, nearestSecond), TimeUnit.SECONDS));
        return entry;
    }
}
