package dev.pintle.plugin;

import static java.util.Objects.requireNonNull;

import dev.pintle.chart.PostRenderer;
import dev.pintle.plugin.internal.install.PluginTransaction;
import dev.pintle.plugin.internal.manifest.InstalledPlugin;
import dev.pintle.plugin.internal.manifest.PluginFolders;
import dev.pintle.plugin.internal.manifest.PluginManifest.PluginRuntime;
import dev.pintle.plugin.internal.manifest.PluginManifest.PluginType;
import dev.pintle.plugin.internal.run.PluginCompletion;
import dev.pintle.plugin.internal.run.PluginContext;
import dev.pintle.plugin.internal.run.PluginContext.Streams;
import dev.pintle.plugin.internal.run.PluginRunner;
import dev.pintle.plugin.internal.run.SubprocessRunner;
import dev.pintle.plugin.internal.wasm.WasmRunner;
import dev.pintle.repository.Getter;
import dev.pintle.repository.HelmFolders;
import dev.pintle.repository.internal.web.Urls;
import dev.pintle.support.internal.process.Environment;
import dev.pintle.support.internal.report.OperationFailure;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * The installed plugins. Each call looks at their folders afresh. It is thread-safe, fails with {@link PluginException},
 * and ends a running plugin when the caller is interrupted.
 */
public final class Plugins {
    final PluginContext context;
    final PluginFolders folders;

    private Plugins(Builder builder) {
        Environment environment = new Environment(builder.environment, builder.workingFolder);
        this.context = new PluginContext(
                environment, builder.settings, builder.streams, builder.wasmCache.map(builder.workingFolder::resolve));
        this.folders = new PluginFolders(
                HelmFolders.of(builder.environment).plugins().stream()
                        .map(builder.workingFolder::resolve)
                        .toList(),
                builder.warnings);
    }

    /** The variables say where the plugins are, and are handed on to them. */
    public static Builder builder(Map<String, String> environment) {
        return new Builder(environment);
    }

    /** In the order of their folders. One that does not load is left out, with a warning. */
    public List<Plugin> list() {
        return PluginException.guard(() -> installed().stream().map(Plugin::new).toList());
    }

    private List<InstalledPlugin> installed() {
        recover();
        return folders.load();
    }

    /** Undoes each install or update that a kill has cut short. */
    void recover() {
        folders.roots().forEach(root -> PluginTransaction.recover(root, folders.warnings()));
    }

    /** Runs a plugin that is a command, on the builder's streams, and returns its exit code. */
    public int run(Plugin plugin, List<String> arguments) {
        return PluginException.guard(() -> {
            if (!(plugin.installed.manifest().type() instanceof PluginType.Command command)) {
                throw new OperationFailure(
                        "plugin \"" + plugin.name() + "\" is a " + plugin.type() + ", not a command");
            }
            return runnerOf(plugin.installed).command(command.ignoresFlags() ? List.of() : arguments);
        });
    }

    /**
     * Completes the last of a command's arguments, from the plugin's {@code completion.yaml} and {@code
     * plugin.complete}. Each line is a word, with its meaning after a tab if it has one. A last line such as {@code :4}
     * is a directive to the shell, as in Helm's {@code __complete}.
     */
    public List<String> complete(Plugin plugin, List<String> arguments) {
        return PluginException.guard(() -> List.copyOf(
                new PluginCompletion(plugin.installed, context).of(arguments.isEmpty() ? List.of("") : arguments)));
    }

    /** All the getter plugins as one, for {@link dev.pintle.repository.Repositories.Builder#getter}. */
    public Getter getter() {
        return new Getter() {
            @Override
            public boolean handles(String scheme) {
                return PluginException.guard(() -> getterFor(scheme).isPresent());
            }

            @Override
            public byte[] get(Request request) {
                String scheme = Urls.scheme(request.url());
                return PluginException.guard(() -> runnerOf(getterFor(scheme)
                                .orElseThrow(
                                        () -> new OperationFailure("could not find protocol handler for: " + scheme)))
                        .get(scheme, request));
            }
        };
    }

    /** Fails at once unless there is such a plugin. */
    public PostRenderer postRenderer(String name, List<String> arguments) {
        List<String> fixed = List.copyOf(arguments);
        PluginRunner runner = PluginException.guard(() -> runnerOf(installed().stream()
                .filter(plugin ->
                        plugin.name().equals(name) && plugin.manifest().type() instanceof PluginType.PostRenderer)
                .findFirst()
                .orElseThrow(
                        () -> new OperationFailure("plugin: {Name:" + name + " Type:postrenderer/v1} not found"))));
        return manifests -> PluginException.guard(() -> {
            try {
                return runner.postRender(manifests, fixed);
            } catch (OperationFailure e) {
                throw e.during("failed to invoke post-renderer plugin \"" + name + "\"");
            }
        });
    }

    private Optional<InstalledPlugin> getterFor(String scheme) {
        return installed().stream()
                .filter(plugin -> plugin.manifest().type() instanceof PluginType.Getter getter
                        && getter.protocols().contains(scheme))
                .findFirst();
    }

    private PluginRunner runnerOf(InstalledPlugin plugin) {
        if (plugin.manifest().runtime() instanceof PluginRuntime.Program program) {
            return new SubprocessRunner(plugin, program, context);
        }
        return new WasmRunner(plugin, (PluginRuntime.Wasm) plugin.manifest().runtime(), context);
    }

    /** By default plugins get no input, and what they print is dropped. */
    public static final class Builder {
        private final Map<String, String> environment;
        private Supplier<Map<String, String>> settings = Map::of;
        private Path workingFolder = Path.of("");
        private Streams streams = Streams.NONE;
        private Optional<Path> wasmCache = Optional.empty();
        private Consumer<String> warnings = warning -> {};

        private Builder(Map<String, String> environment) {
            this.environment = Map.copyOf(environment);
        }

        /**
         * The variables that {@code helm env} lists, such as {@code HELM_BIN} and {@code HELM_NAMESPACE}. They are asked
         * for when a command, a getter or a hook runs.
         */
        public Builder settings(Supplier<Map<String, String>> variables) {
            this.settings = requireNonNull(variables);
            return this;
        }

        /** The folder that relative paths start from. By default it is the process's. */
        public Builder workingFolder(Path folder) {
            this.workingFolder = requireNonNull(folder);
            return this;
        }

        /**
         * What commands and hooks read and write, and where getters complain. They are never closed.
         *
         * @param areInherited whether these are the process's own, which a program then gets itself, terminal and all
         */
        public Builder streams(InputStream in, OutputStream out, OutputStream err, boolean areInherited) {
            this.streams = new Streams(requireNonNull(in), requireNonNull(out), requireNonNull(err), areInherited);
            return this;
        }

        /**
         * Keeps compiled WebAssembly modules in this folder, up to 256 MiB of them. By default none are kept, and each run
         * compiles its module. The folder is made when a module first runs. Its files are code that this JVM runs, so it is
         * used only if it is private to this user, and nobody else but root can write to a folder above it.
         */
        public Builder wasmCache(Path folder) {
            this.wasmCache = Optional.of(folder);
            return this;
        }

        public Builder onWarning(Consumer<String> listener) {
            this.warnings = requireNonNull(listener);
            return this;
        }

        public Plugins build() {
            return new Plugins(this);
        }
    }
}
