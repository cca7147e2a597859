package dev.pintle.plugin.internal.wasm;

import com.dylibso.chicory.log.Logger;
import com.dylibso.chicory.runtime.HostFunction;
import com.dylibso.chicory.runtime.ImportFunction;
import com.dylibso.chicory.wasi.WasiOptions;
import com.dylibso.chicory.wasi.WasiPreview1;
import dev.pintle.chart.internal.files.Folders;
import dev.pintle.chart.internal.report.Failure;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.plugin.internal.wasm.Sandbox.WasmCall;
import dev.pintle.support.internal.report.OperationFailure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The system as one run sees it: streams, variables, clocks, randomness, and at most one folder. */
final class Wasi implements AutoCloseable {
    private static final long NOT_PERMITTED = 63;

    private final @Nullable Path folder;
    private final WasiPreview1 system;

    Wasi(WasmCall call, boolean hasTempFolder, Watchdog watchdog) {
        WasiOptions.Builder options = WasiOptions.builder()
                .withRandom(new SecureRandom())
                .withStdin(watchdog.untimed(call.streams().in()), false)
                .withStdout(watchdog.untimed(call.streams().out()), false)
                .withStderr(watchdog.untimed(call.streams().err()), false);
        call.variables().forEach(options::withEnvironment);
        this.folder = hasTempFolder ? createFolder() : null;
        if (folder != null) {
            options.withDirectory("/tmp", folder);
        }
        this.system = WasiPreview1.builder()
                .withLogger(new Silence())
                .withOptions(options.build())
                .build();
    }

    /** A symbolic link could lead out of the folder, so none can be made. */
    List<ImportFunction> functions() {
        return Arrays.stream(system.toHostFunctions())
                .<ImportFunction>map(function -> function.name().equals("path_symlink")
                        ? new HostFunction(
                                function.module(), function.name(), function.functionType(), (instance, args) ->
                                        new long[] {NOT_PERMITTED})
                        : function)
                .toList();
    }

    private static Path createFolder() {
        try {
            return Files.createTempDirectory("pintle-plugin");
        } catch (IOException e) {
            throw new OperationFailure("cannot create its temporary folder: " + e.getMessage(), e);
        }
    }

    @Override
    public void close() {
        try {
            system.close();
        } finally {
            if (folder != null) {
                remove(folder);
            }
        }
    }

    private static void remove(Path folder) {
        try {
            Folders.deleteTree(folder);
        } catch (Failure e) {
            throw new OperationFailure("cannot remove its temporary folder: " + GoString.text(e.getMessage()), e);
        }
    }

    /** Chicory's own logger writes to the console. */
    private static final class Silence implements Logger {
        @Override
        public void log(Logger.Level level, String message, Throwable cause) {}

        @Override
        public boolean isLoggable(Logger.Level level) {
            return false;
        }
    }
}
