package dev.pintle.library;

import static java.util.Objects.requireNonNull;

import dev.pintle.chart.ChartPolicy;
import dev.pintle.chart.Event;
import dev.pintle.chart.PintleException;
import dev.pintle.chart.Warning;
import dev.pintle.gotemplate.Limits;
import dev.pintle.gotemplate.internal.time.LocalClock;
import dev.pintle.release.ClusterAccess;
import dev.pintle.release.Releases;
import dev.pintle.repository.Getter;
import dev.pintle.repository.Repositories;
import dev.pintle.repository.Verifier;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Helm as a library. It uses the kubeconfig, repositories and logins that Helm would, and connects on first use.
 *
 * <pre>{@code
 * try (Pintle pintle = Pintle.builder().kubeContext("staging").build()) {
 *     Chart chart = pintle.charts().load("oci://registry.example.com/charts/shop:1.4.2");
 *     Values values = Values.builder().set("replicas=3").build();
 *     pintle.releases().install(Install.of("shop", chart).values(values).waitUpTo(Duration.ofMinutes(3)));
 * }
 * }</pre>
 *
 * <p>It is thread-safe, and never prints. Interrupting a caller ends its work with a {@link
 * java.util.concurrent.CancellationException}. Closing it ends its connections and threads.
 */
public final class Pintle implements AutoCloseable {
    private final Builder options;
    private final HelmVariables variables;
    private final Charts charts;
    private @Nullable Repositories repositories;
    private @Nullable Releases releases;
    private String namespace = "";
    private boolean closed;

    private Pintle(Builder options) {
        this.options = options;
        this.variables = new HelmVariables(options.environment);
        this.charts = new Charts(this, options);
    }

    /** Starts from the variables and the working folder of this process. */
    public static Builder builder() {
        return new Builder();
    }

    /** The default clock. It is the system's, but reads the rules of the time zone, which is slow, only when asked for it. */
    public static Clock systemClock() {
        return LocalClock.INSTANCE;
    }

    /** Loading, rendering and linting. */
    public Charts charts() {
        return charts;
    }

    /** Chart repositories, registries and dependencies. It is closed with this. */
    public synchronized Repositories repositories() {
        requireOpen();
        if (repositories == null) {
            repositories =
                    configured(newRepositories(), options.repositoryOptions).build();
        }
        return repositories;
    }

    /**
     * The releases of the {@link #namespace}; {@link Releases#in} gives those of another. It is closed with this.
     *
     * @throws PintleException if {@code HELM_DRIVER} names no driver
     */
    public synchronized Releases releases() {
        requireOpen();
        if (releases == null) {
            Releases.Builder builder = variables
                    .configure(Releases.builder(cluster()))
                    .namespace(namespace())
                    .clock(options.clock)
                    .schemaFetcher(charts.schemaFetcher())
                    .policy(options.policy())
                    .onEvent(event -> options.listener().accept(event));
            releases = configured(builder, options.releaseOptions).build();
        }
        return releases;
    }

    /** The cluster that {@link #releases} talks to. */
    public ClusterAccess cluster() {
        if (options.cluster != null) {
            return options.cluster;
        }
        ClusterAccess.Builder access =
                variables.cluster().workingFolder(options.workingFolder).clock(options.clock);
        return configured(access, options.clusterOptions).build();
    }

    /** The builder's, or else {@code HELM_NAMESPACE}, or else that of the cluster's context, or else {@code default}. It is read once. */
    public synchronized String namespace() {
        if (namespace.isEmpty()) {
            String given = options.namespace.isEmpty() ? variables.text("HELM_NAMESPACE") : options.namespace;
            namespace = given.isEmpty() ? cluster().namespace() : given;
        }
        return namespace;
    }

    @Override
    public synchronized void close() {
        closed = true;
        if (repositories != null) {
            repositories.close();
        }
        if (releases != null) {
            releases.close();
        }
    }

    Repositories.Builder newRepositories() {
        Repositories.Builder builder = Repositories.builder(options.environment)
                .workingFolder(options.workingFolder)
                .clock(options.clock)
                .onEvent(event -> options.listener().accept(event));
        options.getters.forEach(builder::getter);
        return options.verifier == null ? builder : builder.verifier(options.verifier);
    }

    private static <B> B configured(B builder, List<Consumer<B>> steps) {
        for (Consumer<B> step : steps) {
            step.accept(builder);
        }
        return builder;
    }

    private void requireOpen() {
        if (closed) {
            throw new IllegalStateException("this Pintle is closed");
        }
    }

    /** What is set here wins over the {@code HELM_*} variables. */
    public static final class Builder {
        Map<String, String> environment = System.getenv();
        Path workingFolder = Path.of("");
        Clock clock = LocalClock.INSTANCE;
        String namespace = "";
        List<Consumer<ClusterAccess.Builder>> clusterOptions = List.of();
        List<Consumer<Releases.Builder>> releaseOptions = List.of();
        List<Consumer<Repositories.Builder>> repositoryOptions = List.of();
        List<Getter> getters = List.of();

        boolean distrustsCharts;

        @Nullable
        Limits limits;

        @Nullable
        ClusterAccess cluster;

        @Nullable
        Verifier verifier;

