package dev.pintle.plugin;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintle.testbed.Programs;
import dev.pintle.testbed.WasmPlugin;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A module does the same when it is compiled and when it comes from the cache. */
class WasmCacheIT extends WithPlugins {
    private int run() {
        return Plugins.builder(work.environment())
                .workingFolder(work.path(""))
                .wasmCache(Path.of("compiled"))
                .build()
                .run(plugin("w"), List.of());
    }

    private void install(String parts) {
        WasmPlugin.install(work, "cli", "", "(module)");
        work.write("w.wat", "(module " + parts + ")");
        work.succeed(Programs.named("wat2wasm"), "--enable-tail-call w.wat -o data/plugins/w/plugin.wasm");
    }

    private List<Path> filesIn(String folder) throws IOException {
        try (Stream<Path> all = Files.walk(work.path(folder))) {
            return all.filter(Files::isRegularFile).toList();
        }
    }

    @Test
    void aSecondRunUsesTheEntryAndAChangedModuleDoesNot() throws IOException {
        WasmPlugin.install(work, "cli", "", WasmPlugin.module("(i32.const 7)"));
        assertThat(run()).isEqualTo(7);
        Path entry = filesIn("compiled").get(0);
        Object written = Files.getAttribute(entry, "fileKey");

        assertThat(run()).isEqualTo(7);
        assertThat(Files.getAttribute(entry, "fileKey")).isEqualTo(written);

        WasmPlugin.install(work, "cli", "", WasmPlugin.module("(i32.const 8)"));
        assertThat(run()).isEqualTo(8);
    }

    @Test
    void nothingIsKeptUnlessAFolderIsGiven() throws IOException {
        WasmPlugin.install(work, "cli", "", WasmPlugin.module("(i32.const 7)"));
        List<Path> before = filesIn("");

        assertThat(exitOf("w", "")).isEqualTo(7);
        assertThat(filesIn("")).hasSameElementsAs(before);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            timeout: 50           | (loop (br 0))                      | runtimeConfig.timeout
            memory: {maxPages: 2} | (drop (memory.grow (i32.const 2))) | runtimeConfig.memory.maxPages
            """)
    void limitsHoldForACachedModule(String runtimeConfig, String excess, String reason) throws IOException {
        String module = WasmPlugin.module("(if (i64.eqz (call $config `calm`)) (then " + excess + ")) (i32.const 7)");
        WasmPlugin.install(work, "cli", "config: {calm: x}", module);
        assertThat(run()).isEqualTo(7);

        WasmPlugin.install(work, "cli", runtimeConfig, module);

        assertThat(refusal(this::run)).contains(reason);
        assertThat(filesIn("compiled")).hasSize(1);
    }

    @Test
    void aModuleCannotWriteToTheCache() throws IOException {
        Path planted = work.path("compiled/planted");
        WasmPlugin.install(
                work,
                "cli",
                "fileSystem: {createTempDir: true}",
                WasmPlugin.module("(drop (call $create @`" + planted + "`)) (drop (call $create @`a/../../../../../.."
                        + planted + "`)) (i32.const 7)"));

        assertThat(run()).isEqualTo(7);
        assertThat(filesIn("compiled")).hasSize(1).doesNotContain(planted);
    }

    /** The long function is interpreted, so its body must be kept, and so must any that the interpreter goes on in. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "(call $seven)",
                "(call_indirect (result i32) (i32.const 0))",
                "(return_call $seven)",
                "(return_call_indirect (result i32) (i32.const 0))"
            })
    void aFunctionTooLongForJavaCallsACompiledOne(String call) {
        install(
                "(import \"extism:host/env\" \"input_length\" (func (result i64))) (memory 1) (table funcref (elem $seven))"
                        + "(func $seven (result i32) (i32.const 7))"
                        + "(func $long (result i32) " + "(i32.store (i32.const 0) (i32.const 1))".repeat(15_000) + call
                        + ")"
                        + "(func (export \"helm_plugin_main\") (result i32) (call $long))");

        assertThat(List.of(run(), run())).containsOnly(7);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            (data (i32.const 0) "abc") (data (i32.const 1) "\\00") (data (i32.const 3) "d") | nop | 64630061
            (data (i32.const 0) "a") (data (i32.const 2) "c")                              | nop | 00630061
            (data (i32.const 0) "a") (data (i32.const 60000) "far")                        | nop | 00000061
            (data (i32.const 0) "a") (data "bc") | (memory.init 1 (i32.const 1) (i32.const 0) (i32.const 2)) | 00636261
            (data (i32.const 0) "a") (start $s) (func $s (i32.store8 (i32.const 1) (i32.load8_u (i32.const 0)))) | nop | 00006161
            """)
    void theMemoryStartsWithTheModulesData(String data, String code, String firstWord) {
        install("(memory 1) " + data + "(func (export \"helm_plugin_main\") (result i32) " + code
                + " (i32.load (i32.const 0)))");

        assertThat(List.of(run(), run())).containsOnly(Integer.parseInt(firstWord, 16));
    }

    @Test
    void dataBeyondTheMemoryIsRefusedEachTime() {
        install("(memory 0) (data (i32.const 0) \"a\") (func (export \"helm_plugin_main\"))");

        assertThat(List.of(refusal(this::run), refusal(this::run))).allMatch(text -> text.contains("out of bounds"));
    }
}
