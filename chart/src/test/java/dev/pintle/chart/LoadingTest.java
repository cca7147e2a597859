package dev.pintle.chart;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Archives, links and sizes, which the text of a recorded case cannot express. */
class LoadingTest {
    private static final int MIB = 1 << 20;

    @TempDir
    private Path folder;

    @Test
    void anArchiveMayHoldArchivesAndUseBackslashes() throws IOException {
        byte[] subchart = archive(Map.of(
                "any\\Chart.yaml", text("{name: s, version: 1.0.0}"), "any\\templates\\é.yaml", text("\uFEFFa: 1")));
        Chart chart =
                load(archive(Map.of("c/Chart.yaml", text(TestCharts.METADATA), "c/charts/s-1.0.0.tgz", subchart)));
        assertThat(new String(chart.render(RenderRequest.builder().build()).toBytes(), UTF_8))
                .isEqualTo("---\n# Source: c/charts/s/templates/é.yaml\na: 1\n");
    }

    @ParameterizedTest
    @CsvSource({
        "c/../../evil, references parent directory",
        "../evil, references parent directory",
        "c\\..\\evil, references parent directory",
        "c//etc/passwd, contains absolute paths",
        "/etc/passwd, contains absolute paths",
        "c/D:/evil, illegally named files",
        "loose, outside the base directory"
    })
    void aPathOutOfTheChartIsRefused(String name, String reason) throws IOException {
        byte[] archive = archive(Map.of("c/Chart.yaml", text(TestCharts.METADATA), name, text("x")));
        assertThatThrownBy(() -> load(archive))
                .isInstanceOf(ChartException.class)
                .hasMessageContaining(reason);
    }

    @Test
    void oversizedContentIsRefused() throws IOException {
        assertThatThrownBy(() -> load(archive(Map.of("c/big", new byte[5 * MIB + 1]))))
                .hasMessageContaining("file \"big\" is larger than the maximum file size 5242880");
        assertThatThrownBy(() -> load(archive(copies("c/", 21, new byte[5 * MIB]))))
                .hasMessageContaining("larger than the maximum size 104857600");
        Files.writeString(folder.resolve("Chart.yaml"), TestCharts.METADATA);
        Files.write(folder.resolve("big"), new byte[5 * MIB + 1]);
        assertThatThrownBy(() -> Chart.load(folder))
                .hasMessageContaining("file \"big\" is larger than the maximum file size");
    }

    @Test
    void nestedArchivesShareOneLimit() throws IOException {
        Map<String, byte[]> inner = copies("s/", 19, new byte[5 * MIB]);
        inner.put("s/Chart.yaml", text("{name: s, version: 1.0.0}"));
        Map<String, byte[]> outer = copies("c/charts/", 6, archive(inner));
        outer.put("c/Chart.yaml", text(TestCharts.METADATA));
        assertThatThrownBy(() -> load(archive(outer))).hasMessageContaining("limit of 512 MiB");
    }

    @Test
    void aDamagedArchiveIsAnError() throws IOException {
        byte[] whole = archive(Map.of("c/Chart.yaml", text(TestCharts.METADATA)));
        for (int length : new int[] {0, 5, whole.length / 2}) {
            assertThatThrownBy(() -> load(Arrays.copyOf(whole, length)))
                    .isInstanceOf(ChartException.class)
                    .hasMessageContaining("gzipped archive");
        }
    }

    @Test
    void linksAreFollowedWithAWarningButNotInCircles() throws IOException {
        Path root = Files.createDirectories(folder.resolve("c"));
        Files.createSymbolicLink(
                root.resolve("Chart.yaml"), Files.writeString(folder.resolve("outside"), TestCharts.METADATA));
        assertThat(Chart.load(root).warnings()).singleElement().asString().contains("symbolic link", "Chart.yaml");
        Files.createSymbolicLink(root.resolve("loop"), root);
        assertThatThrownBy(() -> Chart.load(root)).hasMessageContaining("leads back");
    }

    private Chart load(byte[] archive) throws IOException {
        return Chart.load(Files.write(folder.resolve("chart.tgz"), archive));
    }

    private static Map<String, byte[]> copies(String prefix, int count, byte[] content) {
        Map<String, byte[]> files = new HashMap<>();
        IntStream.range(0, count).forEach(i -> files.put(prefix + i + ".tgz", content));
        return files;
    }

    private static byte[] text(String text) {
        return text.getBytes(UTF_8);
    }

    private static byte[] archive(Map<String, byte[]> files) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (TarArchiveOutputStream tar = new TarArchiveOutputStream(new GZIPOutputStream(bytes), UTF_8.name())) {
            for (Map.Entry<String, byte[]> file : files.entrySet()) {
                TarArchiveEntry entry = new TarArchiveEntry(file.getKey(), true);
                entry.setSize(file.getValue().length);
                tar.putArchiveEntry(entry);
                tar.write(file.getValue());
                tar.closeArchiveEntry();
            }
        }
        return bytes.toByteArray();
    }
}
