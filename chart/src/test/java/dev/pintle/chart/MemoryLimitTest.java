package dev.pintle.chart;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pintle.gotemplate.Limits;
import dev.pintle.testbed.Scratch;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Charts whose every value is within its own limit, and whose sum is not. */
class MemoryLimitTest {
    private static final Limits SMALL = Limits.standard().memory(16);
    private static final String REFUSAL = "needs more memory than the limit of 16 MiB";

    /** A text that runs itself again, each time with more at its end. */
    private static String growingTpl(String growth) {
        return "{{ $t := `{{ tpl (print .t .more) (dict \"t\" (print .t .more) \"more\" .more) }}` }}"
                + "{{ tpl $t (dict `t` $t `more` `" + growth + "`) }}";
    }

    private static String hundredOf(String value) {
        return "{{ $l := list }}{{ range 100 }}{{ $l = append $l (" + value + ") }}{{ end }}";
    }

    static Stream<String> hoards() {
        return Stream.of(
                hundredOf("repeat 1000000 `x`"),
                hundredOf("slice (until 100000) 0 1"),
                hundredOf("splitList `,` (repeat 10000 `abc,`)"),
                hundredOf("print `[[` (repeat 10000 `1,`) `1]]` | fromJsonArray"),
                hundredOf("print `a: ` (repeat 500000 `x`) | fromYaml"),
                growingTpl("{{ 1 }}"),
                growingTpl("x".repeat(300)),
                "{{ define `a` }}{{ include `a` (print . (repeat 100000 `x`)) }}{{ end }}{{ include `a` `` }}",
                "{{ define `a` }}{{ template `a` (append . 1) }}{{ end }}{{ template `a` list }}",
                "{{ define `a` }}{{ $l := until 100000 }}{{ include `a` . }}{{ end }}{{ include `a` 1 }}",
                "{{ define `a` }}{{ template `a` (dict `a` (deepCopy .)) }}{{ end }}{{ template `a` dict }}",
                "{{ define `a` }}{{ print (repeat 1000000 `x`) (include `a` .) }}{{ end }}{{ include `a` 1 }}",
                "{{ $d := dict }}{{ range 9999 }}{{ $_ := set $d (print .) (repeat 1000000 `x`) }}{{ end }}",
                "{{ $d := dict }}{{ range 9999 }}{{ $_ := merge $d (dict `a` (dict (print .) (repeat 99999 `x`))) }}{{ end }}",
                "{{ $_ := print `[` (repeat 300000 `{},`) `1]` | fromJsonArray }}",
                "{{ $_ := print `[` (repeat 300000 `{},`) `1]` | fromYamlArray }}",
                "{{ $_ := print `a = [` (repeat 300000 `{},`) `1]` | fromToml }}",
                "{{ $_ := repeat 2000000 `<` | toJson }}",
                "{{ $_ := regexMatch (repeat 300 `a{1000}`) `a` }}",
                "{{ range 100 }}{{ repeat 1000000 `x` }}{{ end }}",
                "{{ repeat 100000 \"a: 1\\n---\\n\" }}",
                "a: [{{ repeat 300000 `1,` }}]");
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("hoards")
    void whatTemplatesHoldAddsUp(String template) {
        assertRefused(TestCharts.of("templates/a.yaml", template));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{{ range 300 }}{{ $_ := repeat 1000000 `x` }}{{ $_ = until 30000 }}{{ end }}",
                "{{ define `a` }}{{ if lt .n 300 }}{{ include `a` (dict `n` (add1 .n) `s` (default 1 .s)) }}{{ end }}{{ end }}"
                        + "{{ include `a` (dict `n` 0 `s` (repeat 1000000 `x`)) }}"
            })
    void garbageAndSharedValuesDoNotAddUp(String template) {
        Chart chart = TestCharts.of("templates/a.yaml", template + "a: 1");
        assertThat(TestCharts.firstManifest(chart, RenderRequest.builder().limits(SMALL)))
                .isEqualTo("a: 1");
    }

    @Test
    void whatSubchartsPutIntoTheirValuesAddsUp() {
        assertRefused(TestCharts.of(
                inTwentySubcharts("templates/a.yaml", "{{ $_ := set .Values `x` (repeat 2000000 `x`) }}")));
    }

    @Test
    void theValuesFilesOfALoadAddUp() {
        String[] files = inTwentySubcharts("values.yaml", "a: [" + "{},".repeat(10_000) + "]");
        assertThatThrownBy(() -> SMALL.around(() -> TestCharts.of(files))).hasMessageContaining(REFUSAL);
    }

    @Test
    void theErrorsOfASchemaAddUp() {
        assertRefused(TestCharts.of("values.schema.json", TestCharts.doublingSchema("{\"type\": \"string\"}")));
    }

    @Test
    void aliasesOfAliasesAddUp() {
        try (Scratch folder = new Scratch()) {
            for (int level = 0; level < 12; level++) {
                String alias = "{name: s, version: 1.0.0, alias: a#},";
                String aliases = alias.replace('#', '1') + alias.replace('#', '2') + alias.replace('#', '3');
                folder.write(
                        "charts/s/".repeat(level) + "Chart.yaml",
                        "{apiVersion: v2, name: s, version: 1.0.0, dependencies: [" + (level < 11 ? aliases : "")
                                + "]}");
            }
            assertRefused(Chart.load(folder.path()));
        }
    }

    private static String[] inTwentySubcharts(String name, String content) {
        List<String> files = new ArrayList<>();
        for (int i = 0; i < 20; i++) {
            String folder = "charts/s" + i + "/";
            files.addAll(List.of(folder + "Chart.yaml", "{name: s" + i + ", version: 1.0.0}", folder + name, content));
        }
        return files.toArray(String[]::new);
    }

    private static void assertRefused(Chart chart) {
        assertThatThrownBy(
                        () -> chart.render(RenderRequest.builder().limits(SMALL).build()))
                .isInstanceOf(ChartException.class)
                .hasMessageContaining(REFUSAL);
    }
}
