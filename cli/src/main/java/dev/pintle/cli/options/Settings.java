package dev.pintle.cli.options;

import dev.pintle.chart.SchemaFetcher;
import dev.pintle.cli.core.Arguments;
import dev.pintle.cli.core.CommandException;
import dev.pintle.cli.core.Flag;
import dev.pintle.cli.core.Invocation;
import dev.pintle.library.Pintle;
import dev.pintle.repository.HelmFolders;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/** Helm's settings: a global flag, or else its {@code HELM_*} variable, or else the default. */
public record Settings(Arguments arguments, Invocation invocation) {
    /** The last second of the year 9999, past which a lock's time could not be written. */
    private static final long LATEST_SOURCE_DATE = 253_402_300_799L;

    /** These concern Helm's own program, so Pintle goes on, but does not let anybody wait for their effect. */
    public static void warnOfGoVariables(Invocation invocation) {
        for (String variable : List.of("HELM_PPROF_CPU_PROFILE", "HELM_PPROF_MEM_PROFILE")) {
            if (!invocation.variable(variable).isEmpty()) {
                invocation.tell("Warning: " + variable
                        + " asks for a profile of Go's, which Pintle cannot write. For one of Java's, set"
                        + " JAVA_TOOL_OPTIONS=-XX:StartFlightRecording=filename=pintle.jfr");
            }
        }
    }

    public boolean isDebug() {
        return Arguments.isTrue(text(GlobalFlags.DEBUG, "HELM_DEBUG", ""));
    }

    public String namespace() {
        return pintle().build().namespace();
    }

    /** The library, with each flag in the place of its variable. It holds nothing open until it is used. */
    public Pintle.Builder pintle() {
        return Pintle.builder()
                .environment(environmentWithFlags())
                .workingFolder(invocation.workingFolder())
                .clock(invocation.clock())
                .kubeconfig(Path.of(arguments.text(GlobalFlags.KUBECONFIG)))
                .configureCluster(access -> access.interactive(invocation.host().lendsStreams())
                        .onRequest(LogFlags.requestLog(this))
                        .impersonate(text(GlobalFlags.AS_USER, "HELM_KUBEASUSER", ""), groups()));
    }

    public SchemaFetcher schemaFetcher() {
        return uri -> pintle().build().charts().schemaFetcher().fetch(uri);
    }

    public int maxHistory() {
        return integer(text(ChangeFlags.HISTORY_MAX, "HELM_MAX_HISTORY", ""), 10);
    }

    private String queriesPerSecond() {
        String text = text(GlobalFlags.QPS, "HELM_QPS", "");
        return Flag.Type.NUMBER.accepts(text)
                ? new BigDecimal(text).setScale(2, RoundingMode.HALF_EVEN).toPlainString()
                : "0.00";
    }

    /** The one time for every file of an archive, if builds are to be reproducible. */
    public Optional<Instant> sourceDate() {
        String seconds = invocation.variable("SOURCE_DATE_EPOCH");
        if (!seconds.isEmpty() && (!seconds.matches("\\+?\\d{1,18}") || Long.parseLong(seconds) > LATEST_SOURCE_DATE)) {
            throw new CommandException("invalid SOURCE_DATE_EPOCH \"" + seconds
                    + "\": it must be whole seconds since 1970, from 0 to " + LATEST_SOURCE_DATE);
        }
        return seconds.isEmpty() ? Optional.empty() : Optional.of(Instant.ofEpochSecond(Long.parseLong(seconds)));
    }

    /** The environment, in which the global flags have replaced their variables. */
    Map<String, String> environmentWithFlags() {
        Map<String, String> all = new HashMap<>(invocation.environment());
        addFiles(all);
        Map.of(
                        "HELM_NAMESPACE", GlobalFlags.NAMESPACE,
                        "HELM_KUBECONTEXT", GlobalFlags.CONTEXT,
                        "HELM_KUBEAPISERVER", GlobalFlags.API_SERVER,
                        "HELM_KUBETOKEN", GlobalFlags.TOKEN,
                        "HELM_KUBECAFILE", GlobalFlags.CA_FILE,
                        "HELM_KUBETLS_SERVER_NAME", GlobalFlags.TLS_NAME,
                        "HELM_KUBEINSECURE_SKIP_TLS_VERIFY", GlobalFlags.INSECURE,
                        "HELM_QPS", GlobalFlags.QPS,
                        "HELM_BURST_LIMIT", GlobalFlags.BURST)
                .forEach((variable, flag) -> arguments.last(flag).ifPresent(value -> all.put(variable, value)));
        return all;
    }

