package dev.pintle.plugin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pintle.chart.PintleException;
import dev.pintle.repository.Access;
import dev.pintle.repository.ChartReference;
import dev.pintle.repository.Repositories;
import dev.pintle.repository.Repository;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Plugins that are programs, as commands and as getters. */
class ProgramPluginsTest extends WithPlugins {
    /** A manifest for the plugin {@code b}, and why it cannot run. */
    static Stream<Arguments> faults() {
        return """
                {name: b, version: v1.0.0, command: echo} | must be valid semver
                {name: b, command: a, platformCommand: [{command: b}]} | both platformCommand and command
                {apiVersion: v1, name: b, version: 1.0.0, type: cli/v1, runtime: subprocess, config: {x: 1}} | line 1: field x not found
                {apiVersion: v1, name: b, type: cli/v1, runtime: subprocess} | `version` is required
                {name: b, platformCommand: 5} | platformCommand must be a list
                {name: b} | no plugin command is applicable
                {name: b, command: absent-program} | executable file not found
                {name: b, command: $HELM_PLUGIN_DIR/run} | CRLF
                """.lines().map(line -> Arguments.of((Object[]) line.split(" \\| ", 2)));
    }

    @ParameterizedTest
    @MethodSource("faults")
    void aFaultyPluginIsNamedAndSpoilsNoOther(String manifest, String reason) {
        writeProgram("b", manifest, "#!/bin/sh\r\necho\r\n");
        writeProgram("good", "{name: good, command: echo fine}", "");

        boolean loads = plugins().list().size() == 2;
        assertThat(loads ? refusal(() -> exitOf("b", "")) : warnings.get(0)).contains(reason);
        assertThat(outputOf("good")).isEqualTo("fine\n");
    }

    @Test
    void aCommandGetsItsArgumentsAndInputAndGivesItsExitCode() {
        writeProgram("p", "{name: p, command: $HELM_PLUGIN_DIR/run first}", """
                #!/bin/sh
                for word; do echo "[$word]"; done
                cat
                exit 3
                """);

        assertThat(exitOf("p", "typed\n", "a b", "$HOME")).isEqualTo(3);
        assertThat(takePrinted()).isEqualTo("[first]\n[a b]\n[$HOME]\ntyped\n");
    }

    @Test
    void aGetterThatFailsOrIsMissingIsNamed() {
        writeProgram("get", "{name: get, downloaders: [{command: run, protocols: [my]}]}", "#!/bin/sh\nexit 1\n");

        try (Repositories repositories = repositories()) {
            assertThat(refusal(() -> repositories.fetch(ChartReference.of("my://bucket/absent.tgz"))))
                    .contains("plugin \"get\" exited with error");
            assertThat(refusal(() -> repositories.add(Repository.of("s", "other://a", Access.standard()))))
                    .contains("could not find protocol handler for: other");
        }
    }

    @Test
    void aGetterGetsNoLoginThatIsForAnotherHost() {
        writeProgram("get", "{name: get, downloaders: [{command: run, protocols: [my]}]}", """
                #!/bin/sh
                echo "$4 as $HELM_PLUGIN_PASSWORD." >> calls
                echo '{apiVersion: v1, entries: {c: [{apiVersion: v2, name: c, version: 1.0.0, urls: ["my://other/c.tgz"]}]}}'
                """);

        try (Repositories repositories = repositories()) {
            repositories.add(Repository.of("r", "my://own", Access.standard().login("me", "secret")));
            assertThatThrownBy(() -> repositories
                            .fetch(ChartReference.of("r/c"))
                            .archive()
                            .load())
                    .isInstanceOf(PintleException.class);
        }
        assertThat(work.path("calls")).hasContent("my://own/index.yaml as secret.\nmy://other/c.tgz as .");
    }
}
