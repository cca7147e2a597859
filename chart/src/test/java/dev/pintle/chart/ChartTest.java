package dev.pintle.chart;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.pintle.testbed.Scratch;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ChartTest {
    @Test
    void aRenderingIsData() {
        Chart chart = TestCharts.of(
                "templates/web.yaml", "kind: Service\nmetadata: {name: é}",
                "templates/test.yaml", "kind: Pod\nmetadata: {annotations: {helm.sh/hook: test}}",
                "templates/NOTES.txt", "Hello {{ .Release.Name }}",
                "crds/a.yaml", "kind: CustomResourceDefinition");
        Rendering rendering =
                chart.render(RenderRequest.builder().releaseName("shop").build());
        assertThat(chart.name() + " " + chart.version()).isEqualTo("c 1.0.0");
        assertThat(rendering.manifests())
                .map(Manifest::toString)
                .containsExactly("Service/é from c/templates/web.yaml");
        assertThat(rendering.hooks()).map(Manifest::kind).containsExactly("Pod");
        assertThat(rendering.crds()).map(Manifest::source).containsExactly("c/crds/a.yaml");
        assertThat(rendering.notes()).isEqualTo("Hello shop");
    }

    @Test
    void lookupTakesItsDataFromTheCaller() {
        Chart chart = TestCharts.of(
                "templates/a.yaml",
                "{{ $s := lookup \"v1\" \"Secret\" \"ns\" \"é\" }}a: {{ $s.asked }} {{ typeOf $s.generation }}");
        Lookup lookup = (apiVersion, kind, namespace, name) ->
                Map.of("asked", String.join("/", apiVersion, kind, namespace, name), "generation", 1);
        assertThat(TestCharts.firstManifest(chart, RenderRequest.builder().lookup(lookup)))
                .isEqualTo("a: v1/Secret/ns/é int64");
    }

    @Test
    void rendersDoNotSeeEachOthersChanges() {
        Chart chart = TestCharts.of(
                "values.yaml",
                "seen: {}",
                "templates/a.yaml",
                "{{ $_ := set .Values.seen (toString .Values.id) 1 }}{{ $_ := set .Values.own (toString .Values.id) 1 }}a: {{ keys .Values.seen .Values.own }}");
        Values.Builder shared = Values.builder().setJson("own={}");
        List<Values> values = IntStream.range(0, 64)
                .mapToObj(i -> shared.set("id=" + i).build())
                .toList();
        IntStream.range(0, 128)
                .parallel()
                .forEach(i -> assertThat(TestCharts.firstManifest(
                                chart, RenderRequest.builder().values(values.get(i % 64))))
                        .isEqualTo("a: [" + i % 64 + " " + i % 64 + "]"));
        assertThat(values.get(3).toMap()).isEqualTo(Map.of("id", 3L, "own", Map.of()));
    }

    @Test
    void valuesAndManifestsCompareByContent() {
        Values values = Values.builder()
                .set("a.b=1")
                .map(Map.of("a", Map.of("é", List.of(2))))
                .build();
        assertThat(values)
                .isEqualTo(Values.builder().set("a.é={2},a.b=1").build())
                .isNotEqualTo(Values.empty());
        Rendering rendering = TestCharts.of("templates/a.yaml", "a: 1")
                .render(RenderRequest.builder().build());
        assertThat(rendering.manifests().indexOf(rendering.manifests().get(0))).isZero();
    }

    @Test
    void importsThatMakeACycleAreNamed() {
        Chart chart = TestCharts.of(
                "Chart.yaml",
                "{name: c, version: 1.0.0, dependencies: [{name: s, version: 1.0.0, import-values: [{child: m, parent: a}, {child: m, parent: a.b}]}]}",
                "charts/s/Chart.yaml",
                "{name: s, version: 1.0.0}",
                "charts/s/values.yaml",
                "m: {k: 1}");
        assertThatThrownBy(() -> chart.render(RenderRequest.builder().build()))
                .hasMessageContaining("import-values of s put a map inside itself");
    }

    @Test
    void binaryFilesPassUnharmed() {
        byte[] bytes = new byte[4096];
        new Random(1).nextBytes(bytes);
        try (Scratch folder = new Scratch()) {
            folder.write("Chart.yaml", TestCharts.METADATA);
            folder.write("blob", bytes);
            folder.write("templates/a.yaml", "a: {{ .Files.Get \"blob\" | b64enc | b64dec | printf \"%s\" | b64enc }}");
            assertThat(TestCharts.firstManifest(Chart.load(folder.path()), RenderRequest.builder()))
                    .isEqualTo("a: " + Base64.getEncoder().encodeToString(bytes));
        }
    }

    @Test
    void errorsCarryTheirLocation() {
        Chart chart = TestCharts.of("templates/a.yaml", "a: 1\nb: {{ tpl \"{{ div 1 0 }}\" . }}");
        assertThat(catchThrowableOfType(
                                ChartException.class,
                                () -> chart.render(RenderRequest.builder().build()))
                        .location())
                .contains(new Location("c/templates/a.yaml", 2, 4));
    }

    @Test
    void aSchemaReachesOnlyWhatTheCallerFetches() {
        Chart chart =
                TestCharts.of("values.schema.json", "{\"$ref\": \"file:///shared.json\"}", "templates/a.yaml", "a: 1");
        assertThatThrownBy(() -> chart.render(RenderRequest.builder().build()))
                .hasMessageContaining("has no schema fetcher");
        assertThatThrownBy(() -> chart.render(RenderRequest.builder()
                        .schemaFetcher(uri -> "{\"required\": [\"x\"]}".getBytes(UTF_8))
                        .build()))
                .hasMessageContaining("missing property 'x'");
        assertThat(TestCharts.firstManifest(chart, RenderRequest.builder().schemaFetcher(uri -> "{}".getBytes(UTF_8))))
                .isEqualTo("a: 1");
    }
}
