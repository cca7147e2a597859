package dev.pintle.plugin.internal.wasm;

import static com.dylibso.chicory.wasm.types.ValType.I32;
import static com.dylibso.chicory.wasm.types.ValType.I64;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.dylibso.chicory.runtime.HostFunction;
import com.dylibso.chicory.runtime.ImportFunction;
import com.dylibso.chicory.wasm.types.FunctionType;
import com.dylibso.chicory.wasm.types.ValType;
import dev.pintle.plugin.internal.wasm.Sandbox.WasmCall;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.ToLongFunction;

/** The functions of {@code extism:host/env}, and what one run has told them. Text and bytes pass as addresses of {@link ExtismMemory}. */
final class ExtismHost {
    private static final String MODULE = "extism:host/env";
    private static final List<String> LOG_LEVELS = List.of("trace", "debug", "info", "warn", "error");
    private static final int LOG_NOTHING = Integer.MAX_VALUE;

    private final List<ImportFunction> functions = new ArrayList<>();
    private final ExtismMemory blocks;
    private ByteBuffer output = ByteBuffer.allocate(0);
    private long errorAddress;
    private byte[] error = {};

    ExtismHost(WasmCall call, Map<String, String> config, WasmLimits limits, HttpAccess http) {
        this.blocks = new ExtismMemory(limits);
        memory();
        input(call.input().getBytes(UTF_8));
        results();
        settings(config, new Variables(limits));
        http(http);
        logging(call.log());
    }

    List<ImportFunction> functions() {
        return functions;
    }

    byte[] output() {
        return Arrays.copyOfRange(output.array(), output.position(), output.limit());
    }

    /** Empty if the plugin has reported none. */
    String error() {
        return new String(error, UTF_8);
    }

    private void memory() {
        query("alloc", List.of(I64), I64, args -> blocks.allocate(args[0]));
        action("free", List.of(I64), args -> blocks.free(args[0]));
        action("reset", List.of(), args -> blocks.clear());
        query("length", List.of(I64), I64, args -> blocks.at(args[0]).length);
        query("length_unsafe", List.of(I64), I64, args -> blocks.at(args[0]).length);
        query("memory_bytes", List.of(), I64, args -> blocks.used());
        query("load_u8", List.of(I64), I32, args -> blocks.load(args[0], 1));
        query("load_u64", List.of(I64), I64, args -> blocks.load(args[0], 8));
        action("store_u8", List.of(I64, I32), args -> blocks.store(args[0], 1, args[1]));
        action("store_u64", List.of(I64, I64), args -> blocks.store(args[0], 8, args[1]));
    }

    private void input(byte[] input) {
        long address = blocks.add(input);
        query("input_offset", List.of(), I64, args -> address);
        query("input_length", List.of(), I64, args -> input.length);
        query("input_load_u8", List.of(I64), I32, args -> ExtismMemory.littleEndian(input, args[0], 1));
        query("input_load_u64", List.of(I64), I64, args -> ExtismMemory.littleEndian(input, args[0], 8));
    }

    private void results() {
        action("output_set", List.of(I64, I64), args -> output = blocks.range(args[0], args[1]));
        query("error_get", List.of(), I64, args -> errorAddress);
        action("error_set", List.of(I64), args -> {
            errorAddress = args[0];
            error = blocks.at(errorAddress);
        });
    }

    private void settings(Map<String, String> config, Variables variables) {
        query(
                "config_get",
                List.of(I64),
                I64,
                args -> blocks.add(config.getOrDefault(blocks.text(args[0]), "").getBytes(UTF_8)));
        query("var_get", List.of(I64), I64, args -> blocks.add(variables.get(blocks.text(args[0]))));
        action("var_set", List.of(I64, I64), args -> variables.set(blocks.text(args[0]), blocks.at(args[1])));
    }

    private void http(HttpAccess http) {
        query(
                "http_request",
                List.of(I64, I64),
                I64,
                args -> blocks.add(http.send(blocks.at(args[0]), blocks.at(args[1]))));
        query("http_status_code", List.of(), I32, args -> http.lastStatus());
        query(
                "http_headers",
                List.of(),
                I64,
                args -> blocks.add(http.lastHeaders().getBytes(UTF_8)));
    }

    private void logging(Optional<Consumer<String>> log) {
        query("get_log_level", List.of(), I32, args -> log.isPresent() ? 0 : LOG_NOTHING);
        for (String level : LOG_LEVELS) {
            action(
                    "log_" + level,
                    List.of(I64),
                    args -> log.ifPresent(lines -> lines.accept(level + ": " + blocks.text(args[0]))));
        }
    }

    private void query(String name, List<ValType> parameters, ValType result, ToLongFunction<long[]> body) {
        functions.add(new HostFunction(MODULE, name, FunctionType.of(parameters, List.of(result)), (instance, args) ->
                new long[] {body.applyAsLong(args)}));
    }

    private void action(String name, List<ValType> parameters, Consumer<long[]> body) {
        functions.add(new HostFunction(MODULE, name, FunctionType.of(parameters, List.of()), (instance, args) -> {
            body.accept(args);
            return new long[0];
        }));
    }

    /** What a plugin stores by name for the length of one run. */
    private static final class Variables {
        private final Map<String, byte[]> values = new HashMap<>();
        private final WasmLimits limits;
        private long used;

        Variables(WasmLimits limits) {
            this.limits = limits;
        }

        byte[] get(String name) {
            return values.getOrDefault(name, new byte[0]).clone();
        }

        /** An empty value removes the variable. */
        void set(String name, byte[] value) {
            byte[] old = values.remove(name);
            used -= old == null ? 0 : (long) name.length() + old.length;
            if (value.length > 0) {
                used += (long) name.length() + value.length;
                limits.requireVariables(used);
                values.put(name, value.clone());
            }
        }
    }
}
