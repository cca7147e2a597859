package dev.pintle.plugin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pintle.chart.Chart;
import dev.pintle.chart.RenderRequest;
import dev.pintle.testbed.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Pintle reads a program's manifest, and runs a post-renderer, as Helm does. */
class ProgramPluginsIT extends WithPlugins {
    @Test
    void wordsThatLookLikeNumbersOrSwitchesStayAsWritten() {
        writeProgram(
                "y",
                "\uFEFFname: y\r\nplatformCommand: [{command: echo, args: [0755, 1.10, yes, ~, &a 7, *a, 1e3]}]\r\n",
                "");

        assertThat(outputOf("y"))
                .isEqualTo("0755 1.10 yes 7 7 1e3\n")
                .isEqualTo(work.helm("y").out());
    }

    @ParameterizedTest
    @MethodSource("dev.pintle.plugin.ProgramPluginsTest#faults")
    void helmRefusesAFaultyPluginToo(String manifest) {
        writeProgram("b", manifest, "#!/bin/sh\r\necho\r\n");

        assertThat(work.run(Programs.helm(), "b", "").exit()).isEqualTo(1);
    }

    @Test
    void aPostRendererThatFailsIsRefusedInHelmsWords() {
        String phrase = "error while running post render on files: failed to invoke post-renderer plugin \"sh\"";
        writeProgram(
                "sh",
                "{apiVersion: v1, name: sh, version: 1.0.0, type: postrenderer/v1, runtime: subprocess,"
                        + " runtimeConfig: {platformCommand: [{command: sh}]}}",
                "");
        work.write("c/Chart.yaml", "{apiVersion: v2, name: c, version: 1.0.0}");
        work.write("c/templates/a.yaml", "kind: A");
        work.write("script", "exit 3");

        assertThat(refusal(() -> render("c", "sh", "script"))).contains(phrase);
        assertThat(work.run(Programs.helm(), "template c --post-renderer sh --post-renderer-args script", "")
                        .err())
                .contains(phrase);
    }

    @Test
    void theKustomizeExampleGivesHelmsOutput() throws IOException {
        Programs.locate("kustomize");
        Path examples = Path.of("../examples").toAbsolutePath();
        Files.createDirectories(work.path("data/plugins"));
        Files.createSymbolicLink(work.path("data/plugins/kustomize"), examples.resolve("kustomize"));
        Files.createSymbolicLink(work.path("shop"), examples.resolve("shop"));

        assertThat(render("shop", "kustomize"))
                .contains("team: retail", "revisionHistoryLimit: 3", "# Source: shop/templates/")
                .isEqualTo(work.helm("template shop shop --post-renderer kustomize")
                        .text());
    }

    private String render(String chart, String postRenderer, String... arguments) {
        RenderRequest request = RenderRequest.builder()
                .releaseName(chart)
                .postRenderer(plugins().postRenderer(postRenderer, List.of(arguments)))
                .build();
        return new String(Chart.load(work.path(chart)).render(request).toBytes(), UTF_8);
    }
}
