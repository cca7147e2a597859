package dev.pintle.testbed.twins;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;

/** A folder's files as lines, such as {@code a/Chart.yaml name: a} or, inside an archive, {@code a-1.tgz a/Chart.yaml name: a}. */
public final class FileSnapshot {
    /** Locks, and the parts of the cache that each tool fills by its own rules. */
    private static final Pattern IGNORED =
            Pattern.compile(".*(/content/.*|/helm-manager-.*|-index\\.pintle|(repositories|config)\\.lock)");

    private FileSnapshot() {}

    static List<String> of(Path folder) {
        try (Stream<Path> all = Files.walk(folder)) {
            List<String> lines = new ArrayList<>();
            for (Path file : all.filter(Files::isRegularFile)
                    .filter(file -> !IGNORED.matcher(file.toString()).matches())
                    .sorted()
                    .toList()) {
                String name = folder.relativize(file).toString();
                if (name.endsWith(".tgz")) {
                    entries(Files.readAllBytes(file))
                            .forEach((entry, content) -> add(name + " " + entry, content, lines));
                } else if (name.endsWith("-charts.txt")) {
                    Files.readAllLines(file).stream().sorted().forEach(chart -> add(name, chart, lines));
                } else {
                    add(name, Files.readString(file, ISO_8859_1), lines);
                }
            }
            return lines;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** By name, since Helm writes subcharts in random order. What is no archive has one entry. */
    public static SortedMap<String, String> entries(byte[] archive) {
        SortedMap<String, String> entries = new TreeMap<>();
        try (TarArchiveInputStream tar =
                new TarArchiveInputStream(new GZIPInputStream(new ByteArrayInputStream(archive)), UTF_8.name())) {
            for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
                entries.put(
                        entry.getName() + " " + Integer.toOctalString(entry.getMode()),
                        new String(tar.readAllBytes(), ISO_8859_1));
            }
        } catch (IOException e) {
            entries.put("(no archive)", new String(archive, ISO_8859_1));
        }
        return entries;
    }

    /** The digest of an archive depends on who compressed it. That of a lock, which has a prefix, does not. */
    private static void add(String name, String content, List<String> lines) {
        for (String line : content.split("\n", -1)) {
            lines.add(name + " "
                    + Masks.timesAndIds(line).replaceAll("(?<=digest: |\"digest\": \")\\p{XDigit}{64}", "<digest>"));
        }
    }
}
