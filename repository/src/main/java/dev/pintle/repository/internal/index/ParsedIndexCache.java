package dev.pintle.repository.internal.index;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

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
        try {
            ByteBuffer in = ByteBuffer.wrap(Files.readAllBytes(file));
            String stamp = stampOf(indexFile);
            return text(in).equals(FORMAT) && text(in).equals(stamp)
                    ? Optional.of(new ParsedIndexCache(stamp, text(in), text(in), text(in), index(in)))
                    : Optional.empty();
        } catch (IOException | BufferUnderflowException | IndexOutOfBoundsException e) {
            return Optional.empty();
        }
    }

    private static Index index(ByteBuffer in) {
        SortedMap<String, List<IndexEntry>> charts = new TreeMap<>();
        for (int remaining = in.getInt(); remaining > 0; remaining--) {
            List<IndexEntry> versions = new ArrayList<>();
            charts.put(text(in), versions);
            for (int count = in.getInt(); count > 0; count--) {
                versions.add(new IndexEntry(text(in), text(in), text(in), text(in), text(in), text(in), text(in)));
            }
        }
        return new Index(charts);
    }

    private static String text(ByteBuffer in) {
        int length = in.getInt();
        String text = new String(in.array(), in.arrayOffset() + in.position(), length, UTF_8);
        in.position(in.position() + length);
        return text;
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
