package dev.pintle.chart;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.pintle.gotemplate.Limits;
import java.util.Map;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class RaisedLimitsTest {
    private static final String LONG_LIST = "a: {{ len (until 5000001) }}";

    static Stream<Arguments> justTooLarge() {
        return Stream.of(
                arguments(
                        countTo(30_000, "template"),
                        "depth(100000)",
                        Limits.standard().depth(100_000),
                        30_000),
                arguments(
                        countTo(1500, "include"),
                        "includes(2002)",
                        Limits.standard().includes(2002),
                        1500),
                arguments(
                        "a: {{ " + "(".repeat(15_000) + "1" + ")".repeat(15_000) + " }}",
                        "nesting(20000)",
                        Limits.standard().nesting(20_000),
                        1),
                arguments(
                        "a: {{ len (repeat 134217729 \"a\") }}",
                        "text(256)",
                        Limits.standard().text(256),
                        134_217_729),
                arguments(LONG_LIST, "items(10000000)", Limits.standard().items(10_000_000), 5_000_001));
    }

    @ParameterizedTest(name = "{1}")
    @MethodSource("justTooLarge")
    void followingTheAdviceLetsTheChartRender(String template, String advice, Limits raised, int result) {
        assertThatThrownBy(() -> render(template)).hasMessageContaining("Limits.standard()." + advice);
        assertThat(raised.around(() -> render(template))).isEqualTo("a: " + result);
    }

    @Test
    void raisedLimitsEndWithTheCallOnEveryThread() {
        FutureTask<String> later = new FutureTask<>(() -> render(LONG_LIST));
        Limits.standard().items(10_000_000).around(() -> new Thread(later)).start();

        assertThatThrownBy(later::get).hasMessageContaining("limit of 5000000");
        assertThatThrownBy(() -> render(LONG_LIST)).hasMessageContaining("limit of 5000000");
    }

    @Test
    void anErrorNamesTheRaisedLimitAndTheVariable() {
        Limits limits = Limits.fromEnvironment(Map.of("PINTLE_LIMITS", " Text = 200, depth=60000,"));

        assertThatThrownBy(() -> limits.around(() -> render("{{ repeat 10000000000 \"a\" }}")))
                .hasMessageEndingWith("limit of 200 MiB (to allow more, set for example PINTLE_LIMITS=text=400)");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            dept=1    | write NAME=NUMBER, where NAME is one of depth, nesting, text, items, includes, chart, memory, time
            text      | text must be a whole number from 1 to 1024
            text=1GiB | text must be a whole number from 1 to 1024
            text=0    | text must be a whole number from 1 to 1024
            time=1m   | time must be above 0 and at most 86400 seconds
            text=1025 | text must be a whole number from 1 to 1024
            """)
    void aBadVariableIsRefused(String entry, String problem) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Limits.fromEnvironment(Map.of("PINTLE_LIMITS", "depth=60000," + entry)))
                .withMessage("invalid \"" + entry + "\" in PINTLE_LIMITS: " + problem);
    }

    private static String countTo(int end, String call) {
        return "{{ define \"n\" }}{{ if lt . %d }}{{ %s \"n\" (add1 .) }}{{ else }}a: {{ . }}{{ end }}{{ end }}{{ %s \"n\" 0 }}"
                .replace("%d", String.valueOf(end))
                .replace("%s", call);
    }

    private static String render(String template) {
        return TestCharts.firstManifest(TestCharts.of("templates/a.yaml", template), RenderRequest.builder());
    }
}
