package dev.pintle.plugin.internal.wasm;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.dylibso.chicory.runtime.Instance;
import com.dylibso.chicory.wasi.WasiExitException;
import com.dylibso.chicory.wasm.UnlinkableException;
import dev.pintle.plugin.internal.manifest.PluginManifest.PluginRuntime;
import dev.pintle.plugin.internal.run.PluginContext.Streams;
import dev.pintle.support.internal.process.Environment;
import dev.pintle.support.internal.report.OperationFailure;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Calls a module's entry function in a fresh instance, with what the manifest grants and no more. */
record Sandbox(Path folder, PluginRuntime.Wasm runtime, Environment environment, Optional<ModuleCache> cache) {
    /** The function's result, and the message that it set as its output. */
    @SuppressWarnings("ArrayRecordComponent") // It is read once, and never compared.
    record Outcome(int code, byte[] output) {}

    Outcome run(WasmCall call) {
        if (!runtime.hostFunctions().isEmpty()) {
            throw new OperationFailure("plugin requested host function \""
                    + runtime.hostFunctions().get(0) + "\" not found");
        }
        WasmLimits limits = WasmLimits.of(runtime);
        Watchdog watchdog = new Watchdog(limits);
        ExtismHost host = new ExtismHost(
                call, runtime.config(), limits, new HttpAccess(runtime.allowedHosts(), environment, limits));
        try (Wasi wasi = new Wasi(call, runtime.createsTempFolder(), watchdog)) {
            int code = watchdog.run(() -> {
                ModuleFile file = ModuleFile.in(folder, cache);
                if (!file.exports(entry())) {
                    throw new OperationFailure(ModuleFile.NAME + " exports no function \"" + entry() + "\"");
                }
                Instance.Builder linked = file.linked(
                        Stream.concat(wasi.functions().stream(), host.functions().stream())
                                .toList(),
                        limits);
                watchdog.resume();
                return enter(file, linked);
            });
            if (!host.error().isEmpty()) {
                throw new OperationFailure(host.error());
            }
            return new Outcome(code, host.output());
        } catch (ExecutionException e) {
            throw explained(requireNonNull(e.getCause()));
        }
    }

    private String entry() {
        return runtime.entryFunction().isEmpty() ? "helm_plugin_main" : runtime.entryFunction();
    }

    private int enter(ModuleFile file, Instance.Builder linked) {
        try {
            Instance instance = linked.build();
            if (!instance.exportType(entry()).params().isEmpty()) {
                throw new OperationFailure("its function \"" + entry() + "\" must take no parameters");
            }
            // A language's runtime sets itself up in one of these, or in _start if that is the entry.
            Stream.of("_initialize", "__wasm_call_ctors")
                    .filter(name -> file.exports(name) && !entry().equals("_start"))
                    .findFirst()
                    .ifPresent(name -> instance.export(name).apply());
            long[] results = instance.export(entry()).apply();
            return results == null || results.length == 0 ? 0 : (int) results[0];
        } catch (WasiExitException e) {
            if (e.exitCode() != 0) {
                throw new OperationFailure("module closed with exit_code(" + e.exitCode() + ")", e);
            }
            return 0;
        }
    }

    private static OperationFailure explained(Throwable failure) {
        if (failure instanceof OperationFailure known) {
            return known;
        } else if (failure instanceof UnlinkableException) {
            return new OperationFailure(ModuleFile.NAME + " cannot be linked: " + failure.getMessage(), failure);
        } else if (failure instanceof OutOfMemoryError) {
            return new OperationFailure("it needs more memory than Java has; raise that with -Xmx", failure);
        }
        String reason = failure instanceof StackOverflowError
                ? "call stack exhausted"
                : requireNonNullElse(failure.getMessage(), failure.toString());
        return new OperationFailure("it crashed: " + reason, failure);
    }

    /**
     * What one run of a module is given.
     *
     * @param input a JSON message
     * @param log takes the plugin's log lines; without it the plugin is told that logging is off
     */
    record WasmCall(String input, Map<String, String> variables, Streams streams, Optional<Consumer<String>> log) {
        /** Leaves out the input and the variables, which may hold credentials. */
        @Override
        public String toString() {
            return "Call";
        }
    }
}
