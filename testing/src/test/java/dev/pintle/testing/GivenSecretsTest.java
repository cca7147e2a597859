package dev.pintle.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Where the secrets of a values file that every test gets may show. */
class GivenSecretsTest {
    @AutoClose
    private final TestedChart chart = new TestedChart();

    @BeforeEach
    void putAValueIntoASecret() {
        chart.template(
                "a.yaml",
                "kind: Secret\ndata:\n  app.ini: {{ print \"seats=\" .Values.licence | b64enc }}\n  own: {{ b64enc \"from-the-chart\" }}");
        chart.write("prod.yaml", "licence: Zq7-correct-horse-42");
    }

    private UnitTestReport run(String assertion) {
        return chart.run(
                "tests: [{asserts: [" + assertion + "]}]",
                chart.options().values("prod.yaml").debugFolder(Path.of(".debug")));
    }

    @Test
    void whatASecretHoldsIsMaskedWhateverItsKey() {
        UnitTestReport report =
                run("{equal: {path: 'data.*', value: a, decodeBase64: true}}, {equal: {path: data, value: a}}");
        assertThat(TestedChart.problems(report))
                .contains("seats=***", "from-the-chart")
                .doesNotContain("correct-horse", "cnJlY3QtaG9y");
    }

    @Test
    void aSnapshotWithOneIsWrittenOnlyByAnUpdateAndTheDebugFolderIsIgnored() {
        run("{matchSnapshot: {path: kind}}");
        assertThat(chart.warnings).isEmpty();
        String before = chart.read(TestedChart.SNAPSHOTS);
        assertThat(TestedChart.problems(run("{matchSnapshot: {path: kind}}, {matchSnapshot: {}}")))
                .contains("would hold a secret");
        assertThat(chart.read(TestedChart.SNAPSHOTS)).isEqualTo(before);
        UnitTests.Builder updating = chart.options().values("prod.yaml").updateSnapshots(true);
        assertThat(updating.build().run(Path.of("shop")).passed()).isTrue();
        assertThat(chart.warnings).singleElement().asString().endsWith("do not commit " + TestedChart.SNAPSHOTS);
        assertThat(chart.read(".debug/.gitignore")).isEqualTo("*\n");
    }

    @Test
    void aFileFromSopsStaysEncrypted() {
        chart.write("prod.yaml", "licence: ENC[AES256_GCM,data:AA==]\nsops: {mac: 'ENC[AES256_GCM,data:AA==]'}");
        assertThat(run("{matchRegex: {path: 'data[\"app.ini\"]', pattern: =ENC, decodeBase64: true}}")
                        .passed())
                .isTrue();
        assertThat(chart.warnings).singleElement().asString().contains("encrypted with SOPS");
    }
}