        @Nullable
        Consumer<Event> listener;

        private Builder() {}

        private Builder(Builder other) {
            this.environment = other.environment;
            this.workingFolder = other.workingFolder;
            this.clock = other.clock;
            this.namespace = other.namespace;
            this.clusterOptions = other.clusterOptions;
            this.releaseOptions = other.releaseOptions;
            this.repositoryOptions = other.repositoryOptions;
            this.getters = other.getters;
            this.distrustsCharts = other.distrustsCharts;
            this.limits = other.limits;
            this.cluster = other.cluster;
            this.verifier = other.verifier;
            this.listener = other.listener;
        }

        /**
         * In place of the process's variables. They say where Helm's files and the kubeconfig are, which proxy to use,
         * and all that {@code helm env} lists.
         */
        public Builder environment(Map<String, String> variables) {
            this.environment = Map.copyOf(variables);
            return this;
        }

        /** Where the relative paths start that this is given. Those given to {@code Values} or {@code Chart} do not. */
        public Builder workingFolder(Path folder) {
            this.workingFolder = requireNonNull(folder);
            return this;
        }

        /** The time and the local zone, for templates, records and locks. */
        public Builder clock(Clock newClock) {
            this.clock = requireNonNull(newClock);
            return this;
        }

        /** The namespace of releases and renders. */
        public Builder namespace(String name) {
            this.namespace = requireNonNull(name);
            return this;
        }

        /** The one kubeconfig file to read. */
        public Builder kubeconfig(Path file) {
            requireNonNull(file);
            return configureCluster(access -> access.kubeconfig(file));
        }

        /** A kubeconfig itself, as Testcontainers gives one. No file is read then. */
        public Builder kubeconfigText(String yaml) {
            requireNonNull(yaml);
            return configureCluster(access -> access.kubeconfigText(yaml));
        }

        /** The kubeconfig's context to use. */
        public Builder kubeContext(String name) {
            requireNonNull(name);
            return configureCluster(access -> access.context(name));
        }

        /** Sets anything else about the cluster, such as a token. Calls add up. */
        public Builder configureCluster(Consumer<ClusterAccess.Builder> more) {
            this.clusterOptions = plus(clusterOptions, more);
            return this;
        }

        /** Sets anything else about {@link Pintle#releases}, such as the storage or the rate limit. Calls add up. */
        public Builder configureReleases(Consumer<Releases.Builder> more) {
            this.releaseOptions = plus(releaseOptions, more);
            return this;
        }

        /** Sets anything else about {@link Pintle#repositories}, such as their files or the timeout. Calls add up. */
        public Builder configureRepositories(Consumer<Repositories.Builder> more) {
            this.repositoryOptions = plus(repositoryOptions, more);
            return this;
        }

        /** A cluster in place of the kubeconfig and all other settings for one, such as one from {@link dev.pintle.release.Fabric8Adapter}. */
        public Builder cluster(ClusterAccess access) {
            this.cluster = requireNonNull(access);
            return this;
        }

        /** Adds a way to fetch URLs of other schemes, such as {@code Plugins.getter()} of {@code pintle-plugin}. */
        public Builder getter(Getter getter) {
            this.getters = plus(getters, getter);
            return this;
        }

        /**
         * Accepts only charts that pass this check, such as a {@code Trust} of {@code pintle-sigstore}. That holds for all
         * that is fetched, dependencies included, and {@link Charts} then refuses a chart that is not in a registry.
         */
        public Builder verifier(Verifier check) {
            this.verifier = requireNonNull(check);
            return this;
        }

        /**
         * Treats every chart that is loaded, rendered, linted or deployed as {@link ChartPolicy#untrusted}, and keeps the keys for
         * SOPS from {@link Charts#values}. No request can undo it.
         */
        public Builder untrustedCharts() {
            this.distrustsCharts = true;
            return this;
        }

        /**
         * Limits for every chart that is loaded, rendered, linted or deployed. Those that it does not set stay standard, or those
         * of {@link #untrustedCharts}. A request can only lower them.
         */
        public Builder limits(Limits newLimits) {
            this.limits = requireNonNull(newLimits);
            return this;
        }

        /** Hears of warnings and progress. It may be called on any thread, and for different operations at once. An exception from it fails nothing. */
        public Builder onEvent(Consumer<Event> newListener) {
            requireNonNull(newListener);
            this.listener = event -> {
                try {
                    newListener.accept(event);
                } catch (Exception | Error e) {
                    // Releases and Repositories report a listener's exception as an event. A chart has no event for it.
                    if (!(event instanceof Warning)) {
                        throw e;
                    }
                }
            };
            return this;
        }

        /** Reads no file and opens no connection yet. */
        public Pintle build() {
            return new Pintle(new Builder(this));
        }

        private static <T> List<T> plus(List<T> items, T more) {
            List<T> all = new ArrayList<>(items);
            all.add(requireNonNull(more));
            return all;
        }

        ChartPolicy policy() {
            ChartPolicy policy = distrustsCharts ? ChartPolicy.untrusted() : ChartPolicy.standard();
            return limits == null ? policy : policy.limits(limits);
        }

        Consumer<Event> listener() {
            return listener == null ? event -> {} : listener;
        }
    }
}
