package dev.pintle.chart;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Instant;
import java.util.HexFormat;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class DigestTest {
    private static final String SUBCHART = "{name: s, version: 1.0.0}";

    @Test
    void itCoversNamesAndContentsInAFixedForm() throws NoSuchAlgorithmException {
        String parts = "10:Chart.yaml38:apiVersion: v2\nname: c\nversion: 1.0.0\n5:a.txt1:x";
        assertThat(TestCharts.of("a.txt", "x").digest()).isEqualTo(sha256(parts.getBytes(UTF_8)));
    }

    @Test
    void aFolderAndItsPackagesHaveTheSameOne() throws NoSuchAlgorithmException {
        Chart chart = TestCharts.of(
                "values.yaml", "a: 1", "charts/other/Chart.yaml", SUBCHART, ".helmignore", "*.bak", "a.bak", "");
        ChartArchive archive = ChartArchive.of(chart, Instant.ofEpochSecond(1));

        assertThat(archive.load().digest()).isEqualTo(chart.digest());
        assertThat(archive.digest()).isEqualTo(sha256(archive.toBytes()));
    }

    @Test
    void everyChangeGivesAnother() {
        Stream<Chart> charts = Stream.of(
                TestCharts.of(),
                TestCharts.of().withVersion("1.0.1"),
                TestCharts.of().withAppVersion("2"),
                TestCharts.of("ab", "c"),
                TestCharts.of("a", "bc"),
                TestCharts.of("values.yaml", "a: 1"),
                TestCharts.of("values.schema.json", "not JSON"),
                TestCharts.of("templates/a.yaml", ""),
                TestCharts.of("charts/s/Chart.yaml", SUBCHART),
                TestCharts.of("charts/s/Chart.yaml", SUBCHART, "charts/s/values.yaml", "a: 1"));
        assertThat(charts.map(Chart::digest)).doesNotHaveDuplicates();
    }

    private static String sha256(byte[] bytes) throws NoSuchAlgorithmException {
        return "sha256:"
                + HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(bytes));
    }
}
