package dev.pintle.plugin.internal.manifest;

import java.time.Duration;
import java.util.List;
import java.util.Map;

/** A plugin.yaml of either schema. Text that is absent is empty. */
public record PluginManifest(
        String name, String version, boolean isLegacy, String sourceUrl, PluginType type, PluginRuntime runtime) {
    public static final String FILE = "plugin.yaml";

    /** What a plugin is for. */
    public sealed interface PluginType {
        /** As in plugin.yaml, such as {@code cli/v1}. */
        String name();

        record Command(String usage, String shortHelp, String longHelp, boolean ignoresFlags) implements PluginType {
            @Override
            public String name() {
                return "cli/v1";
            }
        }

        record Getter(List<String> protocols) implements PluginType {
            @Override
            public String name() {
                return "getter/v1";
            }
        }

        record PostRenderer() implements PluginType {
            @Override
            public String name() {
                return "postrenderer/v1";
            }
        }
    }

    /** How a plugin runs. */
    public sealed interface PluginRuntime {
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
                implements PluginRuntime {}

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
                implements PluginRuntime {}
    }

    /** A command line for one system and processor, by Go's names for them. Either may be empty, for any. */
    public record PlatformCommand(String os, String arch, String command, List<String> arguments) {
        static PlatformCommand anywhere(String command, String... arguments) {
            return new PlatformCommand("", "", command, List.of(arguments));
        }
    }
}
