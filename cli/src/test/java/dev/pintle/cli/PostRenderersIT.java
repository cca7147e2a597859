package dev.pintle.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintle.testbed.Programs;
import dev.pintle.testbed.cluster.Cluster;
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
class PostRenderersIT {
    private static final String SETTINGS = """
            apiVersion: v1
            kind: ConfigMap
            metadata:
                name: settings # renamed
            data: {colour: {{ required "no colour" .Values.colour }} }
            """;

    @AutoClose
    private final Desk desk = new Desk();

    @BeforeEach
    void writeChartAndPlugin() {
        desk.set("HELM_PLUGINS", desk.path("plugins").toString());
        desk.write("plugins/sh/plugin.yaml", """
                apiVersion: v1
                name: sh
                version: 1.0.0
                type: postrenderer/v1
                runtime: subprocess
                runtimeConfig: {platformCommand: [{command: sh}]}
                """);
        desk.write("c/Chart.yaml", "apiVersion: v2\nname: c\nversion: 1.0.0\n");
        desk.write("c/values.yaml", "colour: red\n");
        desk.write("c/templates/settings.yaml", SETTINGS);
    }

    @Test
    void commentsAndStylesAreRewrittenAsByHelm() throws IOException {
        String files = "\n" + Files.readString(Path.of("src/test/resources/postrender/templates.txt"));
        Arrays.stream(files.split("\n=== "))
                .skip(1)
                .map(file -> file.split("\n", 2))
                .forEach(file -> desk.write("c/templates/" + file[0], file[1] + "\n"));

        String helms = desk.succeed(Programs.helm(), "template c" + through("tee helms"))
                .out();
        String ours = desk.pintle("template c" + through("tee ours")).out();

        assertThat(desk.path("ours"))
                .content()
                .contains("postrender-filename")
                .isEqualTo(Files.readString(desk.path("helms")));
        assertThat(ours).contains("# below kind").isEqualTo(helms);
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
        String command = "template c" + through(script);
        assertThat(desk.pintle(command).out())
                .isEqualTo(desk.succeed(Programs.helm(), command).out());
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
        assertThat(desk.refusal(command)).contains(phrase);
        assertThat(desk.run(Programs.helm(), command, "").err()).contains(phrase);
    }

    @Test
    void aTemplateThatWritesBadYamlIsBlamed() {
        desk.write("c/templates/bad.yaml", "a: 1\nb: {{ \"c: d\" }}\n");
        assertThat(desk.refusal("template c" + through("tee ran")))
                .contains(
                        "error merging manifests: parsing c/templates/bad.yaml: MalformedYAMLError", "{{ \"c: d\" }}");
        assertThat(desk.path("ran")).doesNotExist();
    }

    @Test
    void aPathGetsAPluginThatWrapsIt() {
        Path program = desk.write("my-hook.sh", "#!/bin/sh\nsed s/red/blue/\n");
        assertThat(program.toFile().setExecutable(true)).isTrue();
        String message = desk.refusal("template c --post-renderer ./my-hook.sh");
        assertThat(message).contains("plugin: {Name:./my-hook.sh Type:postrenderer/v1} not found");

        desk.write("plugins/my-renderer/plugin.yaml", message.substring(message.indexOf("  apiVersion")));

        assertThat(desk.pintle("template c --post-renderer my-renderer").out()).contains("colour: blue");
        assertThat(desk.refusal("template c --post-renderer other"))
                .contains("not found")
                .doesNotContain("apiVersion");
        assertThat(desk.refusal("template c --post-renderer sh --post-renderer sh"))
                .contains("more than once");
    }

    @Test
    void theKustomizeExampleGivesHelmsOutput() throws IOException {
        Programs.locate("kustomize");
        Path examples = Path.of("../examples").toAbsolutePath();
        Files.createSymbolicLink(desk.path("plugins/kustomize"), examples.resolve("kustomize"));
        Files.createSymbolicLink(desk.path("shop"), examples.resolve("shop"));
        String command = "template shop shop --post-renderer kustomize";
        assertThat(desk.pintle(command).out())
                .contains("team: retail", "revisionHistoryLimit: 3", "# Source: shop/templates/")
                .isEqualTo(desk.succeed(Programs.helm(), command).out());
    }

    @Test
    void eachCommandOnAClusterRunsItOnce() {
        String namespace = Cluster.shared().newNamespace();
        desk.set("KUBECONFIG", Cluster.shared().kubeconfig(namespace).toString());
        desk.write("c/crds/early.yaml", "{apiVersion: v1, kind: ConfigMap, metadata: {name: early}}\n");
        // The chart's own name is taken, so a check of what the templates wrote would refuse the install.
        desk.succeed(Programs.named("kubectl"), "create configmap settings");
        String renaming = through("echo ran >> runs; sed 's/name: settings/name: changed/'");

        assertThat(desk.refusal("install r c --set colour=" + renaming)).contains("no colour");
        assertThat(desk.succeed(Programs.named("kubectl"), "get configmaps").out())
                .doesNotContain("early");
        desk.pintle("install r c" + renaming);
        assertThat(desk.pintle("diff upgrade r c --set colour=blue" + renaming).out())
                .contains("changed, ConfigMap (v1) has changed");
        desk.pintle("upgrade r c --upgrade-crds --set colour=blue" + renaming);

        assertThat(desk.path("runs")).hasContent("ran\nran\nran\n");
        assertThat(desk.succeed(Programs.named("kubectl"), "get configmap changed -o jsonpath={.data.colour}")
                        .out())
                .isEqualTo("blue");
        String stored = desk.pintle("get manifest r").out();
        desk.succeed(Programs.helm(), "upgrade r c --set colour=blue" + renaming);
        assertThat(desk.pintle("get manifest r").out()).contains("# renamed").isEqualTo(stored);
    }

    private String through(String script) {
        desk.write("script", script);
        return " --post-renderer sh --post-renderer-args script";
    }
}
