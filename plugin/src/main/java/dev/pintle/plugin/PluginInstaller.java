package dev.pintle.plugin;

import static java.util.Objects.requireNonNull;

import dev.pintle.chart.internal.files.AtomicFiles;
import dev.pintle.plugin.internal.install.GitClone;
import dev.pintle.plugin.internal.install.PluginArchiveStore;
import dev.pintle.plugin.internal.install.PluginOrigin;
import dev.pintle.plugin.internal.install.PluginStaging;
import dev.pintle.plugin.internal.install.PluginTarball;
import dev.pintle.plugin.internal.install.PluginTransaction;
import dev.pintle.plugin.internal.manifest.InstalledPlugin;
import dev.pintle.plugin.internal.manifest.PluginManifest.PluginRuntime;
import dev.pintle.plugin.internal.run.SubprocessRunner;
import dev.pintle.repository.Access;
import dev.pintle.repository.Keyring;
import dev.pintle.repository.Repositories;
import dev.pintle.repository.RepositoryException;
import dev.pintle.repository.SigningKey;
import dev.pintle.repository.internal.Internals;
import dev.pintle.repository.internal.fetch.Artifact;
import dev.pintle.support.internal.process.Environment;
import dev.pintle.support.internal.report.OperationFailure;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Installs, updates, removes and packs plugins, with the folders and files that Helm uses. It is thread-safe, and fails
 * with {@link RepositoryException} or its subclass {@link PluginException}.
 */
public final class PluginInstaller {
    private final Plugins plugins;
    private final Repositories repositories;
    private final Environment environment;

    private PluginInstaller(Plugins plugins, Repositories repositories) {
        this.plugins = plugins;
        this.repositories = requireNonNull(repositories);
        this.environment = plugins.context.environment();
    }

    /** Hooks run on the plugins' streams. The repositories do the downloads, and stay the caller's to close. */
    public static PluginInstaller of(Plugins plugins, Repositories repositories) {
        return new PluginInstaller(plugins, repositories);
    }

    /** Tells a folder, an archive and a git repository apart, without asking a server. */
    public PluginSource.Kind kindOf(PluginSource source) {
        return switch (PluginException.guard(() -> PluginOrigin.of(source.location, environment))
                .kind()) {
            case FOLDER -> PluginSource.Kind.FOLDER;
            case GIT -> PluginSource.Kind.GIT;
            case FILE, WEB, REGISTRY -> PluginSource.Kind.ARCHIVE;
        };
    }

    /**
     * Puts it in the first of the plugin folders, and runs its install hook. A folder is linked, not copied. A failure
     * or an interrupt leaves nothing there. What a kill leaves goes when plugins are next looked for.
     *
     * @param onVerified is told who signed it, before the hook runs
     */
    public Plugin install(PluginSource source, Consumer<PluginArchive.Signature> onVerified) {
        return PluginException.guard(() -> {
            PluginOrigin origin = PluginOrigin.of(source.location, environment);
            requireTrust(source, origin.kind());
            warnOfUnused(source, origin.kind());
            plugins.recover();
            try (PluginTransaction transaction =
                    PluginTransaction.begin(plugins.folders.roots().get(0))) {
                PluginStaging placement = new PluginStaging(plugins.folders, origin.folderName(), transaction);
                InstalledPlugin plugin =
                        switch (origin.kind()) {
                            case FOLDER -> placement.link(environment.path(source.location));
                            case GIT -> placement.cloneFrom(source.location, source.version, environment);
                            case FILE, WEB, REGISTRY ->
                                placeArchive(source, origin.kind() == PluginOrigin.Kind.FILE, placement, onVerified);
                        };
                hook(plugin, "install");
                transaction.commit();
                return new Plugin(plugin);
            }
        });
    }

    /**
     * Pulls a plugin that came from git, and runs its update hook. A failure, an interrupt or a kill brings back the
     * old files, unless the plugin is a link to a folder of the user's.
     */
    public void update(Plugin plugin) {
        perform(() -> {
            if (Files.exists(PluginArchiveStore.archiveOf(plugin.installed))) {
                // A .git that came in an archive could make git run anything.
                throw new OperationFailure("it came from an archive; uninstall it, and install the new version");
            }
            plugins.recover();
            GitClone clone = new GitClone(environment, plugin.folder());
            clone.requireUnchanged();
            try (PluginTransaction transaction = PluginTransaction.begin(AtomicFiles.folderOf(plugin.folder()))) {
                if (!Files.isSymbolicLink(plugin.folder())) {
                    transaction.backUp(plugin.folder());
                }
                clone.update();
                hook(InstalledPlugin.load(plugin.folder()), "update");
                transaction.commit();
            }
        });
    }

