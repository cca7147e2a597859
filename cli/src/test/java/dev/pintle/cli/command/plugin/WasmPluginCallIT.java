package dev.pintle.cli.command.plugin;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintle.cli.CliWorkspace;
import dev.pintle.cli.InProcess;
import dev.pintle.testbed.Program;
import dev.pintle.testbed.Programs;
import dev.pintle.testbed.WasmPlugin;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The command line gives a Wasm plugin the same arguments, variables and requests as Helm does. */
class WasmPluginCallIT {
    @AutoClose
    private final CliWorkspace work = new CliWorkspace();

    @Test
    void aCommandGetsHelmsArgumentsAndGivesItsExitCode() {
        WasmPlugin.install(work, "cli", "", WasmPlugin.module("(call $print (call $input)) (i32.const 7)"));
        Program.Result ours = work.run(InProcess.PINTLE, "w a --c -n x", "");

        assertThat(ours.out())
                .contains("[\"a\",\"--c\"]")
                .isEqualTo(work.run(Programs.helm(), "w a --c -n x", "").out());
        assertThat(ours.exit()).isEqualTo(7);
        assertThat(ours.err()).contains("plugin \"w\" exited with error");
    }

    @Test
    void aCommandGetsHelmsVariables() {
        WasmPlugin.install(work, "cli", "", WasmPlugin.module("(call $print (call $variables))" + WasmPlugin.DONE));
        // The testbed gives Helm this one.
        work.set("GOGC", "400");

        assertThat(variablesUnder(InProcess.PINTLE))
                .isEqualTo(variablesUnder(Programs.helm()))
                .contains("HELM_NAMESPACE=shop");
    }

    private List<String> variablesUnder(Program program) {
        return Stream.of(work.succeed(program, "w -n shop").out().split("\0", -1))
                .filter(variable -> !variable.startsWith("HELM_BIN="))
                .sorted()
                .toList();
    }

    @Test
    void aGetterServesValues() {
        WasmPlugin.install(
                work,
                "getter",
                "",
                WasmPlugin.module("(call $print `dropped`) (call $reply `{\"data\":\"YTogNw==\"}`) (i32.const 0)"));
        work.write("c/Chart.yaml", "{apiVersion: v2, name: c, version: 1.0.0}");
        work.write("c/templates/a.yaml", "a: {{ .Values.a }}");
        String command = "template c -f my://bucket/values.yaml";

        assertThat(work.pintle(command).out())
                .contains("a: 7")
                .isEqualTo(work.helm(command).out());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "repo add r my://bucket/x --username me --password secret",
                "template c -f my://bucket/v.yaml",
                "pull my://bucket/c-1.0.0.tgz"
            })
    void aGetterGetsHelmsMessage(String command) {
        WasmPlugin.install(work, "getter", "", WasmPlugin.module("(call $error (call $input)) (i32.const 1)"));
        work.write("c/Chart.yaml", "{apiVersion: v2, name: c, version: 1.0.0}");

        assertThat(messageUnder(InProcess.PINTLE, command))
                .contains("\"protocol\":\"my\"")
                .isEqualTo(messageUnder(Programs.helm(), command));
    }

    private String messageUnder(Program program, String command) {
        return work.run(program, command, "").err().replaceFirst("(?s).*?(\\{\"href\".*}).*", "$1");
    }

    @Test
    void aGetterGetsHelmsVariables() {
        WasmPlugin.install(work, "getter", "", WasmPlugin.module("(call $error (call $variables)) (i32.const 1)"));

        for (Program program : List.of(InProcess.PINTLE, Programs.helm())) {
            assertThat(work.run(program, "pull my://bucket/c.tgz", "").err())
                    .contains("HELM_NAMESPACE=default")
                    .doesNotContain("HELM_PLUGIN_", "TZ=UTC");
        }
    }

    @Test
    void logLinesShowOnlyWhenDebugging() {
        WasmPlugin.install(work, "cli", "", WasmPlugin.module("(call $log `hello`)" + WasmPlugin.DONE));

        assertThat(work.pintle("w").err()).isEmpty();
        assertThat(work.pintle("w --debug").err()).contains("w: info: hello\n");
    }
}
