package dev.pintle.library;

import dev.pintle.chart.PintleException;
import dev.pintle.release.ClusterAccess;
import dev.pintle.release.Releases;
import dev.pintle.release.StorageDriver;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** What Helm's variables say about the cluster and about where releases are kept. */
record HelmVariables(Map<String, String> environment) {
    private static final int DEFAULT_BURST = 100;
    private static final int DEFAULT_MAX_HISTORY = 10;

    String text(String name) {
        return environment.getOrDefault(name, "");
    }

    ClusterAccess.Builder cluster() {
        String groups = text("HELM_KUBEASGROUPS").replaceAll("^[, ]+|[, ]+$", "");
        return ClusterAccess.builder()
                .environment(environment)
                .context(text("HELM_KUBECONTEXT"))
                .apiServer(text("HELM_KUBEAPISERVER"))
                .token(text("HELM_KUBETOKEN"))
                .caFile(Path.of(text("HELM_KUBECAFILE")))
                .tlsServerName(text("HELM_KUBETLS_SERVER_NAME"))
                .insecureSkipTlsVerify(text("HELM_KUBEINSECURE_SKIP_TLS_VERIFY").matches("1|t|T|TRUE|true|True"))
                .impersonate(text("HELM_KUBEASUSER"), groups.isEmpty() ? List.of() : List.of(groups.split(",", -1)));
    }

    Releases.Builder configure(Releases.Builder releases) {
        return withStorage(releases)
                .maxHistory((int) number("HELM_MAX_HISTORY", DEFAULT_MAX_HISTORY))
                .rateLimit(number("HELM_QPS", 0), (int) number("HELM_BURST_LIMIT", DEFAULT_BURST));
    }

    private Releases.Builder withStorage(Releases.Builder releases) {
        String driver = text("HELM_DRIVER");
        if (driver.equals("memory") && !text("HELM_MEMORY_DRIVER_DATA").isEmpty()) {
            // With it Helm only pretends to change the cluster, so going on would be a nasty surprise.
            throw Invalid.because(
                    "HELM_MEMORY_DRIVER_DATA is not supported: the memory driver starts empty, and its changes to the cluster are real");
        }
        return switch (driver) {
            case "", "secret", "secrets" -> releases.storage(StorageDriver.SECRET);
            case "configmap", "configmaps" -> releases.storage(StorageDriver.CONFIG_MAP);
            case "memory" -> releases.storage(StorageDriver.MEMORY);
            case "sql" -> releases.sqlStorage(text("HELM_DRIVER_SQL_CONNECTION_STRING"), environment);
            default ->
                throw Invalid.because(
                        "unknown driver \"" + driver + "\": HELM_DRIVER must be secret, configmap, memory or sql");
        };
    }

    /** As in Helm, a variable that is not a number counts as unset. */
    private double number(String name, double fallback) {
        return text(name).matches("[-+]?(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d)?")
                ? Double.parseDouble(text(name))
                : fallback;
    }

    /** A variable whose value cannot be used. */
    private static final class Invalid extends PintleException {
        private Invalid(String message) {
            super(message, null);
        }

        static RuntimeException because(String message) {
            return new Invalid(message);
        }
    }
}