    /** Removes it, and then runs its delete hook, as Helm does. Of a linked folder, only the link goes. */
    public void uninstall(Plugin plugin) {
        perform(() -> {
            PluginArchiveStore.remove(plugin.installed);
            hook(plugin.installed, "delete");
        });
    }

    /**
     * What {@code plugin list} shows: {@code signed}, {@code unsigned}, {@code local dev}, {@code invalid provenance},
     * {@code mismatched provenance} or {@code unknown}. It checks no key: use {@link PluginArchive#verify} for that.
     */
    public String provenance(Plugin plugin) {
        return PluginException.guard(() -> PluginArchiveStore.status(plugin.installed));
    }

    /** Packs a plugin's folder in memory, as {@code NAME-VERSION.tgz}. */
    public PluginArchive pack(Path folder) {
        return PluginException.guard(() -> new PluginArchive(PluginTarball.pack(load(folder))));
    }

    /** Packs a plugin's folder in memory, with a provenance file. */
    public PluginArchive pack(Path folder, SigningKey key) {
        return PluginException.guard(() -> {
            Plugin plugin = new Plugin(load(folder));
            Artifact archive = PluginTarball.pack(plugin.installed);
            Map<String, String> description = Map.of(
                    "APIVersion", plugin.apiVersion(),
                    "Name", plugin.name(),
                    "SourceURL", plugin.sourceUrl(),
                    "Type", plugin.type(),
                    "Version", plugin.version());
            byte[] provenance = Internals.of(key).sign(description, archive.fileName(), archive.content());
            return new PluginArchive(new Artifact(archive.fileName(), archive.content(), provenance));
        });
    }

    private InstalledPlugin load(Path folder) {
        return InstalledPlugin.load(environment.workingFolder().resolve(folder));
    }

    private static void requireTrust(PluginSource source, PluginOrigin.Kind kind) {
        if (source.isVerified && kind == PluginOrigin.Kind.GIT) {
            throw new OperationFailure("plugin source does not support verification");
        } else if (source.isVerified && kind != PluginOrigin.Kind.FOLDER && source.keyring == null) {
            throw new OperationFailure("plugin verification failed: no keyring was given");
        }
    }

    private void warnOfUnused(PluginSource source, PluginOrigin.Kind kind) {
        if (!source.version.isEmpty() && kind != PluginOrigin.Kind.GIT && kind != PluginOrigin.Kind.REGISTRY) {
            plugins.folders.warnings().accept("the version has no effect: only git and registries offer a choice");
        }
        if (!source.access.equals(Access.standard())
                && kind != PluginOrigin.Kind.WEB
                && kind != PluginOrigin.Kind.REGISTRY) {
            plugins.folders.warnings().accept("login and TLS settings apply only to web servers and registries");
        }
    }

    private InstalledPlugin placeArchive(
            PluginSource source,
            boolean isLocal,
            PluginStaging placement,
            Consumer<PluginArchive.Signature> onVerified) {
        Artifact archive = isLocal
                ? Artifact.read(environment.path(source.location))
                : Internals.of(repositories).fetch(source.location, source.version, Internals.of(source.access));
        Optional<PluginArchive.Signature> signature =
                Optional.ofNullable(source.keyring).map(keys -> verify(archive, keys));
        InstalledPlugin plugin = placement.unpack(archive, isLocal);
        archive.saveAs(PluginArchiveStore.archiveOf(plugin));
        signature.ifPresent(onVerified);
        return plugin;
    }

    private static PluginArchive.Signature verify(Artifact archive, Keyring keys) {
        try {
            return new PluginArchive(archive).verify(keys);
        } catch (RepositoryException e) {
            throw new PluginException("plugin verification failed: " + e.getMessage(), e);
        }
    }

    private void hook(InstalledPlugin plugin, String event) {
        if (plugin.manifest().runtime() instanceof PluginRuntime.Program program) {
            new SubprocessRunner(plugin, program, plugins.context).hook(event);
        }
    }

    private static void perform(Runnable work) {
        PluginException.guard(() -> {
            work.run();
            return work;
        });
    }
}
