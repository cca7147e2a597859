package dev.pintle.testbed;

import java.util.regex.Pattern;

/** Builds a small plugin from the body of its entry function, in WebAssembly's text format. */
public final class WasmPlugin {
    /** Returns what a command must. */
    public static final String DONE = " (call $reply `{}`) (i32.const 0)";

    private static final Pattern QUOTED = Pattern.compile("(@?)`([^`]*)`");
    private static final String PRELUDE = """
            (import "extism:host/env" "alloc" (func $alloc (param i64) (result i64)))
            (import "extism:host/env" "free" (func $free (param i64)))
            (import "extism:host/env" "length" (func $length (param i64) (result i64)))
            (import "extism:host/env" "load_u8" (func $load (param i64) (result i32)))
            (import "extism:host/env" "load_u64" (func $load8 (param i64) (result i64)))
            (import "extism:host/env" "store_u8" (func $store (param i64 i32)))
            (import "extism:host/env" "store_u64" (func $store8 (param i64 i64)))
            (import "extism:host/env" "input_offset" (func $input (result i64)))
            (import "extism:host/env" "input_load_u64" (func $input8 (param i64) (result i64)))
            (import "extism:host/env" "output_set" (func $output (param i64 i64)))
            (import "extism:host/env" "error_set" (func $error (param i64)))
            (import "extism:host/env" "config_get" (func $config (param i64) (result i64)))
            (import "extism:host/env" "var_get" (func $get (param i64) (result i64)))
            (import "extism:host/env" "var_set" (func $set (param i64 i64)))
            (import "extism:host/env" "log_info" (func $log (param i64)))
            (import "extism:host/env" "get_log_level" (func $level (result i32)))
            (import "extism:host/env" "http_request" (func $http (param i64 i64) (result i64)))
            (import "extism:host/env" "http_status_code" (func $status (result i32)))
            (import "extism:host/env" "http_headers" (func $headers (result i64)))
            (import "wasi_snapshot_preview1" "fd_read" (func $read (param i32 i32 i32 i32) (result i32)))
            (import "wasi_snapshot_preview1" "fd_write" (func $write (param i32 i32 i32 i32) (result i32)))
            (import "wasi_snapshot_preview1" "proc_exit" (func $exit (param i32)))
            (import "wasi_snapshot_preview1" "poll_oneoff" (func $poll (param i32 i32 i32 i32) (result i32)))
            (import "wasi_snapshot_preview1" "environ_sizes_get" (func $sizes (param i32 i32) (result i32)))
            (import "wasi_snapshot_preview1" "environ_get" (func $environ (param i32 i32) (result i32)))
            (import "wasi_snapshot_preview1" "path_symlink" (func $symlink (param i32 i32 i32 i32 i32) (result i32)))
            (import "wasi_snapshot_preview1" "path_open"
              (func $open (param i32 i32 i32 i32 i32 i64 i64 i32 i32) (result i32)))
            (memory (export "memory") 1)
            (func $share (param $at i32) (param $n i32) (result i64) (local $block i64)
              (local.set $block (call $alloc (i64.extend_i32_u (local.get $n))))
              (loop (if (local.get $n) (then
                (local.set $n (i32.sub (local.get $n) (i32.const 1)))
                (call $store (i64.add (local.get $block) (i64.extend_i32_u (local.get $n)))
                  (i32.load8_u (i32.add (local.get $at) (local.get $n))))
                (br 1))))
              (local.get $block))
            (func $print (param $block i64) (local $n i32)
              (local.set $n (i32.wrap_i64 (call $length (local.get $block))))
              (i32.store8 offset=8192 (local.get $n) (i32.const 10))
              (i32.store (i32.const 0) (i32.const 8192))
              (i32.store (i32.const 4) (i32.add (local.get $n) (i32.const 1)))
              (loop (if (local.get $n) (then
                (local.set $n (i32.sub (local.get $n) (i32.const 1)))
                (i32.store8 offset=8192 (local.get $n)
                  (call $load (i64.add (local.get $block) (i64.extend_i32_u (local.get $n)))))
                (br 1))))
              (drop (call $write (i32.const 1) (i32.const 0) (i32.const 1) (i32.const 8))))
            (func $reply (param i64) (call $output (local.get 0) (call $length (local.get 0))))
            (func $stdin (result i64)
              (i32.store (i32.const 0) (i32.const 8192))
              (i32.store (i32.const 4) (i32.const 100))
              (drop (call $read (i32.const 0) (i32.const 0) (i32.const 1) (i32.const 8)))
              (call $share (i32.const 8192) (i32.load (i32.const 8))))
            (func $variables (result i64)
              (drop (call $sizes (i32.const 0) (i32.const 4)))
              (drop (call $environ (i32.const 4096) (i32.const 8192)))
              (call $share (i32.const 8192) (i32.load (i32.const 4))))
            (func $create (param i32 i32) (result i32)
              (call $open (i32.const 3) (i32.const 1) (local.get 0) (local.get 1) (i32.const 1)
                (i64.const 66) (i64.const 66) (i32.const 0) (i32.const 16)))
            """;

    private WasmPlugin() {}

    /** Text in backticks is a block of Extism's that holds it. After an @, it is an address and a length in the module's memory. */
    public static String module(String body) {
        StringBuilder data = new StringBuilder();
        String code = QUOTED.matcher(body).replaceAll(quoted -> {
            String place = "(i32.const " + (1024 + data.length()) + ") (i32.const "
                    + quoted.group(2).length() + ")";
            data.append(quoted.group(2));
            return quoted.group(1).isEmpty() ? "(call \\$share " + place + ")" : place;
        });
        return "(module " + PRELUDE + "(data (i32.const 1024) \""
                + data.toString().replace("\"", "\\\"") + "\")"
                + "(func $main (export \"helm_plugin_main\") (result i32) (local $block i64) " + code + "))";
    }

    /** Installs the module as the plugin {@code w}. A getter serves {@code my://}. */
    public static void install(Workspace work, String type, String runtimeConfig, String module) {
        work.write(
                "data/plugins/w/plugin.yaml",
                "{apiVersion: v1, name: w, version: 1.0.0, runtime: extism/v1, type: " + type + "/v1, config: {"
                        + (type.equals("getter") ? "protocols: [my]" : "") + "}, runtimeConfig: {" + runtimeConfig
                        + "}}");
        work.write("w.wat", module);
        work.succeed(Programs.named("wat2wasm"), "w.wat -o data/plugins/w/plugin.wasm");
    }
}
