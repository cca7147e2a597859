package dev.pintle.builds;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pintle.builds.internal.ChartVersions;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a build tool says, in the terms of Helm. */
class TranslationsTest {
    @ParameterizedTest
    @CsvSource({
        "1.2.3, 1.2.3",
        "1.0-SNAPSHOT, 1.0.0-SNAPSHOT",
        "7, 7.0.0",
        "1.2.3.Final, 1.2.3",
        "1.2.3.RC1, 1.2.3-RC1",
        "1.2.3.4, 1.2.3+4",
        "1.2.3.4-SNAPSHOT, 1.2.3-SNAPSHOT+4",
        "2026.01.00, 2026.1.0",
        "1.100.3-rc.01+b.07, 1.100.3-rc.1+b.07",
        "1.0-my_branch-SNAPSHOT, 1.0.0-my-branch-SNAPSHOT"
    })
    void makesVersionsSemantic(String maven, String chart) {
        assertThat(ChartVersions.of(maven)).isEqualTo(chart);
    }

    @Test
    void namesTheParameterToMend() {
        assertThatThrownBy(() -> ChartVersions.of("main-SNAPSHOT")).hasMessageContaining("set chartVersion");
        assertThatThrownBy(() -> OutputTimestamp.parse("yesterday"))
                .hasMessageContaining("outputTimestamp \"yesterday\"");
    }

    @Test
    void keepsTheTypeOfAValueAndRefusesAMap() {
        assertThat(ChartValue.of("a", "3").type()).isEqualTo(ChartValue.Type.TEXT);
        assertThat(ChartValue.of("a", 3).type()).isEqualTo(ChartValue.Type.NUMBER_OR_BOOLEAN);
        assertThatThrownBy(() -> ChartValue.of("image", Map.of("tag", "1")))
                .hasMessageContaining("a map or a list for image");
    }

    @Test
    void takesOneCharacterForNoTimestamp() {
        assertThat(OutputTimestamp.parse("x")).isEmpty();
        assertThat(OutputTimestamp.parse(null)).isEmpty();
        assertThat(OutputTimestamp.parse("0")).contains(Instant.EPOCH);
    }

    @Test
    void saysAProxyInVariables() {
        ProxyServer proxy = new ProxyServer(
                "http",
                "http.invalid",
                8080,
                "a b",
                "p@ss+",
                "*.corp.invalid| 10.* |192.168.*.*|*wiki.invalid|build-*|exact.invalid");
        List<String> warnings = new ArrayList<>();

        assertThat(ProxyVariables.over(Map.of("no_proxy", "own.invalid"), List.of(proxy), warnings::add))
                .containsEntry("HTTP_PROXY", "http://a%20b:p%40ss%2B@http.invalid:8080")
                .containsEntry("HTTPS_PROXY", "http://a%20b:p%40ss%2B@http.invalid:8080")
                .containsEntry(
                        "NO_PROXY", ".corp.invalid,10.0.0.0/8,192.168.0.0/16,wiki.invalid,exact.invalid,own.invalid");
        assertThat(warnings).singleElement().asString().contains("build-*");
    }

    @Test
    void prefersTheProxyOfTheProtocolAndOtherwiseKeepsTheEnvironment() {
        Map<String, String> environment = Map.of("HTTPS_PROXY", "http://own.invalid");

        assertThat(ProxyVariables.over(environment, List.of(), warning -> {})).isEqualTo(environment);
        assertThat(ProxyVariables.over(environment, List.of(proxy("http"), proxy("https")), warning -> {}))
                .containsEntry("HTTP_PROXY", "http://http.invalid:8080")
                .containsEntry("HTTPS_PROXY", "http://https.invalid:8080");
    }

    private static ProxyServer proxy(String protocol) {
        return new ProxyServer(protocol, protocol + ".invalid", 8080, null, null, null);
    }
}
