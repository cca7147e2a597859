package dev.pintle.cli.options;

import dev.pintle.chart.Event;
import dev.pintle.chart.SchemaFetcher;
import dev.pintle.cli.core.Arguments;
import dev.pintle.cli.core.CommandName;
import dev.pintle.cli.core.Invocation;
import dev.pintle.cli.jvmcache.JvmCache;
import dev.pintle.cli.output.EventReport;
import dev.pintle.library.Pintle;
import dev.pintle.plugin.Plugin;
import dev.pintle.plugin.PluginException;
import dev.pintle.plugin.PluginInstaller;
import dev.pintle.plugin.Plugins;
import dev.pintle.release.ReleaseEvent;
import dev.pintle.release.Releases;
import dev.pintle.repository.Repositories;
import dev.pintle.repository.RepositoryEvent;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The library for one run of a command: one {@link Pintle} and the plugins, set up by the {@link Settings}. Each part is
 * made on first use, since start-up is a cost.
 */
public final class Services implements AutoCloseable {
    private final Settings settings;
    private @Nullable Pintle pintle;
    private @Nullable Plugins plugins;
    private @Nullable EventReport report;
    private @Nullable Duration downloadTimeout;
    private volatile @Nullable Consumer<ReleaseEvent> releaseListener;
    private volatile @Nullable Consumer<RepositoryEvent> repositoryListener;

    public Services(Arguments arguments, Invocation invocation) {
        this.settings = new Settings(arguments, invocation);
    }

    public Settings settings() {
        return settings;
    }

    public Arguments arguments() {
        return settings.arguments();
    }

    public Invocation invocation() {
        return settings.invocation();
    }

    public synchronized Pintle pintle() {
        if (pintle == null) {
            pintle = Pintle.builder()
                    .environment(settings.environment())
                    .workingFolder(invocation().workingFolder())
                    .clock(invocation().clock())
                    .namespace(arguments().text(GlobalFlags.NAMESPACE))
                    .configureCluster(settings::configureCluster)
                    .configureReleases(settings::configureReleases)
                    .configureRepositories(this::configureRepositories)
                    .onEvent(this::hear)
                    .build();
        }
        return pintle;
    }

    private void configureRepositories(Repositories.Builder repositories) {
        settings.configureFiles(repositories);
        repositories.getter(plugins().getter());
        if (downloadTimeout != null) {
            repositories.timeout(downloadTimeout);
        }
    }

    private void hear(Event event) {
        report().show(event);
        if (event instanceof ReleaseEvent ofRelease && releaseListener != null) {
            releaseListener.accept(ofRelease);
        } else if (event instanceof RepositoryEvent ofRepository && repositoryListener != null) {
            repositoryListener.accept(ofRepository);
        }
    }

    private synchronized EventReport report() {
        if (report == null) {
            report = new EventReport(invocation(), settings.progressColours());
        }
        return report;
    }

    public String namespace() {
        return pintle().namespace();
    }

    public SchemaFetcher schemaFetcher() {
        return pintle().charts().schemaFetcher();
    }

    /** What {@code env} lists, and plugins are given. */
    public SortedMap<String, String> variables() {
        return settings.variables(namespace());
    }

    public Releases releases() {
        invocation().host().prepareTls().run();
        return pintle().releases();
    }

    /** The listener hears all release events from now on. */
    public Releases releases(Consumer<ReleaseEvent> listener) {
        releaseListener = listener;
        return releases();
    }

    /** For a command that changes a release, and so must get to record an interruption before the process ends. */
    public Releases releasesToChange(Consumer<ReleaseEvent> listener) {
        invocation().host().outlastSignals().run();
        return releases(listener);
    }

    public Repositories repositories() {
        return pintle().repositories();
    }

    /** The listener hears all repository events from now on. */
    public Repositories repositories(Consumer<RepositoryEvent> listener) {
        repositoryListener = listener;
        return repositories();
    }

    /**
     * For a command that writes files, and so must get to remove its drafts before the process ends. A timeout replaces the
     * default, but only if this is the run's first use of the repositories.
     */
    public Repositories repositoriesToWrite(Optional<Duration> timeout, Consumer<RepositoryEvent> listener) {
        invocation().host().outlastSignals().run();
        downloadTimeout = timeout.orElse(null);
        return repositories(listener);
    }

    /** Whether the text is a URL whose scheme is HTTP's, or one that a getter plugin handles. */
    boolean canDownload(String url) {
        Matcher start = Pattern.compile("([a-z][a-z0-9+.-]*):").matcher(url.toLowerCase(Locale.ROOT));
        return start.lookingAt()
                && (start.group(1).matches("https?") || plugins().getter().handles(start.group(1)));
    }

    public synchronized Plugins plugins() {
        if (plugins == null) {
            Invocation invocation = invocation();
            Set<String> told = ConcurrentHashMap.newKeySet();
            Plugins.Builder builder = Plugins.builder(invocation.environment())
                    .settings(this::variables)
                    .workingFolder(invocation.workingFolder())
                    .streams(
                            invocation.in(),
                            invocation.out(),
                            invocation.err(),
                            invocation.host().lendsStreams())
                    .onWarning(warning -> {
                        if (told.add(warning)) {
                            invocation.tell("Warning: " + warning);
                        }
                    });
            JvmCache.wasmFolder().ifPresent(builder::wasmCache);
            plugins = builder.build();
        }
        return plugins;
    }

    public PluginInstaller pluginInstaller() {
        return PluginInstaller.of(plugins(), repositories());
    }

    /** The plugins that add a command. One that has the name of a command of Helm's is left out. */
    public List<Plugin> pluginCommands() {
        if (invocation().variable("HELM_NO_PLUGINS").equals("1")) {
            return List.of();
        }
        try {
            return plugins().list().stream()
                    .filter(plugin -> plugin.isCommand() && !CommandName.isHelms(plugin.name()))
                    .toList();
        } catch (PluginException e) {
            invocation().tell("Warning: failed to load plugins: " + e.getMessage());
            return List.of();
        }
    }

    @Override
    public void close() {
        if (pintle != null) {
            pintle.close();
        }
    }
}
