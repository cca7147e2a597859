package dev.pintle.repository.internal.index;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.function.BiFunction;

/**
 * An index as it was parsed, kept beside its file so that it is parsed only once. It is disposable: one in another
 * format, or of another file, is ignored.
 *
 * @param stamp the size and time of the index file, which Helm may replace
 * @param source identifies the request that the validators answer; empty if Helm fetched the file
 */
record ParsedIndexCache(String stamp, String source, String entityTag, String lastModified, Index index) {
    private static final String FORMAT = "Pintle index summary 1";

    static String stampOf(Path indexFile) throws IOException {
        BasicFileAttributes file = Files.readAttributes(indexFile, BasicFileAttributes.class);
        return file.size() + " " + file.lastModifiedTime() + " " + file.fileKey();
    }

    static Optional<ParsedIndexCache> read(Path file, Path indexFile) {
        return read(
                file,
                indexFile,
                (header, in) -> new ParsedIndexCache(
                        header.stamp(),
                        header.source(),
                        header.entityTag(),
                        header.lastModified(),
                        new Index(in.charts((name, versions) -> versions))));
    }

    /** What the function makes of each chart's versions. Those of only one chart are in memory at a time. */
    static <T> Optional<SortedMap<String, T>> readCharts(
            Path file, Path indexFile, BiFunction<String, List<IndexEntry>, T> condense) {
        return read(file, indexFile, (header, in) -> in.charts(condense));
    }

    private record Header(String stamp, String source, String entityTag, String lastModified) {}

    private interface Body<T> {
        T read(Header header, ParsedIndexInput in) throws IOException;
    }

    private static <T> Optional<T> read(Path file, Path indexFile, Body<T> body) {
        try (InputStream stream = Files.newInputStream(file)) {
            ParsedIndexInput in = new ParsedIndexInput(stream);
            String stamp = stampOf(indexFile);
            return in.text().equals(FORMAT) && in.text().equals(stamp)
                    ? Optional.of(body.read(new Header(stamp, in.text(), in.text(), in.text()), in))
                    : Optional.empty();
        } catch (IOException e) {
            return Optional.empty();
        }
    }

    byte[] toBytes() {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (DataOutputStream out = new DataOutputStream(bytes)) {
            write(out, FORMAT, stamp, source, entityTag, lastModified);
            out.writeInt(index.charts().size());
            for (Map.Entry<String, List<IndexEntry>> chart : index.charts().entrySet()) {
                write(out, chart.getKey());
                out.writeInt(chart.getValue().size());
                for (IndexEntry entry : chart.getValue()) {
                    write(
                            out,
                            entry.name(),
                            entry.version(),
                            entry.appVersion(),
                            entry.description(),
                            entry.keywords(),
                            entry.digest(),
                            entry.url());
                }
            }
        } catch (IOException e) {
            throw new IllegalStateException("writing to memory failed", e);
        }
        return bytes.toByteArray();
    }

    private static void write(DataOutputStream out, String... texts) throws IOException {
        for (String text : texts) {
            byte[] bytes = text.getBytes(UTF_8);
            out.writeInt(bytes.length);
            out.write(bytes);
        }
    }
}
