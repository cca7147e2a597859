package dev.pintle.chart;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Input on which Helm runs out of memory, overflows its stack or never ends. */
class LimitsTest {
    private static final String SELF = "{{ $d := dict }}{{ $_ := set $d \"d\" $d }}";

    static Stream<List<String>> runaways() {
        return Stream.of(
                List.of(
                        "{{ $_ := set .Values \"t\" \"{{ tpl .Values.t . }}\" }}{{ tpl .Values.t . }}",
                        "maximum template depth"),
                List.of(
                        "{{ define \"a\" }}{{ template \"a\" }}{{ end }}{{ template \"a\" }}",
                        "maximum template depth"),
                List.of(
                        "{{ define \"a\" }}{{ include \"a\" . }}{{ end }}{{ include \"a\" . }}",
                        "nested reference name: a"),
                List.of("{{ tpl (repeat 400000 \"{{1}}\") . }}", "more tokens than the limit of 1000000"),
                List.of("a: &a " + "x".repeat(1_000_000) + "\nb:\n" + "- *a\n".repeat(3000), "aliases written out"),
                List.of("{{ repeat 10000000000 \"a\" }}", "limit of 128 MiB"),
                List.of("{{ repeat 100000 \"\\n\" | indent 100000 }}", "limit of 128 MiB"),
                List.of("{{ $s := \"a\" }}{{ range 64 }}{{ $s = print $s $s }}{{ end }}", "than the limit of"),
                List.of("{{ $s := repeat 1000000 \"a\" }}{{ range 1000000 }}{{ $s }}{{ end }}", "than the limit of"),
                List.of("{{ until 10000000000 }}", "limit of 5000000"),
                List.of("{{ $l := list 1 }}{{ range 64 }}{{ $l = concat $l $l }}{{ end }}", "limit of 5000000"),
                List.of(
                        "{{ $l := list }}{{ range 64 }}{{ $l = list $l $l }}{{ end }}{{ deepCopy $l }}",
                        "limit of 5000000"),
                List.of(SELF + "{{ $d }}", "contain itself"),
                List.of(SELF + "{{ toYamlPretty $d }}", "limit of"),
                List.of(SELF + "{{ deepCopy $d }}", "contain itself"),
                List.of(SELF + "{{ toToml $d }}", "limit of"),
                List.of(SELF + "{{ merge $d $d }}", "contain itself"),
                List.of("{{ repeat 100000 \"[\" | fromJsonArray }}", "limit of 10000 levels"),
                List.of("{{ repeat 100000 \"- \" | fromYamlArray }}", "limit of 10000 levels"),
                List.of("[".repeat(100_000), "limit of 10000 levels"),
                List.of("{{ " + "(".repeat(100_000), "limit of 10000 levels"),
                List.of("{{ if 1 }}".repeat(100_000), "limit of 10000 levels"),
                List.of("{{ regexMatch (repeat 9000 `a{1000}`) `a` }}", "too large, with its counts"),
                List.of("{{ regexMatch (repeat 300 `\\pL`) `a` }}", "too large, with its counts"),
                List.of("{{ regexMatch (repeat 1001 `(a)`) `a` }}", "more groups than the limit of 1000"),
                List.of("{{ regexMatch (repeat 70000 `a`) `a` }}", "limit of 64 KiB"),
                List.of("{{ repeat 6000000 `a` | fromToml }}", "limit of 5 MiB"),
                List.of("{{ mustRegexMatch \"((a{999}){999}){999}\" \"a\" }}", "invalid repeat count"));
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("runaways")
    void aRunawayIsAShortError(List<String> templateAndLimit) {
        Chart chart = TestCharts.of("templates/a.yaml", templateAndLimit.get(0));
        ChartException error = catchThrowableOfType(
                ChartException.class, () -> chart.render(RenderRequest.builder().build()));
        assertThat(error.getMessage()).contains(templateAndLimit.get(1)).hasSizeLessThan(2000);
        assertThat(error.location()).isPresent();
    }

    @Test
    void exponentialAliasesAreRefused() {
        String yaml = IntStream.range(1, 40)
                .mapToObj(i -> "a" + i + ": &a" + i + " [*a" + (i - 1) + ", *a" + (i - 1) + "]\n")
                .collect(Collectors.joining("", "a0: &a0 x\n", ""));
        assertThatThrownBy(() -> TestCharts.of("values.yaml", yaml)).hasMessageContaining("excessive aliasing");
    }

    @Test
    void aVeryDeepSchemaIsRefused() {
        Chart chart = TestCharts.of("values.schema.json", "{\"not\":".repeat(9000) + "{}" + "}".repeat(9000));

        assertThatThrownBy(() -> chart.render(RenderRequest.builder().build()))
                .hasMessageContaining("limit of 500 levels");
    }

    @Test
    void aVeryDeepValueMissesASchema() {
        Chart chart = TestCharts.of(
                "values.schema.json",
                "{\"properties\":{\"a\":{\"allOf\":[{\"enum\":[1]},{\"const\":1}]}}}",
                "values.yaml",
                "a: " + "[".repeat(900) + "]".repeat(900));

        assertThatThrownBy(() -> chart.render(RenderRequest.builder().build()))
                .isInstanceOf(ChartException.class)
                .hasMessageContaining("too deeply to show");
    }

    @Test
    void theCallersStackMayBeSmall() throws Exception {
        Chart chart = TestCharts.of(
                "templates/a.yaml",
                "{{ define \"n\" }}{{ if lt . 1000 }}{{ include \"n\" (add1 .) }}{{ else }}a: {{ . }}{{ end }}{{ end }}{{ include \"n\" 0 }}");
        FutureTask<String> render = new FutureTask<>(() -> TestCharts.firstManifest(chart, RenderRequest.builder()));
        new Thread(null, render, "small", 256 << 10).start();
        assertThat(render.get()).isEqualTo("a: 1000");
    }
}
