package dev.pintle.plugin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pintle.testbed.Program;
import dev.pintle.testbed.Programs;
import dev.pintle.testbed.WasmPlugin;
import dev.pintle.testbed.hosting.WebServer;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The same module gives the same result under Helm and under Pintle. */
class WasmPluginsIT extends WithPlugins {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            (call $print (call $input))                             | w a<b --c      | 0 | {"extraArgs":["a\\u003cb","--c"]}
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
        List<String> words = List.of(command.split(" ", -1));
        OptionalInt code = codeOf(words.subList(1, words.size()));

        assertThat(takePrinted()).isEqualTo(helms.out()).contains(printed);
        assertThat(code.orElse(1)).isEqualTo(exit);
        // Helm panics while it passes on a code other than zero.
        assertThat(helms.exit()).as(helms.err()).isEqualTo(code.orElse(0) != 0 ? 2 : exit);
    }

    /** Empty if the module failed, and so gave no exit code. */
    private OptionalInt codeOf(List<String> arguments) {
        try {
            return OptionalInt.of(exitOf("w", "typed", arguments.toArray(String[]::new)));
        } catch (PluginException e) {
            return OptionalInt.empty();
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

            assertThat(outputOf("w"))
                    .isEqualTo("POST[yes]sent\n")
                    .isEqualTo(work.helm("w").out());
        }
    }

    @Test
    void theExampleAddsLabels() {
        Path example = Path.of("../examples/wasm-label").toAbsolutePath();
        Programs.locate("go");
        for (String name : List.of("build", "go.mod", "main.go", "extism.go", "plugin.yaml")) {
            work.write(
                    "data/plugins/label/" + name,
                    work.read(example.resolve(name).toString()));
        }
        work.succeed(Programs.named("sh"), "data/plugins/label/build");

        String labelled = plugins()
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
}
