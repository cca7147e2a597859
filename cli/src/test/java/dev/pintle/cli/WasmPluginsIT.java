package dev.pintle.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pintle.plugin.Plugins;
import dev.pintle.testbed.Program;
import dev.pintle.testbed.Programs;
import dev.pintle.testbed.WasmPlugin;
import dev.pintle.testbed.hosting.WebServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The same module gives the same result under Helm and under Pintle. */
class WasmPluginsIT {
    @AutoClose
    private final CliWorkspace work = new CliWorkspace();

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            (call $print (call $input))                             | w a<b --c -n x | 0 | {"extraArgs":["a\\u003cb","--c"]}
            (call $print (call $input))                             | w | 0 | extraArgs
            (call $print (call $stdin))                             | w | 0 | typed
            (call $print (call $config `colour`))                   | w | 0 | red
            (return (i64.eqz (call $config `absent`)))              | w | 1 | ''
            (call $set `k` `kept`) (call $print (call $get `k`))    | w | 0 | kept
            (call $set `k` `v`) (call $set `k` (i64.const 0)) (call $print (call $get `k`)) | w | 0 | ''
            (local.set $block `12345678`) (call $store8 (local.get $block) (call $input8 (i64.const 2))) (call $print (local.get $block)) | w | 0 | extraArg
            (local.set $block `12345678`) (call $store8 (local.get $block) (call $load8 `abcdefgh`)) (call $print (local.get $block)) | w | 0 | abcdefgh
            (local.set $block `{}`) (call $reply (local.get $block)) (call $free (local.get $block)) (return (i32.const 0)) | w | 0 | ''
            (call $log `unseen`) (return (i32.add (i32.const 5) (i32.gt_u (call $level) (i32.const 4)))) | w | 6 | ''
            (call $print `before`) (return (i32.const 7))           | w | 7 | before
            (call $error `no luck`) (return (i32.const 7))          | w | 1 | ''
            (call $error `no luck`)                                 | w | 1 | ''
            (call $exit (i32.const 3))                              | w | 1 | ''
            (call $reply `{}`) (call $exit (i32.const 0))           | w | 0 | ''
            (return (i32.const 0))                                  | w | 1 | ''
            (call $print `before`) unreachable                      | w | 1 | before
            (return (call $create @`file`))                         | w | 8 | ''
            """)
    void aCommandEndsAsUnderHelm(String body, String command, int exit, String printed) {
        WasmPlugin.install(
                work,
                "cli",
                "config: {colour: red}, memory: {maxVarBytes: 99}",
                WasmPlugin.module(body + WasmPlugin.DONE));

        Program.Result helms = work.run(Programs.helm(), command, "typed");
        Program.Result ours = work.run(InProcess.PINTLE, command, "typed");

        assertThat(ours.out()).isEqualTo(helms.out()).contains(printed);
        assertThat(ours.exit()).as(ours.err()).isEqualTo(exit);
        // Helm panics while it passes on a code other than zero.
        boolean hasCode = ours.err().contains("exited with error");
        assertThat(helms.exit()).as(helms.err()).isEqualTo(hasCode ? 2 : exit);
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
                .isEqualTo(work.succeed(Programs.helm(), command).out());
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
    void anAllowedHostAnswers() {
        try (WebServer server = new WebServer()) {
            server.on("/old", request -> Optional.of(WebServer.Answer.of(307, "", "Location", "/echo")));
            server.on(
                    "/echo",
                    request -> Optional.of(WebServer.Answer.of(
                            201,
                            request.getRequestMethod()
                                    + request.getRequestHeaders().get("X-Mine")
                                    + new String(request.getRequestBody().readAllBytes(), UTF_8))));
            WasmPlugin.install(
                    work,
                    "cli",
                    "allowedHosts: ['127.*.1'], memory: {maxHttpResponseBytes: 99}",
                    WasmPlugin.module(String.format(Locale.ROOT, """
                    (call $print (call $http `{"url":"%s/old","method":"POST","headers":{"X-Mine":"yes"}}` `sent`))
                    (if (i32.ne (call $status) (i32.const 201)) (then unreachable))""", server.url()) + WasmPlugin.DONE));

            for (Program program : List.of(InProcess.PINTLE, Programs.helm())) {
                Program.Result result = work.run(program, "w", "");
                assertThat(result.out()).as(result.err()).isEqualTo("POST[yes]sent\n");
                assertThat(result.exit()).isZero();
            }
        }
    }

    @Test
    void logLinesShowOnlyWhenDebugging() {
        WasmPlugin.install(work, "cli", "", WasmPlugin.module("(call $log `hello`)" + WasmPlugin.DONE));

        assertThat(work.pintle("w").err()).isEmpty();
        assertThat(work.pintle("w --debug").err()).contains("w: info: hello\n");
    }

    @Test
    void theExampleAddsLabels() {
        Path example = Path.of("../examples/wasm-label").toAbsolutePath();
        Programs.locate("go");
        for (String name : List.of("build", "go.mod", "main.go", "extism.go", "plugin.yaml")) {
            work.write("data/plugins/label/" + name, contentOf(example.resolve(name)));
        }
        work.succeed(Programs.named("sh"), "data/plugins/label/build");

        String labelled = Plugins.builder(
                        Map.of("HELM_DATA_HOME", work.path("data").toString()))
                .build()
                .postRenderer("label", List.of("team=grüß"))
                .process(
                        "kind: A\nmetadata:\n  name: a\n---\nkind: B\nmetadata:\n  labels:\n    team: old\n    x: y\n  name: b\n");

        assertThat(labelled).isEqualTo("""
                kind: A
                metadata:
                  labels:
                    team: "grüß"
                  name: a
                ---
                kind: B
                metadata:
                  labels:
                    team: "grüß"
                    x: y
                  name: b
                """);
    }

    private static String contentOf(Path file) {
        try {
            return Files.readString(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
