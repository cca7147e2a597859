package dev.pintle.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class SnapshotsTest {
    private static final String TWO = """
            tests:
              - {it: a, asserts: [{matchSnapshot: {}}]}
              - {it: b, asserts: [{matchSnapshot: {path: kind}}]}
            """;

    @AutoClose
    private final TestedChart chart = new TestedChart();

    @BeforeEach
    void takeSnapshots() {
        chart.template("a.yaml", "list: [1, {b: 'yes'}]\nkind: Pod\n");
        chart.assertPasses(TWO);
    }

    @Test
    void theFileIsThePlugins() {
        assertThat(chart.read(TestedChart.SNAPSHOTS)).isEqualTo("""
                a:
                  1: |
                    kind: Pod
                    list:
                      - 1
                      - b: "yes"
                b:
                  1: |
                    Pod
                """);
    }

    @Test
    void onlyAnUpdateChangesOne() {
        String before = chart.read(TestedChart.SNAPSHOTS);
        chart.template("a.yaml", "kind: Job");
        assertThat(chart.run(TWO).snapshots()).isEqualTo(new SuiteResult.Snapshots(0, 2, 0, 0));
        assertThat(chart.read(TestedChart.SNAPSHOTS)).isEqualTo(before);
        chart.assertPasses(TWO, chart.options().updateSnapshots(true));
        assertThat(chart.read(TestedChart.SNAPSHOTS)).doesNotContain("Pod");
    }

    @Test
    void onlyAnUpdateRemovesOne() {
        String renamed = TWO.replace("it: b", "it: c");
        assertThat(chart.run(renamed).snapshots().obsolete()).isEqualTo(1);
        assertThat(chart.read(TestedChart.SNAPSHOTS)).contains("\nb:\n", "\nc:\n");
        chart.assertPasses(renamed, chart.options().updateSnapshots(true));
        assertThat(chart.read(TestedChart.SNAPSHOTS)).doesNotContain("\nb:\n");
    }

    @Test
    void thoseOfATestThatDidNotRunStay() {
        String before = chart.read(TestedChart.SNAPSHOTS);
        chart.template("a.yaml", "{{ fail \"broken\" }}");
        chart.run(
                TWO.replace("it: b", "it: b, skip: {reason: later}"),
                chart.options().updateSnapshots(true));
        assertThat(chart.read(TestedChart.SNAPSHOTS)).isEqualTo(before);
    }

    @Test
    void aLinkStaysALink() throws IOException {
        Files.move(chart.path(TestedChart.SNAPSHOTS), chart.path("shared.snap"));
        Files.createSymbolicLink(chart.path(TestedChart.SNAPSHOTS), chart.path("shared.snap"));
        chart.template("a.yaml", "kind: Job");
        chart.assertPasses(TWO, chart.options().updateSnapshots(true));
        assertThat(chart.path(TestedChart.SNAPSHOTS)).isSymbolicLink();
        assertThat(chart.read("shared.snap")).contains("Job");
    }

    @Test
    void aTestMayHaveTheNameOfAMerge() {
        String suite = TWO.replace("it: b", "it: '<<'");
        chart.assertPasses(suite);
        assertThat(chart.run(suite).snapshots()).isEqualTo(new SuiteResult.Snapshots(2, 0, 0, 1));
    }

    @Test
    void twoTestsOfOneNameAreToldOf() {
        assertThat(chart.warnings).isEmpty();
        chart.run(TWO.replace("it: b", "it: a"));
        assertThat(chart.warnings).singleElement().asString().contains("a_test.yaml:3", "the same name");
    }
}
