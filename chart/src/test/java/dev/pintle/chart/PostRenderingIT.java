package dev.pintle.chart;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pintle.testbed.Programs;
import dev.pintle.testbed.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A post-renderer gets the same bytes from Pintle as from Helm, and its answer gives the same output. */
class PostRenderingIT {
    private static final String TEMPLATE = "template c --post-renderer sh --post-renderer-args script";

    @AutoClose
    private final Workspace work = new Workspace();

    @BeforeEach
    void writeChartAndHelmsPlugin() {
        work.write("data/plugins/sh/plugin.yaml", """
                apiVersion: v1
                name: sh
                version: 1.0.0
                type: postrenderer/v1
                runtime: subprocess
                runtimeConfig: {platformCommand: [{command: sh}]}
                """);
        work.write("c/Chart.yaml", "apiVersion: v2\nname: c\nversion: 1.0.0\n");
        work.write("c/templates/settings.yaml", """
                apiVersion: v1
                kind: ConfigMap
                metadata:
                    name: settings # renamed
                data: {colour: red }
                """);
    }

    @Test
    void commentsAndStylesAreRewrittenAsByHelm() throws IOException {
        String files = "\n" + Files.readString(Path.of("src/test/resources/postrender/templates.txt"));
        Arrays.stream(files.split("\n=== "))
                .skip(1)
                .map(file -> file.split("\n", 2))
                .forEach(file -> work.write("c/templates/" + file[0], file[1] + "\n"));
        work.write("script", "tee helms");
        String helms = work.helm(TEMPLATE).text();

        assertThat(renderThrough("tee ours")).contains("# below kind").isEqualTo(helms);
        assertThat(work.read("ours")).contains("postrender-filename").isEqualTo(work.read("helms"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "cat; printf -- '--- # new\\r\\nkind: Secret\\r\\nmetadata: {annotations: {helm.sh/hook: test}}\\r\\n'",
                "printf -- '---\\n# top\\n\\nkind: B\\n---\\n\\n---\\nkind:   A\\n'",
                "echo '{\"kind\": \"List\", \"items\": [{\"kind\": \"B\"}, {\"kind\": \"A\"}]}'",
                "echo '# nothing'"
            })
    void anAnswerIsSplitAsByHelm(String script) {
        assertThat(renderThrough(script)).isEqualTo(work.helm(TEMPLATE).text());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            echo a: [          | error while parsing post rendered output: error parsing YAML: MalformedYAMLError: yaml: line
            echo text          | error parsing YAML: wrong node kind: expected MappingNode but got ScalarNode
            cat; echo --- a: 1 | invalid document separator: --- a: 1
            echo kind: [a]     | YAML parse error on generated-by-postrender-0.yaml
            """)
    void aBadAnswerIsRefusedInHelmsWords(String script, String phrase) {
        assertThatThrownBy(() -> renderThrough(script))
                .isInstanceOf(ChartException.class)
                .hasMessageContaining(phrase);
        assertThat(work.run(Programs.helm(), TEMPLATE, "").err()).contains(phrase);
    }

    @Test
    void aTemplateThatWritesBadYamlIsBlamed() {
        work.write("c/templates/bad.yaml", "a: 1\nb: {{ \"c: d\" }}\n");

        assertThatThrownBy(() -> renderThrough("tee ran"))
                .hasMessageContaining("error merging manifests: parsing c/templates/bad.yaml: MalformedYAMLError")
                .isInstanceOfSatisfying(
                        ChartException.class,
                        failure -> assertThat(
                                        failure.explanation().orElseThrow().sourceLine())
                                .contains("{{ \"c: d\" }}"));
        assertThat(work.path("ran")).doesNotExist();
    }

    private String renderThrough(String script) {
        work.write("script", script);
        RenderRequest request = RenderRequest.builder()
                .postRenderer(manifests -> work.run(Programs.at(Path.of("/bin/sh")), "script", manifests)
                        .text())
                .build();
        return new String(Chart.load(work.path("c")).render(request).toBytes(), UTF_8);
    }
}
