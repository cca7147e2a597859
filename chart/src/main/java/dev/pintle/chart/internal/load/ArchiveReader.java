package dev.pintle.chart.internal.load;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pintle.chart.internal.report.Failure;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.text.Quoting;
import dev.pintle.gotemplate.internal.text.Runes;
import dev.pintle.gotemplate.internal.text.SlashPaths;
import java.io.EOFException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;

/** Collects the files of a packaged chart, in memory. */
final class ArchiveReader {
    /** Helm's limit for the files of one archive. */
    private static final long MAX_BYTES = 100 << 20;

    private ArchiveReader() {}

    static List<ChartFile> read(InputStream archive, String shownName, ChartSizeLimit sizeLimit) {
        List<ChartFile> files = new ArrayList<>();
        long total = 0;
        try (TarArchiveInputStream tar =
                new TarArchiveInputStream(metered(new GZIPInputStream(archive, 8192), sizeLimit), UTF_8.name())) {
            for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
                if (!entry.isDirectory()) {
                    String name = pathInChart(GoString.of(entry.getName()));
                    total += entry.getRealSize();
                    checkSize(name, entry.getRealSize(), total);
                    files.add(ChartFile.read(
                            name,
                            tar.readNBytes((int) entry.getRealSize()),
                            entry.getLastModifiedTime().toInstant()));
                }
            }
        } catch (IOException | IllegalArgumentException e) {
            String reason = e instanceof EOFException ? "unexpected EOF" : GoString.of(String.valueOf(e.getMessage()));
            throw new Failure(
                            "file '" + shownName + "' does not appear to be a gzipped archive of a chart: " + reason,
                            null,
                            e)
                    .thatHelmWords("Not in GZIP format".equals(reason) ? "gzip: invalid header" : reason);
        }
        if (files.isEmpty()) {
            throw new Failure("no files in chart archive");
        }
        return files;
    }

    /** Counts headers and padding too, which can be a bomb by themselves. */
    private static InputStream metered(InputStream in, ChartSizeLimit sizeLimit) {
        return new FilterInputStream(in) {
            @Override
            public int read(byte[] buffer, int offset, int length) throws IOException {
                int count = super.read(buffer, offset, length);
                sizeLimit.spend(Math.max(count, 0));
                return count;
            }
        };
    }

    private static void checkSize(String name, long size, long total) {
        if (total > MAX_BYTES) {
            throw new Failure("decompressed chart is larger than the maximum size " + MAX_BYTES);
        } else if (size > ChartFile.MAX_BYTES) {
            throw new Failure("decompressed chart file " + Quoting.quote(name)
                    + " is larger than the maximum file size " + ChartFile.MAX_BYTES);
        }
    }

    /** Drops the top folder, whatever its name. Archives made on Windows may use backslashes. */
    private static String pathInChart(String entryName) {
        List<String> parts = GoString.split(entryName, entryName.contains("\\") ? "\\" : "/");
        String top = parts.get(0);
        String path = SlashPaths.clean(String.join("/", parts.subList(1, parts.size())));
        String problem = null;
        if (entryName.startsWith("/") || top.isEmpty() || path.startsWith("/")) {
            problem = "chart illegally contains absolute paths";
        } else if (path.equals(".")) {
            problem = "chart illegally contains content outside the base directory";
        } else if (path.startsWith("..") || top.equals("..")) {
            problem = "chart illegally references parent directory";
        } else if (Runes.isAsciiLetter(path.charAt(0)) && path.startsWith(":/", 1)) {
            problem = "chart contains illegally named files";
        } else if (top.equals("Chart.yaml")) {
            problem = "chart yaml not in base directory";
        }
        if (problem != null) {
            Failure failure = new Failure(problem + ": " + Quoting.quote(entryName));
            throw path.equals(".") ? failure : failure.thatHelmWords(problem);
        }
        return path;
    }
}
