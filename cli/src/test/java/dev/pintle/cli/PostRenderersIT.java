package dev.pintle.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintle.testbed.Programs;
import dev.pintle.testbed.cluster.Cluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A post-renderer gets the same bytes from Pintle as from Helm, and its answer gives the same output. */
class PostRenderersIT {
    private static final String SETTINGS = """
            apiVersion: v1
            kind: ConfigMap
            metadata:
                name: settings # renamed
            data: {colour: {{ required "no colour" .Values.colour }} }
            """;

    @AutoClose
    private final CliWorkspace work = new CliWorkspace();

    @BeforeEach
    void writeChartAndPlugin() {
        work.set("HELM_PLUGINS", work.path("plugins").toString());
        work.write("plugins/sh/plugin.yaml", """
                apiVersion: v1
                name: sh
                version: 1.0.0
                type: postrenderer/v1
                runtime: subprocess
                runtimeConfig: {platformCommand: [{command: sh}]}
                """);
        work.write("c/Chart.yaml", "apiVersion: v2\nname: c\nversion: 1.0.0\n");
        work.write("c/values.yaml", "colour: red\n");
        work.write("c/templates/settings.yaml", SETTINGS);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "echo|error while running post render on files: post-renderer \"sh\" produced empty output",
                "exit 3|error while running post render on files: failed to invoke post-renderer plugin \"sh\"",
                "echo a: [|error while parsing post rendered output: error parsing YAML: MalformedYAMLError: yaml: line",
                "echo text|error parsing YAML: wrong node kind: expected MappingNode but got ScalarNode",
                "cat; echo --- a: 1|invalid document separator: --- a: 1",
                "echo kind: [a]|YAML parse error on generated-by-postrender-0.yaml"
            })
    void aBadAnswerIsRefusedInHelmsWords(String script, String phrase) {
        String command = "template c" + through(script);
        assertThat(work.refusal(command)).contains(phrase);
        assertThat(work.run(Programs.helm(), command, "").err()).contains(phrase);
    }

    @Test
    void aPathGetsAPluginThatWrapsIt() {
        Path program = work.write("my-hook.sh", "#!/bin/sh\nsed s/red/blue/\n");
        assertThat(program.toFile().setExecutable(true)).isTrue();
        String message = work.refusal("template c --post-renderer ./my-hook.sh");
        assertThat(message).contains("plugin: {Name:./my-hook.sh Type:postrenderer/v1} not found");

        work.write("plugins/my-renderer/plugin.yaml", message.substring(message.indexOf("  apiVersion")));

        assertThat(work.pintle("template c --post-renderer my-renderer").out()).contains("colour: blue");
        assertThat(work.refusal("template c --post-renderer other"))
                .contains("not found")
                .doesNotContain("apiVersion");
        assertThat(work.refusal("template c --post-renderer sh --post-renderer sh"))
                .contains("more than once");
    }

    @Test
    void theKustomizeExampleGivesHelmsOutput() throws IOException {
        Programs.locate("kustomize");
        Path examples = Path.of("../examples").toAbsolutePath();
        Files.createSymbolicLink(work.path("plugins/kustomize"), examples.resolve("kustomize"));
        Files.createSymbolicLink(work.path("shop"), examples.resolve("shop"));
        String command = "template shop shop --post-renderer kustomize";
        assertThat(work.pintle(command).out())
                .contains("team: retail", "revisionHistoryLimit: 3", "# Source: shop/templates/")
                .isEqualTo(work.succeed(Programs.helm(), command).out());
    }

    @Test
    void eachCommandOnAClusterRunsItOnce() {
        String namespace = Cluster.shared().newNamespace();
        work.set("KUBECONFIG", Cluster.shared().kubeconfig(namespace).toString());
        work.write("c/crds/early.yaml", "{apiVersion: v1, kind: ConfigMap, metadata: {name: early}}\n");
        // The chart's own name is taken, so a check of what the templates wrote would refuse the install.
        work.succeed(Programs.named("kubectl"), "create configmap settings");
        String renaming = through("echo ran >> runs; sed 's/name: settings/name: changed/'");

        assertThat(work.refusal("install r c --set colour=" + renaming)).contains("no colour");
        assertThat(work.succeed(Programs.named("kubectl"), "get configmaps").out())
                .doesNotContain("early");
        work.pintle("install r c" + renaming);
        assertThat(work.pintle("diff upgrade r c --set colour=blue" + renaming).out())
                .contains("changed, ConfigMap (v1) has changed");
        work.pintle("upgrade r c --upgrade-crds --set colour=blue" + renaming);

        assertThat(work.path("runs")).hasContent("ran\nran\nran\n");
        assertThat(work.succeed(Programs.named("kubectl"), "get configmap changed -o jsonpath={.data.colour}")
                        .out())
                .isEqualTo("blue");
        String stored = work.pintle("get manifest r").out();
        work.succeed(Programs.helm(), "upgrade r c --set colour=blue" + renaming);
        assertThat(work.pintle("get manifest r").out()).contains("# renamed").isEqualTo(stored);
    }

    private String through(String script) {
        work.write("script", script);
        return " --post-renderer sh --post-renderer-args script";
    }
}
