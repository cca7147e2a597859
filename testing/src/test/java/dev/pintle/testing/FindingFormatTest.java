package dev.pintle.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintle.chart.Finding;
import dev.pintle.chart.LintReport;
import dev.pintle.chart.Linter;
import dev.pintle.chart.Values;
import dev.pintle.support.internal.json.Json;
import dev.pintle.support.internal.json.JsonValue;
import dev.pintle.testbed.Workspace;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class FindingFormatTest {
    private static final String CHART = "charts/my shop,v2";

    @AutoClose
    private final Workspace work = new Workspace();

    @BeforeEach
    void writeChart() {
        work.write(CHART + "/Chart.yaml", "apiVersion: v2\nname: shop\nversion: 1.0.0\n");
        work.write(CHART + "/templates/a.yaml", """
                apiVersion: v1
                kind: ConfigMap
                metadata: {name: a}
                immutable: {{ .Values.fixed }}
                dta: {}
                ---
                {apiVersion: example.com/v1, kind: Widget, metadata: {name: a}}
                """);
    }

    @Test
    void gitHubGetsOneCommandForEachFinding() {
        assertThat(FindingFormat.GITHUB.write(validate())).isEqualTo("""
                ::error file=charts/my shop%2Cv2/templates/a.yaml,line=4,title=wrong-type::--set fixed: immutable must be \
                a boolean, not a number%0Ain ConfigMap a, copied by charts/my shop,v2/templates/a.yaml:4
                ::error file=charts/my shop%2Cv2/templates/a.yaml,line=5,title=unknown-field::dta is not a field of a \
                ConfigMap; did you mean data?%0Ain ConfigMap a
                ::notice title=no-schema::example.com/v1 Widget has no schema, so only its metadata was checked
                """);
    }

    @Test
    void aChartCannotForgeAWorkflowCommand() {
        work.write(
                CHART + "/templates/a.yaml",
                "{{ .Values.fixed }}{{ fail \"a\\n::add-mask::b\\r::error::c%0A ##[error]d\" }}");
        assertThat(FindingFormat.GITHUB.write(validate()))
                .hasLineCount(1)
                .contains("a%0A::add-mask::b%0D::error::c%250A ## [error]d");
    }

    @Test
    void sarifNamesFilesByUrisFromTheWorkingFolder() {
        JsonValue run =
                Json.read(FindingFormat.SARIF.write(validate())).items("runs").get(0);
        JsonValue result = run.items("results").get(1);
        JsonValue place = result.items("locations").get(0).at("physicalLocation");
        assertThat(run.items("tool", "driver", "rules"))
                .map(rule -> rule.text("id"))
                .contains(result.text("ruleId"));
        assertThat(URI.create(place.text("artifactLocation", "uri")).getPath()).isEqualTo(CHART + "/templates/a.yaml");
        assertThat(place.at("region", "startLine").numberOr(0)).isEqualTo(5);
        assertThat(run.items("invocations").get(0).items("toolExecutionNotifications"))
                .hasSize(1);
    }

    @Test
    void jsonHasTheFactsAsFields() {
        JsonValue json = Json.read(FindingFormat.JSON.write(validate()));
        JsonValue first = json.items("findings").get(0);
        assertThat(json.fields()).containsEntry("passed", false).containsEntry("objects", 2L);
        assertThat(json.items("unchecked")).map(kind -> kind.text("kind")).containsExactly("Widget");
        assertThat(first.fields()).containsEntry("rule", "wrong-type").containsEntry("field", "immutable");
        assertThat(first.text("location", "file")).isEqualTo("--set fixed");
        assertThat(first.at("copiedBy", "line").numberOr(0)).isEqualTo(4);
    }

    @Test
    void lintsFindingsAreOnFilesThatExist() {
        work.write(CHART + "/templates/b.yaml", "a: b\nc: {{ .Values.x.y }}");
        List<LintReport> reports =
                Linter.builder().workingFolder(work.path("")).build().lint(List.of(Path.of(CHART), Path.of("absent")));
        assertThat(FindingFormat.GITHUB
                        .write(reports, List.of(), Finding.Severity.INFO, work.path(""))
                        .lines())
                .map(line ->
                        line.substring(0, line.indexOf("::", 2)).replaceFirst("Chart.yaml,line=\\d+", "Chart.yaml"))
                .containsExactly(
                        "::notice file=charts/my shop%2Cv2/Chart.yaml,title=lint",
                        "::notice file=charts/my shop%2Cv2/Chart.yaml,title=lint",
                        "::error file=charts/my shop%2Cv2/templates/b.yaml,line=2,title=lint",
                        "::error title=not-a-chart");
    }

    private Validation validate() {
        return Validator.builder()
                .workingFolder(work.path(""))
                .values(Values.builder().set("fixed=1").build())
                .build()
                .validate(Path.of(CHART));
    }
}
