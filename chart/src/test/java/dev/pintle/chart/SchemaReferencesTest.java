package dev.pintle.chart;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pintle.testbed.Scratch;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SchemaReferencesTest {
    @AutoClose
    private final Scratch folder = new Scratch();

    @Test
    void aReferenceStartsAtTheFolderOfItsOwnChart() {
        folder.write(
                "Chart.yaml", "{apiVersion: v2, name: c, version: 1.0.0, dependencies: [{name: s, version: 1.0.0}]}");
        folder.write("values.yaml", "{}");
        folder.write(
                "values.schema.json",
                "{\"allOf\": [{\"$ref\": \"schemas/a%20b.json\"}, {\"$ref\": \"charts/s/own.json\"}]}");
        folder.write("schemas/a b.json", "{\"$ref\": \"../types.json#/$defs/top\"}");
        folder.write("types.json", "{\"$defs\": {\"top\": {\"required\": [\"top\"]}}}");
        folder.write("charts/s/Chart.yaml", "{name: s, version: 1.0.0}");
        folder.write("charts/s/values.schema.json", "{\"$ref\": \"types.json\"}");
        folder.write("charts/s/types.json", "{\"required\": [\"sub\"]}");
        folder.write("charts/s/own.json", "{\"required\": [\"borrowed\"]}");
        Chart chart = Chart.load(folder.path());
        Values right = Values.builder().set("top=1,borrowed=1,s.sub=1").build();

        for (Chart each : List.of(chart, ChartArchive.of(chart).load(ChartPolicy.untrusted()))) {
            assertThatThrownBy(() -> each.render(Values.empty()))
                    .hasMessageContainingAll("property 'top'", "property 'borrowed'", "property 'sub'");
            assertThat(each.render(right).manifests()).isEmpty();
        }
        assertThat(Linter.builder()
                        .values(right)
                        .build()
                        .lint(List.of(folder.path()))
                        .get(0)
                        .findings())
                .noneMatch(finding -> finding.severity() == Finding.Severity.ERROR);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "classpath:secret.json",
                "resource:/secret.json",
                "https://json-schema.org/secret.json",
                "../secret.json"
            })
    void aReferenceReadsNothingFromTheClassPathOrAboveTheChart(String reference) throws IOException {
        folder.write("secret.json", "{\"required\": [\"leaked\"]}");
        folder.write("c/Chart.yaml", TestCharts.METADATA);
        folder.write("c/values.schema.json", "{\"$ref\": \"" + reference + "\"}");
        ClassLoader before = Thread.currentThread().getContextClassLoader();
        try (URLClassLoader loader =
                new URLClassLoader(new URL[] {folder.path().toUri().toURL()}, before)) {
            Thread.currentThread().setContextClassLoader(loader);
            assertThatThrownBy(() -> Chart.load(folder.path().resolve("c")).render(Values.empty()))
                    .hasMessageContaining("failing loading")
                    .hasMessageNotContaining("leaked");
        } finally {
            Thread.currentThread().setContextClassLoader(before);
        }
    }

    @Test
    void aReferenceToADraftNeedsNoFetcher() {
        Chart chart = TestCharts.of(
                "values.schema.json",
                "{\"$ref\": \"http://json-schema.org/draft-07/schema#\"}",
                "values.yaml",
                "title: 1");
        assertThatThrownBy(() -> chart.render(Values.empty())).hasMessageContaining("got number, want string");
    }

    @Test
    void aReferenceToItselfIsAnError() {
        assertThatThrownBy(() ->
                        TestCharts.of("values.schema.json", "{\"$ref\": \"#\"}").render(Values.empty()))
                .hasMessageContaining("nested too deeply");
    }
}