    private void addFiles(Map<String, String> all) {
        HelmFolders folders = HelmFolders.of(invocation.environment());
        add(
                all,
                GlobalFlags.CONTENT_CACHE,
                "HELM_CONTENT_CACHE",
                folders.contentCache().toString());
        add(
                all,
                GlobalFlags.REGISTRY_CONFIG,
                "HELM_REGISTRY_CONFIG",
                folders.registryConfig().toString());
        add(
                all,
                GlobalFlags.REPOSITORY_CACHE,
                "HELM_REPOSITORY_CACHE",
                folders.repositoryCache().toString());
        add(
                all,
                GlobalFlags.REPOSITORY_CONFIG,
                "HELM_REPOSITORY_CONFIG",
                folders.repositoryConfig().toString());
    }

    /** What {@code env} lists. */
    public SortedMap<String, String> variables() {
        HelmFolders folders = HelmFolders.of(invocation.environment());
        SortedMap<String, String> all = new TreeMap<>();
        all.put("HELM_BIN", invocation.program());
        all.put("HELM_CACHE_HOME", folders.cache().toString());
        all.put("HELM_CONFIG_HOME", folders.config().toString());
        all.put("HELM_DATA_HOME", folders.data().toString());
        all.put("HELM_DEBUG", String.valueOf(isDebug()));
        all.put("HELM_NAMESPACE", namespace());
        all.put(
                "HELM_PLUGINS",
                invocation
                        .environment()
                        .getOrDefault(
                                "HELM_PLUGINS",
                                folders.data().resolve("plugins").toString()));
        all.put("HELM_MAX_HISTORY", String.valueOf(maxHistory()));
        all.put("HELM_BURST_LIMIT", String.valueOf(integer(text(GlobalFlags.BURST, "HELM_BURST_LIMIT", ""), 100)));
        all.put("HELM_QPS", queriesPerSecond());
        all.put("HELM_KUBEASGROUPS", String.join(",", groups()));
        all.put("HELM_KUBEINSECURE_SKIP_TLS_VERIFY", String.valueOf(isInsecure()));
        all.put("HELM_KUBECONTEXT", context());
        add(all, GlobalFlags.API_SERVER, "HELM_KUBEAPISERVER", "");
        add(all, GlobalFlags.AS_USER, "HELM_KUBEASUSER", "");
        add(all, GlobalFlags.CA_FILE, "HELM_KUBECAFILE", "");
        add(all, GlobalFlags.TLS_NAME, "HELM_KUBETLS_SERVER_NAME", "");
        add(all, GlobalFlags.TOKEN, "HELM_KUBETOKEN", "");
        addFiles(all);
        arguments
                .last(GlobalFlags.KUBECONFIG)
                .filter(file -> !file.isEmpty())
                .ifPresent(file -> all.put("KUBECONFIG", file));
        return all;
    }

    private void add(Map<String, String> all, Flag flag, String variable, String fallback) {
        all.put(variable, text(flag, variable, fallback));
    }

    private String text(Flag flag, String variable, String fallback) {
        return arguments.last(flag).orElse(invocation.environment().getOrDefault(variable, fallback));
    }

    /** As in Helm, a variable that is not a number counts as unset. */
    private static int integer(String text, int fallback) {
        return Flag.Type.INTEGER.accepts(text) ? Arguments.toInt(text) : fallback;
    }

    private List<String> groups() {
        String listed = invocation.variable("HELM_KUBEASGROUPS").replaceAll("^[, ]+|[, ]+$", "");
        return arguments.has(GlobalFlags.AS_GROUP) || listed.isEmpty()
                ? arguments.all(GlobalFlags.AS_GROUP)
                : List.of(listed.split(",", -1));
    }

    private boolean isInsecure() {
        return Arguments.isTrue(text(GlobalFlags.INSECURE, "HELM_KUBEINSECURE_SKIP_TLS_VERIFY", ""));
    }

    private String context() {
        return text(GlobalFlags.CONTEXT, "HELM_KUBECONTEXT", "");
    }
}
