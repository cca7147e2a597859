package dev.pintle.release;

import static java.util.Objects.requireNonNull;

import dev.pintle.release.internal.connect.Gateway;
import dev.pintle.release.internal.connect.KubeconfigGateway;
import dev.pintle.release.internal.kubeconfig.KubeFlags;
import dev.pintle.release.internal.kubeconfig.ProcessSettings;
import dev.pintle.release.internal.transport.LoggedTransport;
import dev.pintle.release.internal.transport.Transport;
import dev.pintle.support.internal.process.Environment;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Which cluster to talk to, and as whom. As in Helm, that comes from a kubeconfig, or else from the pod that this runs
 * in, and what is set here overrides both. Immutable and thread-safe; files are read when they are needed.
 *
 * <pre>{@code
 * ClusterAccess staging = ClusterAccess.builder().environment(System.getenv()).context("staging").build();
 * }</pre>
 */
public final class ClusterAccess {
    private final Gateway connector;

    private final Consumer<String> requestLog;

    ClusterAccess(Gateway connector, Consumer<String> requestLog) {
        this.requestLog = requestLog;
        this.connector = connector;
    }

    public static Builder builder() {
        return new Builder();
    }

    /**
     * The namespace of the kubeconfig's context, or else that of the pod, or else {@code default}. It never fails: as
     * in Helm, a kubeconfig that cannot be read only means {@code default}.
     */
    public String namespace() {
        return connector.namespace();
    }

    /**
     * The names of the kubeconfig's contexts, sorted.
     *
     * @throws ReleaseException if the kubeconfig cannot be read
     */
    public List<String> contexts() {
        return ReleaseException.guard(connector::contexts);
    }

    /** Reads the configuration, but sends nothing and runs no plugin until the first request. */
    Transport connect() {
        return new LoggedTransport(connector.connect(), requestLog);
    }

    /** Shows no credentials. */
    @Override
    public String toString() {
        return "ClusterAccess[" + connector + "]";
    }

    /** An empty string or path counts as not set, as an empty flag does in Helm. */
    public static final class Builder {
        private Map<String, String> environment = Map.of();
        private Path workingFolder = Path.of("");
        private String kubeconfig = "";
        private String kubeconfigText = "";
        private String context = "";
        private String apiServer = "";
        private String token = "";
        private String caFile = "";
        private String tlsServerName = "";
        private boolean insecureSkipTlsVerify;
        private Consumer<String> requestLog = line -> {};
        private String user = "";
        private List<String> groups = List.of();
        private Clock clock = Clock.systemUTC();
        private boolean interactive;

        private Builder() {}

        /**
         * The source of {@code KUBECONFIG}, {@code HOME}, the proxy variables and those of a pod, and the whole
         * environment of credential plugins, {@code PATH} included. Empty by default.
         */
        public Builder environment(Map<String, String> environment) {
            this.environment = Map.copyOf(environment);
            return this;
        }

        /** Where relative paths start and credential plugins run. By default, the process's own. */
        public Builder workingFolder(Path workingFolder) {
            this.workingFolder = requireNonNull(workingFolder);
            return this;
        }

        /** The one file to read, in place of those in {@code KUBECONFIG} or {@code ~/.kube/config}. It must exist. */
        public Builder kubeconfig(Path kubeconfig) {
            this.kubeconfig = kubeconfig.toString();
            return this;
        }

        /** A kubeconfig itself, as Testcontainers gives one, in place of any file. Paths in it start at the working folder. */
        public Builder kubeconfigText(String yaml) {
            this.kubeconfigText = requireNonNull(yaml);
            return this;
        }

        /** The context to use in place of the kubeconfig's current one. */
        public Builder context(String context) {
            this.context = requireNonNull(context);
            return this;
        }

        /** The server's URL. Credentials are sent only if it starts with {@code https://}. */
        public Builder apiServer(String apiServer) {
            this.apiServer = requireNonNull(apiServer);
            return this;
        }

        /** A bearer token. As in Helm, a {@code tokenFile} in the kubeconfig still comes first. */
        public Builder token(String token) {
            this.token = requireNonNull(token);
            return this;
        }

        /** The certificates, in PEM, that the server's must chain to. */
        public Builder caFile(Path caFile) {
            this.caFile = caFile.toString();
            return this;
        }

        /** The name to ask the server for and to expect in its certificate, if not the host in its URL. */
        public Builder tlsServerName(String tlsServerName) {
            this.tlsServerName = requireNonNull(tlsServerName);
            return this;
        }

        /** Trusts any certificate, so whoever sits between here and the server can read the credentials. */
        public Builder insecureSkipTlsVerify(boolean insecureSkipTlsVerify) {
            this.insecureSkipTlsVerify = insecureSkipTlsVerify;
            return this;
        }

        /** Acts as another user. Either part may be empty, which keeps the kubeconfig's. */
        public Builder impersonate(String user, List<String> groups) {
            this.user = requireNonNull(user);
            this.groups = List.copyOf(groups);
            return this;
        }

        /** Decides when a plugin's credentials have expired. */
        public Builder clock(Clock clock) {
            this.clock = requireNonNull(clock);
            return this;
        }

        /**
         * Lets credential plugins write to the process's standard error, and read its standard input if that is a
         * terminal. By default they get no input, and what they write there shows only in the error if they fail.
         */
        public Builder interactive(boolean interactive) {
            this.interactive = interactive;
            return this;
        }

        /** Gets a line for each request, with its method, URL, status and duration, from any thread. */
        public Builder onRequest(Consumer<String> log) {
            this.requestLog = requireNonNull(log);
            return this;
        }

        public ClusterAccess build() {
            return new ClusterAccess(
                    new KubeconfigGateway(
                            new ProcessSettings(
                                    new Environment(environment, workingFolder.toAbsolutePath()), clock, interactive),
                            new KubeFlags(
                                    kubeconfig,
                                    kubeconfigText,
                                    context,
                                    apiServer,
                                    token,
                                    caFile,
                                    tlsServerName,
                                    insecureSkipTlsVerify,
                                    user,
                                    groups)),
                    requestLog);
        }
    }
}
