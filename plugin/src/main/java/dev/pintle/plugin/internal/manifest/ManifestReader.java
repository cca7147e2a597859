package dev.pintle.plugin.internal.manifest;

import dev.pintle.plugin.internal.manifest.PluginManifest.PlatformCommand;
import dev.pintle.plugin.internal.manifest.PluginManifest.PluginRuntime;
import dev.pintle.plugin.internal.manifest.PluginManifest.PluginType;
import dev.pintle.repository.internal.index.Versions;
import dev.pintle.support.internal.report.OperationFailure;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Reads a plugin.yaml. One with no {@code apiVersion} has the schema of Helm 3, in which unknown keys are ignored. */
public final class ManifestReader {
    private ManifestReader() {}

    public static PluginManifest read(Path file) {
        YamlSection top = YamlSection.read(file);
        PluginManifest manifest =
                switch (top.text("apiVersion")) {
                    case "" -> legacy(top);
                    case "v1" -> current(top);
                    default ->
                        throw new OperationFailure("invalid plugin apiVersion: \"" + top.text("apiVersion") + "\"");
                };
        if (!manifest.name().matches("[A-Za-z0-9_-]+")) {
            throw new OperationFailure(
                    "invalid plugin name \"" + manifest.name() + "\": it may hold only letters, digits, _ and -");
        } else if (manifest.version().isEmpty() && !manifest.isLegacy()) {
            throw new OperationFailure("plugin `version` is required");
        } else if (!manifest.version().isEmpty() && !Versions.isStrict(manifest.version())) {
            throw new OperationFailure(
                    "invalid plugin version \"" + manifest.version() + "\": must be valid semver, such as 1.2.0");
        }
        return manifest;
    }

    private static PluginManifest legacy(YamlSection top) {
        List<PlatformCommand> commands = commands(top, "platformCommand");
        Map<String, List<PlatformCommand>> platformHooks =
                top.section("platformHooks").each(ManifestReader::commands);
        Map<String, List<PlatformCommand>> shellHooks = top.section("hooks")
                .each((hooks, event) -> List.of(PlatformCommand.anywhere("sh", "-c", hooks.text(event))));
        if (!commands.isEmpty() && !top.text("command").isEmpty()) {
            throw new OperationFailure("both platformCommand and command are set");
        } else if (!platformHooks.isEmpty() && !shellHooks.isEmpty()) {
            throw new OperationFailure("both platformHooks and hooks are set");
        }
        Map<String, List<PlatformCommand>> byProtocol =
                byProtocol(top.sections("downloaders"), downloader -> plainCommand(downloader.text("command")));
        return new PluginManifest(
                top.text("name"),
                top.text("version"),
                true,
                "",
                top.sections("downloaders").isEmpty()
                        ? new PluginType.Command(
                                "", top.text("usage"), top.text("description"), top.isOn("ignoreFlags"))
                        : new PluginType.Getter(List.copyOf(byProtocol.keySet())),
                new PluginRuntime.Program(
                        commands.isEmpty() ? plainCommand(top.text("command")) : commands,
                        shellHooks.isEmpty() ? platformHooks : shellHooks,
                        shellHooks.isEmpty(),
                        byProtocol));
    }

    private static PluginManifest current(YamlSection top) {
        PluginManifest manifest = new PluginManifest(
                top.text("name"),
                top.text("version"),
                false,
                top.text("sourceURL"),
                type(top.text("type"), top.section("config")),
                runtime(top.text("runtime"), top.section("runtimeConfig")));
        top.requireNoOtherKeys();
        return manifest;
    }

    private static PluginType type(String type, YamlSection config) {
        return switch (type) {
            case "cli/v1" ->
                new PluginType.Command(
                        config.text("usage"),
                        config.text("shortHelp"),
                        config.text("longHelp"),
                        config.isOn("ignoreFlags"));
            case "getter/v1" -> {
                if (config.texts("protocols").isEmpty()
                        || config.texts("protocols").contains("")) {
                    throw new OperationFailure("getter has no protocols, or an empty one");
                }
                yield new PluginType.Getter(config.texts("protocols"));
            }
            case "postrenderer/v1" -> new PluginType.PostRenderer();
            default ->
                throw new OperationFailure(
                        "unknown plugin type \"" + type + "\": it must be cli/v1, getter/v1 or postrenderer/v1");
        };
    }

    private static PluginRuntime runtime(String runtime, YamlSection config) {
        return switch (runtime) {
            case "subprocess" ->
                new PluginRuntime.Program(
                        commands(config, "platformCommand"),
                        config.section("platformHooks").each(ManifestReader::commands),
                        false,
                        byProtocol(config.sections("protocolCommands"), each -> commands(each, "platformCommand")));
            case "extism/v1" -> wasm(config, config.section("memory"));
            default ->
                throw new OperationFailure(
                        "unsupported plugin runtime type \"" + runtime + "\": it must be subprocess or extism/v1");
        };
    }

    private static PluginRuntime wasm(YamlSection config, YamlSection memory) {
        return new PluginRuntime.Wasm(
                memory.count("maxPages"),
                memory.count("maxHttpResponseBytes"),
                memory.count("maxVarBytes"),
                config.section("config").each(YamlSection::text),
                config.texts("allowedHosts"),
                config.section("fileSystem").isOn("createTempDir"),
                Duration.ofMillis(config.count("timeout")),
                config.texts("hostFunctions"),
                config.text("entryFuncName"));
    }

    private static Map<String, List<PlatformCommand>> byProtocol(
            List<YamlSection> entries, Function<YamlSection, List<PlatformCommand>> commandsOf) {
        Map<String, List<PlatformCommand>> all = new LinkedHashMap<>();
        for (YamlSection entry : entries) {
            List<PlatformCommand> commands = commandsOf.apply(entry);
            entry.texts("protocols").forEach(protocol -> all.putIfAbsent(protocol, commands));
        }
        return all;
    }

    private static List<PlatformCommand> plainCommand(String line) {
        return line.isEmpty() ? List.of() : List.of(PlatformCommand.anywhere(line));
    }

    private static List<PlatformCommand> commands(YamlSection holder, String key) {
        return holder.sections(key).stream()
                .map(each -> new PlatformCommand(
                        each.text("os"), each.text("arch"), each.text("command"), each.texts("args")))
                .toList();
    }
}
