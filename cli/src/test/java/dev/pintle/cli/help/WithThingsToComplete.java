package dev.pintle.cli.help;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintle.cli.CliWorkspace;
import dev.pintle.testbed.Program;
import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;

/** A workspace with a repository, a plugin and two contexts for completion to offer. */
abstract class WithThingsToComplete {
    @AutoClose
    final CliWorkspace work = new CliWorkspace();

    @BeforeEach
    void addARepositoryAPluginAndContexts() {
        work.write("config/repositories.yaml", "repositories: [{name: team, url: 'https://me:secret@charts.invalid'}]");
        work.write("cache/repository/team-index.yaml", """
                apiVersion: v1
                entries:
                  shop:
                  - {apiVersion: v2, name: shop, version: 1.1.0, description: "Sells\\e[2J\\nthings", urls: [b.tgz]}
                  - {apiVersion: v2, name: shop, version: 1.0.0, urls: [a.tgz]}
                  shopfront:
                  - {apiVersion: v2, name: shopfront, version: 3.0.0, urls: [c.tgz]}
                """);
        work.write("data/plugins/greet/plugin.yaml", "{name: greet, version: 1.0.0, command: echo}");
        work.write("kubeconfig", "contexts: [{name: 'arn:one', context: {}}, {name: two, context: {}}]");
        work.write("tested/Chart.yaml", "");
    }

    void writeCompleter(String plugin) {
        Path script = work.write(
                "data/plugins/" + plugin + "/plugin.complete",
                "#!/bin/sh\nprintf '%s\\nmore\\tmeaning\\n\\n:4\\n' \"$*@$HELM_NAMESPACE\"\n");
        assertThat(script.toFile().setExecutable(true)).isTrue();
    }

    String complete(String line) {
        Program.Result result = work.pintle("__completeNoDesc " + line);
        assertThat(result.err()).isEmpty();
        return result.text().strip().replace('\n', ' ');
    }
}
