package dev.pintle.plugin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pintle.testbed.WasmPlugin;
import dev.pintle.testbed.hosting.WebServer;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CancellationException;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.api.parallel.Isolated;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a Wasm plugin may not do, and how it is stopped. */
@Isolated("It looks for threads that are left running")
@Execution(ExecutionMode.SAME_THREAD)
class WasmSandboxIT extends WithPlugins {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            timeout: 50              | (loop (br 0))                                    | did not finish within 50 ms
            timeout: 50              | (loop (br_if 0 (i32.const 1)))                   | runtimeConfig.timeout
            timeout: 50              | (loop (br_table 0 0 (i32.const 1)))              | runtimeConfig.timeout
            timeout: 50              | (i64.store (i32.const 88) (i64.const 900000000000)) (drop (call $poll (i32.const 64) (i32.const 256) (i32.const 1) (i32.const 8))) | runtimeConfig.timeout
            ''                       | unreachable                                      | unreachable
            ''                       | (drop (i32.load (i32.const -1)))                 | out of bounds memory access
            ''                       | (drop (i32.div_u (i32.const 1) (i32.const 0)))   | divide by zero
            ''                       | (drop (call $main))                              | call stack exhausted
            ''                       | (drop (memory.grow (i32.const 4096)))            | more memory than 4096 pages
            memory: {maxPages: 2}    | (drop (memory.grow (i32.const 2)))               | runtimeConfig.memory.maxPages
            memory: {maxPages: 2}    | (loop (drop (call $alloc (i64.const 1))) (br 0)) | runtimeConfig.memory.maxPages
            ''                       | (drop (call $alloc (i64.const -1)))              | runtimeConfig.memory.maxPages
            ''                       | (drop (call $load (i64.const 99999)))            | has not allocated
            memory: {maxVarBytes: 5} | (call $set `key` `value`)                        | runtimeConfig.memory.maxVarBytes
            entryFuncName: other     | nop                                              | exports no function "other"
            hostFunctions: [kube]    | nop                                              | host function "kube" not found
            ''                       | (call $error `no luck`)                          | no luck
            ''                       | (call $reply `[`) (return (i32.const 0))         | must be a JSON object
            """)
    void aFaultIsNamed(String runtimeConfig, String body, String reason) {
        WasmPlugin.install(work, "cli", runtimeConfig, WasmPlugin.module(body + WasmPlugin.DONE));

        assertThat(failure()).contains("plugin \"w\" failed", reason);
        assertNothingRuns();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            (import "env" "f" (func))                  | imports "f" from "env"
            (import "extism:host/env" "alloc" (func))  | cannot be linked
            (memory 5000)                              | runtimeConfig.memory.maxPages
            (func $spin (loop (br 0))) (start $spin)   | runtimeConfig.timeout
            """)
    void aModuleThatCannotStartIsNamed(String parts, String reason) {
        WasmPlugin.install(work, "cli", "timeout: 500", "(module " + parts + " (func (export \"helm_plugin_main\")))");

        assertThat(failure()).contains(reason);
    }

    @Test
    void aFileThatIsNoModuleIsNamed() throws IOException {
        WasmPlugin.install(work, "cli", "", "(module)");

        work.write("data/plugins/w/plugin.wasm", "\0asm\1\0\0\0\1\77");
        assertThat(failure()).contains("plugin.wasm is not a valid WebAssembly module");
        Path file = work.write("data/plugins/w/plugin.wasm", "<html>");
        assertThat(failure()).contains("plugin.wasm is not a WebAssembly module");
        Files.delete(file);
        assertThat(failure()).contains("plugin.wasm: no such file");
    }

    @Test
    void theManifestRaisesTheMemoryLimit() {
        WasmPlugin.install(
                work,
                "cli",
                "memory: {maxPages: 4100}",
                WasmPlugin.module("(drop (memory.grow (i32.const 4096))) (i32.sub (memory.size) (i32.const 4000))"));

        assertThat(exitOf("w", "")).isEqualTo(97);
    }

    @Test
    void theTemporaryFolderHasNoWayOutAndIsRemoved() throws IOException {
        String name = "mark-" + UUID.randomUUID();
        Path outside = work.path("outside");
        WasmPlugin.install(
                work,
                "cli",
                "fileSystem: {createTempDir: true}",
                WasmPlugin.module(String.format(Locale.ROOT, """
                (if (call $create @`%1$s`) (then (return (i32.const 2))))
                (if (i32.eqz (call $create @`../../../../../..%2$s`)) (then (return (i32.const 3))))
                (if (i32.eqz (call $create @`%2$s`)) (then (return (i32.const 4))))
                (if (i32.eqz (call $symlink @`%2$s` (i32.const 3) @`link`)) (then (return (i32.const 5))))
                """, name, outside) + WasmPlugin.DONE));

        assertThat(exitOf("w", "")).isZero();

        assertThat(outside).doesNotExist();
        try (Stream<Path> folders = Files.list(Path.of(System.getProperty("java.io.tmpdir")))) {
            assertThat(folders).noneMatch(folder -> Files.exists(folder.resolve(name)));
        }
    }

    @Test
    void onlyAllowedHostsAreAskedAndOnlyForSoMuch() {
        try (WebServer server = new WebServer()) {
            String otherName = server.url().replace("127.0.0.1", "localhost");
            server.on("/away", request -> Optional.of(WebServer.Answer.of(302, "", "Location", otherName + "/file")));
            server.folder().write("file", "0123456789");

            fetch("", server.url() + "/file");
            assertThat(failure()).contains("is not allowed", "does not list 127.0.0.1");
            fetch("allowedHosts: [127.0.0.1]", server.url() + "/away");
            assertThat(failure()).contains("does not list localhost");
            assertThat(server.visits())
                    .extracting(visit -> visit.uri().getPath())
                    .containsExactly("/away");

            fetch("allowedHosts: [127.0.0.1, 'local*']", server.url() + "/away");
            assertThat(outputOf("w")).startsWith("0123456789\n").contains("\"content-length\":\"10\"");
            assertThat(server.visits())
                    .extracting(visit -> visit.header("Authorization"))
                    .containsExactly("token", "token", "");
            fetch("allowedHosts: ['*'], memory: {maxHttpResponseBytes: 9}", server.url() + "/file");
            assertThat(failure()).contains("runtimeConfig.memory.maxHttpResponseBytes");
        }
    }

    private void fetch(String runtimeConfig, String url) {
        WasmPlugin.install(
                work, "cli", runtimeConfig, WasmPlugin.module(String.format(Locale.ROOT, """
                (call $print (call $http `{"url":"%s","headers":{"Authorization":"token"}}` (i64.const 0)))
                (call $print (call $headers))""", url) + WasmPlugin.DONE));
    }

    @Test
    void waitingForInputTakesNoneOfTheTime() {
        WasmPlugin.install(work, "cli", "timeout: 1000", WasmPlugin.module("(drop (call $stdin))" + WasmPlugin.DONE));
        @SuppressWarnings("InputStreamSlowMultibyteRead") // It has no bytes.
        InputStream slow = new InputStream() {
            @Override
            public int read() throws IOException {
                try {
                    Thread.sleep(1200);
                    return -1;
                } catch (InterruptedException e) {
                    throw new IOException(e);
                }
            }
        };
        Plugins plugins = plugins(slow, OutputStream.nullOutputStream());

        assertThat(plugins.run(plugins.list().get(0), List.of())).isZero();
    }

    @Test
    void anInterruptStopsALoop() {
        WasmPlugin.install(
                work, "cli", "", WasmPlugin.module("(call $print `started`) (loop (br 0))" + WasmPlugin.DONE));
        Thread caller = Thread.currentThread();
        Plugins plugins = plugins(InputStream.nullInputStream(), new ByteArrayOutputStream() {
            @Override
            @SuppressWarnings("Interruption")
            public void flush() {
                caller.interrupt();
            }
        });

        assertThatThrownBy(() -> plugins.run(plugins.list().get(0), List.of()))
                .isInstanceOf(CancellationException.class);
        assertThat(Thread.interrupted()).isTrue();
        assertNothingRuns();
    }

    @Test
    void aPostRendererMustReturnManifests() {
        WasmPlugin.install(work, "postrenderer", "", WasmPlugin.module(WasmPlugin.DONE));
        Plugins plugins = plugins();

        assertThatThrownBy(() -> plugins.postRenderer("w", List.of()).process("a: 1"))
                .isInstanceOf(PluginException.class)
                .hasMessageContaining("must be {\"manifests\"");
    }

    private String failure() {
        return refusal(() -> exitOf("w", ""));
    }

    private static void assertNothingRuns() {
        assertThat(Thread.getAllStackTraces().keySet())
                .noneMatch(thread -> thread.getName().equals("pintle-wasm"));
    }
}
