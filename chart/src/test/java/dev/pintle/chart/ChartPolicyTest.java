package dev.pintle.chart;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pintle.gotemplate.Limits;
import dev.pintle.testbed.Scratch;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ChartPolicyTest {
    private static final String OUTWARD = "an untrusted chart may have only links that lead to its own files";

    @AutoClose
    private final Scratch folder = new Scratch();

    private final Path root = folder.path().resolve("c");

    @BeforeEach
    void writeChart() {
        folder.write("c/Chart.yaml", TestCharts.METADATA);
        folder.write("c/templates/a.yaml", "a: 1");
    }

    @Test
    void anUntrustedSchemaFetchesNothingWhateverTheRequestSays() {
        folder.write("c/values.schema.json", "{\"$ref\": \"http://127.0.0.1/types.json\"}");
        List<URI> fetched = new ArrayList<>();
        SchemaFetcher fetcher = uri -> {
            fetched.add(uri);
            return "{}".getBytes(UTF_8);
        };
        RenderRequest.Builder request =
                RenderRequest.builder().schemaFetcher(fetcher).policy(ChartPolicy.standard());
        Linter linter = Linter.builder()
                .policy(ChartPolicy.untrusted())
                .policy(ChartPolicy.standard())
                .schemaFetcher(fetcher)
                .build();

        assertThatThrownBy(() ->
                        untrusted().withVersion("2.0.0").withAppVersion("2").render(request.build()))
                .hasMessageContaining("may refer only to the chart's own files");
        assertThat(linter.lint(List.of(root)).get(0).findings())
                .anyMatch(finding -> finding.message().contains("may refer only to the chart's own files"));
        assertThat(fetched).isEmpty();

        Chart.load(root).render(request.build());
        assertThat(fetched).hasSize(1);
    }

    @Test
    void anUntrustedChartResolvesNoName() {
        folder.write("c/templates/a.yaml", "a: '{{ getHostByName `127.0.0.1` }}'");
        RenderRequest.Builder request = RenderRequest.builder().resolveHostNames(true);
        assertThat(TestCharts.firstManifest(Chart.load(root), request)).isEqualTo("a: '127.0.0.1'");
        assertThat(TestCharts.firstManifest(untrusted(), request)).isEqualTo("a: ''");
        assertThat(TestCharts.firstManifest(Chart.load(root), request.policy(ChartPolicy.untrusted())))
                .isEqualTo("a: ''");
    }

    @Test
    void theCallersOwnLookupIsNotAskedAboutOtherNamespaces() {
        folder.write(
                "c/templates/a.yaml",
                "a: {{ range list `mine` `theirs` `` }}{{ len (lookup `v1` `Secret` . `s`) }}{{ end }}");
        List<String> asked = new ArrayList<>();
        List<Warning> warnings = new ArrayList<>();
        RenderRequest.Builder request = RenderRequest.builder()
                .namespace("mine")
                .onWarning(warnings::add)
                .lookup((apiVersion, kind, namespace, name) -> {
                    asked.add(namespace);
                    return Map.of("metadata", Map.of("namespace", namespace));
                });

        assertThat(TestCharts.firstManifest(untrusted(), request)).isEqualTo("a: 100");
        assertThat(asked).containsExactly("mine");
        assertThat(warnings).singleElement().asString().contains("sees only the namespace \"mine\"");
    }

    @ParameterizedTest
    @ValueSource(strings = {"file.txt", "values.yaml", ".helmignore", "ci/a-values.yaml", "charts/s.tgz", "charts/s"})
    void aLinkOutOfAnUntrustedChartIsRefused(String name) throws IOException {
        folder.write("c-outside/Chart.yaml", "{name: leak, version: [");
        Path target = folder.path().resolve(name.equals("charts/s") ? "c-outside" : "c-outside/Chart.yaml");
        Files.createDirectories(root.resolve(name).getParent());
        Files.createSymbolicLink(root.resolve(name), target);
        Linter linter =
                Linter.builder().policy(ChartPolicy.untrusted()).subcharts(true).build();

        assertThatThrownBy(this::untrusted).hasMessage("cannot load " + name + ": " + OUTWARD);
        assertThat(linter.lint(List.of(root)))
                .singleElement()
                .satisfies(report -> assertThat(report.refusal()).contains("cannot load " + name + ": " + OUTWARD));
    }

    @Test
    void aLinkInsideWorksAndABrokenOneTellsNothing() throws IOException {
        Files.createSymbolicLink(root.resolve("templates/b.yaml"), Path.of("a.yaml"));
        assertThat(untrusted().render(Values.empty()).manifests()).hasSize(2);

        Files.createSymbolicLink(root.resolve("broken"), folder.path().resolve("absent"));
        assertThatThrownBy(this::untrusted).hasMessageContaining(OUTWARD);
    }

    @Test
    void aRequestCanLowerTheLimitsOfAChartButNotRaiseThem() {
        folder.write("c/templates/a.yaml", "a: {{ len (until 500) }}");
        Chart chart =
                Chart.load(root, ChartPolicy.standard().limits(Limits.standard().items(400)));
        Limits higher = Limits.standard().items(1000);

        assertThatThrownBy(() -> higher.around(() -> chart.render(RenderRequest.builder()
                        .limits(higher)
                        .policy(ChartPolicy.standard().limits(higher))
                        .build())))
                .hasMessageContaining("limit of 400 in");
        assertThatThrownBy(() -> chart.render(RenderRequest.builder()
                        .limits(Limits.standard().items(300))
                        .build()))
                .hasMessageContaining("limit of 300 in");
        assertThat(TestCharts.firstManifest(
                        Chart.load(root), RenderRequest.builder().limits(higher)))
                .isEqualTo("a: 500");
    }

    @Test
    void changingOneLimitOfTheUntrustedPolicyKeepsTheOthers() {
        folder.write("c/templates/a.yaml", "a: {{ len (repeat 20000000 `a`) }}");
        Chart chart = Chart.load(
                root, ChartPolicy.untrusted().limits(Limits.standard().memory(256)));
        assertThatThrownBy(() -> chart.render(Values.empty())).hasMessageContaining("limit of 16 MiB");
    }

    @ParameterizedTest
    @ValueSource(strings = {"templates/a.yaml", "crds/a.yaml"})
    void theObjectsThatAliasesMakeCountAsMemory(String file) {
        // Each document is 20 KB of text, and 1 MB as an object.
        String document = "---\na: &a " + "x".repeat(20_000) + "\nb: [" + "*a, ".repeat(50) + "]\n";
        ChartPolicy policy = ChartPolicy.untrusted().limits(Limits.standard().memory(16));
        folder.write("c/" + file, document.repeat(5));
        assertThat(Chart.load(root, policy).render(Values.empty()).toBytes()).isNotEmpty();

        folder.write("c/" + file, document.repeat(20));
        Chart chart = Chart.load(root, policy);
        assertThatThrownBy(() -> chart.render(Values.empty())).hasMessageContaining("limit of 16 MiB");
        if (file.startsWith("crds")) {
            assertThatThrownBy(() -> chart.crds(RenderRequest.builder().build()))
                    .hasMessageContaining("limit of 16 MiB");
        }
    }

    @Test
    void aStreamIsReadNoFurtherThanTheLimitOnAChart() {
        ByteArrayInputStream upload = new ByteArrayInputStream(new byte[4 << 20]);
        ChartPolicy policy = ChartPolicy.untrusted().limits(Limits.standard().chart(1));
        assertThatThrownBy(() -> Chart.load("upload.tgz", upload, policy))
                .hasMessageStartingWith("upload.tgz is larger than the limit of 1 MiB (to allow more, raise chart");
        assertThat(upload.available()).isPositive();
    }

    private Chart untrusted() {
        return Chart.load(root, ChartPolicy.untrusted());
    }
}
