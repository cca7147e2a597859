package dev.pintle.chart;

import dev.pintle.chart.internal.load.ChartFile;
import dev.pintle.chart.internal.load.ChartLoader;
import dev.pintle.chart.internal.load.LoadedChart;
import dev.pintle.gotemplate.internal.budget.LimitSettings;
import dev.pintle.gotemplate.internal.budget.Memory;
import dev.pintle.gotemplate.internal.text.GoString;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Loaded charts, for a program that is given the same ones again and again. Every load reads the files, and returns the
 * earlier {@link Chart}, with its parsed templates, only if each byte is the same. So it never returns a stale one.
 * Thread-safe.
 *
 * <p>Charts are loaded under the standard policy. Nothing is cached under limits other than the standard ones, since parsing
 * counts towards them.
 */
public final class ChartCache {
    /** The memory of a chart with its values and templates parsed, for each byte of its files. */
    private static final int WEIGHT_OF_A_BYTE = 5;

    private static final int WEIGHT_OF_A_CHART = 64 << 10;

    /** All that a loaded chart depends on. An archive is one file. */
    private record Source(String name, List<ChartFile> files, List<Warning> warnings) {
        /** Comparing texts is much quicker than hashing them. */
        @Override
        public int hashCode() {
            int hash = name.hashCode();
            for (ChartFile file : files) {
                hash = 31 * hash + file.content().length();
            }
            return hash;
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Source that
                    && name.equals(that.name)
                    && files.equals(that.files)
                    && warnings.equals(that.warnings);
        }
    }

    private record Entry(Chart chart, long weightOfFiles) {
        /** It grows as renders parse the {@code tpl} strings of their values. */
        long weight() {
            return weightOfFiles + chart.cache().weightOfValueTexts();
        }
    }

    private final long capacity;

    /** The one that was used longest ago comes first. */
    private final Map<Source, Entry> entries = new LinkedHashMap<>(16, 0.75f, true);

    private ChartCache(long capacity) {
        this.capacity = capacity;
    }

    /** A cache that drops the charts used longest ago, once all together take more than about so many bytes of memory. */
    public static ChartCache of(long bytes) {
        if (bytes < 0) {
            throw new IllegalArgumentException("a cache cannot hold " + bytes + " bytes");
        }
        return new ChartCache(bytes);
    }

    /** As {@link Chart#load(Path)}. */
    public Chart load(Path path) {
        if (!LimitSettings.current().isStandard()) {
            return Chart.load(path);
        }
        return Files.isDirectory(path) ? loadFolder(path) : loadFile(path);
    }

    /** As {@link ChartArchive#load()}. */
    public Chart load(ChartArchive archive) {
        return LimitSettings.current().isStandard()
                ? loadArchive(archive.shownName(), archive.toBytes())
                : archive.load();
    }

    private Chart loadFolder(Path folder) {
        List<Warning> warnings = new ArrayList<>();
        return ChartException.guard(
                LimitSettings.current(),
                () -> Memory.tallied(() -> {
                    ChartLoader.Unparsed read = ChartLoader.read(folder, Warning.sink(warnings::add));
                    return cached(
                            new Source(folder.toString(), read.files(), List.copyOf(warnings)),
                            () -> new Chart(read.parser().get(), warnings, ChartPolicy.standard()));
                }));
    }

    /** A plain load says what is wrong with a file that cannot be read. */
    private Chart loadFile(Path file) {
        try {
            return Files.isRegularFile(file)
                            && Files.size(file) < Math.min(capacity, Integer.MAX_VALUE) / WEIGHT_OF_A_BYTE
                    ? loadArchive(file.toString(), Files.readAllBytes(file))
                    : Chart.load(file);
        } catch (IOException e) {
            return Chart.load(file);
        }
    }

    private Chart loadArchive(String name, byte[] archive) {
        return cached(
                new Source(name, List.of(new ChartFile("", GoString.of(archive), Instant.EPOCH)), List.of()),
                () -> Chart.load(ChartPolicy.standard(), warnings -> ChartLoader.load(name, archive, warnings)));
    }

    /** The lock is not held while a chart loads, so a large one holds up no other. */
    private Chart cached(Source source, Supplier<Chart> loader) {
        Entry entry;
        synchronized (entries) {
            entry = entries.get(source);
        }
        if (entry == null) {
            Chart chart = loader.get();
            entry = new Entry(chart, bytesOf(source.files()) + weightOf(chart.loaded()));
        }
        synchronized (entries) {
            if (entry.weight() <= capacity) {
                entries.putIfAbsent(source, entry);
            }
            long excess = entries.values().stream().mapToLong(Entry::weight).sum() - capacity;
            for (Iterator<Entry> oldest = entries.values().iterator();
                    excess > 0 && oldest.hasNext();
                    oldest.remove()) {
                excess -= oldest.next().weight();
            }
        }
        return entry.chart();
    }

    private static long weightOf(LoadedChart chart) {
        long parsed = bytesOf(chart.templates()) + bytesOf(chart.topFiles().values());
        return WEIGHT_OF_A_CHART
                + WEIGHT_OF_A_BYTE * parsed
                + bytesOf(chart.files())
                + chart.subcharts().stream().mapToLong(ChartCache::weightOf).sum();
    }

    private static long bytesOf(Collection<ChartFile> files) {
        return files.stream().mapToLong(file -> file.content().length()).sum();
    }
}
