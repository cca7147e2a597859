package dev.pintle.testing;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class CoverageTest {
    @AutoClose
    private final TestedChart chart = new TestedChart();

    private Coverage coverage() {
        chart.write("shop/values.yaml", "read: 1\nset: 2\nhidden:\n  inner: 3\n");
        chart.template(
                "_a.tpl", "{{- define \"used\" -}}\na: 1\n{{- end }}\n{{- define \"<unused>\" -}}\nb: 2\n{{- end }}\n");
        chart.template("a.yaml", """
                {{ include "used" . }}
                {{- if .Values.read }}
                text: <script>alert(1)</script>
                {{- else }}
                text: {{ .Values.hidden.inner }}
                {{- end }}
                """);
        return chart.run(
                        "tests: [{set: {set: 5}, asserts: [{exists: {path: a}}]}]",
                        chart.options().coverage(true))
                .coverage()
                .orElseThrow();
    }

    @Test
    void countsLinesBranchesAndValues() {
        Coverage coverage = coverage();
        assertThat(coverage.files().get(0).namedTemplates())
                .map(named -> named.name() + " " + named.calls())
                .containsExactlyInAnyOrder("used 1", "<unused> 0");
        assertThat(coverage.files().get(1).missedLines()).containsExactly(2, 5);
        assertThat(coverage.lines()).isEqualTo(new Coverage.Share(4, 6));
        assertThat(coverage.branches()).isEqualTo(new Coverage.Share(1, 2));
        assertThat(coverage.untestedValues())
                .map(value -> value.key() + " " + value.location().withoutColumn())
                .containsExactly("hidden.inner shop/values.yaml:4");
    }

    @Test
    void writesEachFormat() {
        Coverage coverage = coverage();
        assertThat(coverage.format(Coverage.Format.LCOV))
                .contains("SF:shop/templates/a.yaml\n", "BRDA:2,0,0,1\nBRDA:2,0,1,0\n", "DA:5,0\n");
        assertThat(coverage.format(Coverage.Format.COBERTURA))
                .contains("condition-coverage=\"50% (1/2)\"", "&lt;unused");
        assertThat(coverage.format(Coverage.Format.HTML))
                .contains("&lt;script&gt;alert", "if never false")
                .doesNotContain("<script", "<unused");
    }
}
