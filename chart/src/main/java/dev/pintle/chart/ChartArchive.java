package dev.pintle.chart;

import static java.util.Objects.requireNonNull;

import dev.pintle.chart.internal.files.AtomicFiles;
import dev.pintle.chart.internal.load.ChartLoader;
import dev.pintle.chart.internal.load.LoadedChart;
import dev.pintle.chart.internal.load.Metadata;
import dev.pintle.chart.internal.pack.ArchiveLayout;
import dev.pintle.chart.internal.pack.ArchiveWriter;
import dev.pintle.chart.internal.pack.ContentDigest;
import dev.pintle.chart.internal.pack.FolderWriter;
import dev.pintle.chart.internal.pack.PrivateKeys;
import dev.pintle.chart.internal.report.Failure;
import dev.pintle.gotemplate.internal.budget.Limit;
import dev.pintle.gotemplate.internal.budget.LimitSettings;
import dev.pintle.gotemplate.internal.text.GoString;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;

/** A packaged chart: the bytes of a {@code .tgz}. Immutable and thread-safe. */
public final class ChartArchive {
    /** Helm unpacks no more than 100 MiB, so a larger archive is of no use. */
    private static final int MAX_MEBIBYTES = 128;

    private final String shownName;
    private final byte[] bytes;
    private final String name;
    private final String version;

    private ChartArchive(String shownName, byte[] bytes, String name, String version) {
        this.shownName = shownName;
        this.bytes = bytes;
        this.name = name;
        this.version = version;
    }

    /**
     * Packages a chart. Each file keeps its own time. See {@link Chart#requireDependencies} first.
     *
     * @throws ChartException if a schema is not JSON, or a file holds a cosign or age private key
     */
    public static ChartArchive of(Chart chart) {
        return pack(chart, new ArchiveLayout(null));
    }

    /** The same, with one time for every file and lock, so that the same chart always gives the same bytes. */
    public static ChartArchive of(Chart chart, Instant time) {
        return pack(chart, new ArchiveLayout(requireNonNull(time)));
    }

    /** Reads a file, as {@link #read(String, InputStream)} reads a stream. */
    public static ChartArchive read(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            return read(file.toString(), in);
        } catch (IOException e) {
            throw new ChartException(Failure.reading(file, e).getMessage(), null, e);
        }
    }

    /**
     * Reads a stream, which stays open. The name is what errors call it.
     *
     * @throws ChartException unless it is a whole archive with a valid Chart.yaml
     */
    public static ChartArchive read(String name, InputStream content) throws IOException {
        byte[] bytes = bytesOf(name, content, LimitSettings.current());
        return ChartException.guard(LimitSettings.current(), () -> {
            Metadata metadata = ChartLoader.metadata(ChartLoader.files(name, bytes), GoString.of(name) + "/");
            return new ChartArchive(name, bytes, GoString.text(metadata.name()), metadata.version());
        });
    }

    /** Reads no more than a chart within the limits can take. Packing may add a little to files that do not compress. */
    static byte[] bytesOf(String name, InputStream content, LimitSettings limits) throws IOException {
        int unpacked = limits.around(Limit.CHART::current);
        int most = Math.min(MAX_MEBIBYTES, unpacked + 1) << 20;
        byte[] bytes = content.readNBytes(most + 1);
        if (bytes.length > most) {
            String problem =
                    GoString.of(name) + " is larger than the limit of " + Math.min(MAX_MEBIBYTES, unpacked) + " MiB";
            throw new ChartException(
                    unpacked < MAX_MEBIBYTES ? limits.around(() -> Limit.CHART.explained(problem)) : problem,
                    null,
                    null);
        }
        return bytes;
    }

    private static ChartArchive pack(Chart chart, ArchiveLayout layout) {
        return ChartException.guard(() -> {
            LoadedChart loaded = chart.loaded();
            PrivateKeys.refuseIn(loaded);

            byte[] bytes = ArchiveWriter.write(loaded.metadata().name(), layout.withSubcharts(loaded));
            return new ChartArchive(chart.name(), bytes, chart.name(), chart.version());
        });
    }

    /** Such as {@code shop-1.4.2.tgz}. */
    public String fileName() {
        return name + "-" + version + ".tgz";
    }

    /** The SHA-256 of its bytes, as {@code sha256:} and 64 hexadecimal digits. An index, a provenance file and an OCI layer have it. */
    public String digest() {
        return ContentDigest.of(bytes);
    }

    String shownName() {
        return shownName;
    }

    public byte[] toBytes() {
        return bytes.clone();
    }

    /**
     * The chart inside.
     *
     * @throws ChartException if one of its files is malformed
     */
    public Chart load() {
        return load(ChartPolicy.standard());
    }

    /** The same, under a policy that the chart keeps. */
    public Chart load(ChartPolicy policy) {
        return Chart.load(policy, warnings -> ChartLoader.load(shownName, bytes, warnings));
    }

    /** Writes it atomically under its {@link #fileName}, making the folder if need be, and returns the file. */
    public Path saveIn(Path folder) {
        return ChartException.guard(() -> {
            Path file = FolderWriter.inside(AtomicFiles.makeFolder(folder), GoString.of(fileName()));
            AtomicFiles.write(file, bytes);
            return file;
        });
    }

    /**
     * Unpacks it into a new folder, inside the given one, that has the chart's name. Returns that folder.
     *
     * @throws ChartException if it exists
     */
    public Path unpackIn(Path folder) {
        return ChartException.guard(() -> {
            Path target = FolderWriter.inside(folder, GoString.of(name));
            FolderWriter.create(target, ChartLoader.files(shownName, bytes));
            return target;
        });
    }

    @Override
    public String toString() {
        return fileName();
    }
}
