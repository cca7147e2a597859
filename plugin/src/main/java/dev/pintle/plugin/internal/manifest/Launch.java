package dev.pintle.plugin.internal.manifest;

import java.time.Duration;
import java.util.List;
import java.util.Map;

/** How a plugin runs. */
public sealed interface Launch {
    /**
     * The runtime {@code subprocess}.
     *
     * @param hooks by event: {@code install}, {@code update} or {@code delete}
     * @param expandsHookArguments as Helm does for a legacy plugin's {@code platformHooks} alone
     */
    record Program(
            List<PlatformCommand> commands,
            Map<String, List<PlatformCommand>> hooks,
            boolean expandsHookArguments,
            Map<String, List<PlatformCommand>> byProtocol)
            implements Launch {}

    /** The runtime {@code extism/v1}. A limit that is not set is 0. */
    record Wasm(
            long maxPages,
            long maxHttpResponseBytes,
            long maxVarBytes,
            Map<String, String> config,
            List<String> allowedHosts,
            boolean createsTempFolder,
            Duration timeout,
            List<String> hostFunctions,
            String entryFunction)
            implements Launch {}
}
