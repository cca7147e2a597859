package dev.pintle.plugin.internal.wasm;

import dev.pintle.plugin.internal.manifest.PluginManifest.PluginRuntime;
import dev.pintle.support.internal.report.OperationFailure;
import java.time.Duration;

/** What one run may use: the manifest's figures, or else the defaults. Sizes are in bytes. */
record WasmLimits(long memory, long httpResponse, long variables, Duration time) {
    private static final long PAGE = 1 << 16;
    /** Just under 2 GiB, which is all that a Java array holds. */
    private static final long MOST_PAGES = 32_767;

    static WasmLimits of(PluginRuntime.Wasm runtime) {
        return new WasmLimits(
                Math.min(or(runtime.maxPages(), 4096), MOST_PAGES) * PAGE,
                or(runtime.maxHttpResponseBytes(), 50 << 20),
                or(runtime.maxVarBytes(), 1 << 20),
                runtime.timeout().isZero() ? Duration.ofMinutes(2) : runtime.timeout());
    }

    private static long or(long given, long fallback) {
        return given == 0 ? fallback : given;
    }

    void requireMemory(long bytes) {
        if (bytes < 0 || bytes > memory) {
            throw exceeded("it needs more memory than " + memory / PAGE + " pages of 64 KiB", "memory.maxPages");
        }
    }

    void requireHttpResponse(long bytes) {
        if (bytes > httpResponse) {
            throw exceeded("an HTTP response is larger than " + httpResponse + " bytes", "memory.maxHttpResponseBytes");
        }
    }

    void requireVariables(long bytes) {
        if (bytes > variables) {
            throw exceeded("its variables take more than " + variables + " bytes", "memory.maxVarBytes");
        }
    }

    OperationFailure timeIsUp() {
        return exceeded("it did not finish within " + time.toMillis() + " ms", "timeout");
    }

    private static OperationFailure exceeded(String problem, String key) {
        return new OperationFailure(problem + "; runtimeConfig." + key + " in its plugin.yaml sets this limit");
    }
}
