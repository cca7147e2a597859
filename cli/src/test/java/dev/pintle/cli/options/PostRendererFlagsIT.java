package dev.pintle.cli.options;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintle.cli.CliWorkspace;
import dev.pintle.testbed.Programs;
import dev.pintle.testbed.cluster.Cluster;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** How {@code --post-renderer} finds its plugin, and when the commands run it. */
class PostRendererFlagsIT {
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

    @Test
    void anEmptyAnswerIsRefusedInHelmsWords() {
        String command = "template c" + through("echo");
        String phrase = "error while running post render on files: post-renderer \"sh\" produced empty output";

        assertThat(work.refusal(command)).contains(phrase);
        assertThat(work.run(Programs.helm(), command, "").err()).contains(phrase);
    }

    @Test
    void aPathGetsAPluginThatWrapsIt() {
        work.writeExecutable("my-hook.sh", "#!/bin/sh\nsed s/red/blue/\n");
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
        work.helm("upgrade r c --set colour=blue" + renaming);
        assertThat(work.pintle("get manifest r").out()).contains("# renamed").isEqualTo(stored);
    }

    private String through(String script) {
        work.write("script", script);
        return " --post-renderer sh --post-renderer-args script";
    }
}
