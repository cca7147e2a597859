package dev.pintle.chart;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.pintle.gotemplate.Limits;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ChartCacheTest {
    @TempDir
    private Path folder;

    private final ChartCache cache = ChartCache.of(1 << 20);

    @Test
    void seesAnEditThatKeepsTheSizeAndTheTime() throws IOException {
        Path chart = chart("shop", "a: 1");
        Chart first = cache.load(chart);
        assertThat(cache.load(chart)).isSameAs(first);

        Path template = chart.resolve("templates/a.yaml");
        FileTime before = Files.getLastModifiedTime(template);
        Files.setLastModifiedTime(Files.writeString(template, "a: 2"), before);
        assertThat(rendered(cache.load(chart))).contains("a: 2");
    }

    @Test
    void knowsAnArchiveByItsBytes() throws IOException {
        Path archive = ChartArchive.of(Chart.load(chart("shop", "a: 1"))).saveIn(folder);
        Chart first = cache.load(archive);
        assertThat(cache.load(archive)).isSameAs(first);
        assertThat(cache.load(ChartArchive.read(archive))).isSameAs(first);

        ChartArchive.of(Chart.load(chart("shop", "a: 2"))).saveIn(folder);
        assertThat(rendered(cache.load(archive))).contains("a: 2");
    }

    @Test
    void aCopyElsewhereHasItsOwnNameInErrors() throws IOException {
        Path archive = ChartArchive.of(Chart.load(chart("shop", "a: 1"))).saveIn(folder);
        Path copy = Files.copy(archive, folder.resolve("copy.tgz"));
        assertThat(cache.load(copy)).isNotSameAs(cache.load(archive));
    }

    @Test
    void dropsTheChartsUsedLongestAgo() throws IOException {
        Path old = chart("old", "a: 1");
        Path used = chart("used", "a: 1");
        Chart oldChart = cache.load(old);
        Chart usedChart = cache.load(used);
        for (int i = 0; i < 30; i++) {
            cache.load(chart("other" + i, "a: 1"));
            assertThat(cache.load(used)).isSameAs(usedChart);
        }
        assertThat(cache.load(old)).isNotSameAs(oldChart);
    }

    @Test
    void aCachedChartStillMeetsLowerLimits() throws IOException {
        Path chart = chart("shop", "a: 1");
        Files.writeString(chart.resolve("large.txt"), "x".repeat(2 << 20));
        ChartCache large = ChartCache.of(64 << 20);
        large.load(chart);
        Limits low = Limits.fromEnvironment(Map.of("PINTLE_LIMITS", "chart=1"));
        assertThatThrownBy(() -> low.around(() -> large.load(chart))).hasMessageContaining("limit of 1 MiB");
    }

    @Test
    void failsAsAPlainLoadDoes() throws IOException {
        for (Path path :
                List.of(folder, folder.resolve("none.tgz"), Files.writeString(folder.resolve("a.tgz"), "no"))) {
            assertThatThrownBy(() -> cache.load(path))
                    .isInstanceOf(ChartException.class)
                    .hasMessage(catchThrowable(() -> Chart.load(path)).getMessage());
        }
    }

    private Path chart(String name, String template) throws IOException {
        Path chart = folder.resolve(name);
        Files.writeString(Files.createDirectories(chart.resolve("templates")).resolve("a.yaml"), template);
        Files.writeString(chart.resolve("Chart.yaml"), "{apiVersion: v2, name: " + name + ", version: 1.0.0}");
        return chart;
    }

    private static String rendered(Chart chart) {
        return new String(chart.render(Values.builder().build()).toBytes(), UTF_8);
    }
}
