package dev.pintle.cli.options;

import static java.util.Objects.requireNonNull;

import dev.pintle.cli.core.Arguments;
import dev.pintle.cli.core.CommandException;
import dev.pintle.cli.core.Flag;
import dev.pintle.cli.core.Invocation;
import dev.pintle.cli.output.Colours;
import dev.pintle.release.ClusterAccess;
import dev.pintle.release.Releases;
import dev.pintle.repository.HelmFolders;
import dev.pintle.repository.Repositories;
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

    /** The flag that wins over each variable. */
    private static final Map<String, Flag> FLAGS = Map.ofEntries(
            Map.entry("HELM_BURST_LIMIT", GlobalFlags.BURST),
            Map.entry("HELM_CONTENT_CACHE", GlobalFlags.CONTENT_CACHE),
            Map.entry("HELM_DEBUG", GlobalFlags.DEBUG),
            Map.entry("HELM_KUBEAPISERVER", GlobalFlags.API_SERVER),
            Map.entry("HELM_KUBEASUSER", GlobalFlags.AS_USER),
            Map.entry("HELM_KUBECAFILE", GlobalFlags.CA_FILE),
            Map.entry("HELM_KUBECONTEXT", GlobalFlags.CONTEXT),
            Map.entry("HELM_KUBEINSECURE_SKIP_TLS_VERIFY", GlobalFlags.INSECURE),
            Map.entry("HELM_KUBETLS_SERVER_NAME", GlobalFlags.TLS_NAME),
            Map.entry("HELM_KUBETOKEN", GlobalFlags.TOKEN),
            Map.entry("HELM_NAMESPACE", GlobalFlags.NAMESPACE),
            Map.entry("HELM_QPS", GlobalFlags.QPS),
            Map.entry("HELM_REGISTRY_CONFIG", GlobalFlags.REGISTRY_CONFIG),
            Map.entry("HELM_REPOSITORY_CACHE", GlobalFlags.REPOSITORY_CACHE),
            Map.entry("HELM_REPOSITORY_CONFIG", GlobalFlags.REPOSITORY_CONFIG));

    /** Warns of the variables that ask Helm for a Go profile, which have no effect here. */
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
        return Arguments.isTrue(text("HELM_DEBUG"));
    }

    /** Decides by {@code --color}, or else Helm's variables and the terminal. */
    public Colours colours() {
        return colours(invocation.host().writesToTerminal());
    }

    /** For standard error, which has colour only on a terminal: helmfile asks for colour, and puts that stream in its errors. */
    Colours progressColours() {
        return invocation.host().tellsTerminal() ? colours(true) : new Colours(false);
    }

    private Colours colours(boolean isTerminal) {
        String general = invocation.variable("NO_COLOR").isEmpty() ? invocation.variable("HELM_COLOR") : "never";
        String mode = general;
        for (Arguments.Setting setting : arguments.settings()) {
            mode = setting.isOf(GlobalFlags.COLOR) || setting.isOf(GlobalFlags.COLOUR) ? setting.value() : mode;
        }
        if (!mode.equals(general) && Flag.Type.SWITCH.accepts(mode)) {
            return new Colours(Arguments.isTrue(mode));
        }
        boolean suitsOutput = isTerminal && !invocation.variable("TERM").equals("dumb");
        return new Colours(mode.equals("always") || (suitsOutput && !mode.equals("never")));
    }

    public int maxHistory() {
        return integer(arguments.last(ChangeFlags.HISTORY_MAX).orElse(invocation.variable("HELM_MAX_HISTORY")), 10);
    }

    /** The time of {@code SOURCE_DATE_EPOCH}: the one for every file of an archive that is to be reproducible. */
    public Optional<Instant> sourceDate() {
        String seconds = invocation.variable("SOURCE_DATE_EPOCH");
        if (!seconds.isEmpty() && (!seconds.matches("\\+?\\d{1,18}") || Long.parseLong(seconds) > LATEST_SOURCE_DATE)) {
            throw new CommandException("invalid SOURCE_DATE_EPOCH \"" + seconds
                    + "\": it must be whole seconds since 1970, from 0 to " + LATEST_SOURCE_DATE);
        }
        return seconds.isEmpty() ? Optional.empty() : Optional.of(Instant.ofEpochSecond(Long.parseLong(seconds)));
    }

    /** The user's variables, less those that an empty flag cancels, as {@code --namespace=} does. */
    Map<String, String> environment() {
        Map<String, String> all = new HashMap<>(invocation.environment());
        for (Map.Entry<String, Flag> variable : FLAGS.entrySet()) {
            if (arguments.last(variable.getValue()).equals(Optional.of(""))) {
                all.remove(variable.getKey());
            }
        }
        return all;
    }

    void configureCluster(ClusterAccess.Builder cluster) {
        cluster.kubeconfig(Path.of(arguments.text(GlobalFlags.KUBECONFIG)))
                .context(text("HELM_KUBECONTEXT"))
                .apiServer(text("HELM_KUBEAPISERVER"))
                .token(text("HELM_KUBETOKEN"))
                .caFile(Path.of(text("HELM_KUBECAFILE")))
                .tlsServerName(text("HELM_KUBETLS_SERVER_NAME"))
                .insecureSkipTlsVerify(isInsecure())
                .impersonate(text("HELM_KUBEASUSER"), groups())
                .interactive(invocation.host().lendsStreams())
                .onRequest(LogFlags.requestLog(this));
    }

    void configureReleases(Releases.Builder releases) {
        releases.rateLimit(queriesPerSecond(), burst()).keepIntegers(false);
    }

    void configureFiles(Repositories.Builder repositories) {
        file(GlobalFlags.REPOSITORY_CONFIG).ifPresent(repositories::repositoryConfig);
        file(GlobalFlags.REPOSITORY_CACHE).ifPresent(repositories::repositoryCache);
        file(GlobalFlags.REGISTRY_CONFIG).ifPresent(repositories::registryConfig);
        file(GlobalFlags.CONTENT_CACHE).ifPresent(repositories::contentCache);
    }

    /** What {@code env} lists. */
    SortedMap<String, String> variables(String namespace) {
        HelmFolders folders = HelmFolders.of(invocation.environment());
        SortedMap<String, String> all = new TreeMap<>();
        all.put("HELM_CONTENT_CACHE", folders.contentCache().toString());
        all.put("HELM_REGISTRY_CONFIG", folders.registryConfig().toString());
        all.put("HELM_REPOSITORY_CACHE", folders.repositoryCache().toString());
        all.put("HELM_REPOSITORY_CONFIG", folders.repositoryConfig().toString());
        FLAGS.keySet().forEach(name -> all.put(name, find(name).orElse(all.getOrDefault(name, ""))));
        all.put("HELM_BIN", invocation.program());
        all.put("HELM_CACHE_HOME", folders.cache().toString());
        all.put("HELM_CONFIG_HOME", folders.config().toString());
        all.put("HELM_DATA_HOME", folders.data().toString());
        all.put("HELM_DEBUG", String.valueOf(isDebug()));
        all.put("HELM_NAMESPACE", namespace);
        all.put(
                "HELM_PLUGINS",
                invocation
                        .environment()
                        .getOrDefault(
                                "HELM_PLUGINS",
                                folders.data().resolve("plugins").toString()));
        all.put("HELM_MAX_HISTORY", String.valueOf(maxHistory()));
        all.put("HELM_BURST_LIMIT", String.valueOf(burst()));
        // BigDecimal takes 15 ms to load, so the usual value does without it.
        all.put(
                "HELM_QPS",
                queriesPerSecond() == 0
                        ? "0.00"
                        : new BigDecimal(text("HELM_QPS"))
                                .setScale(2, RoundingMode.HALF_EVEN)
                                .toPlainString());
        all.put("HELM_KUBEASGROUPS", String.join(",", groups()));
        all.put("HELM_KUBEINSECURE_SKIP_TLS_VERIFY", String.valueOf(isInsecure()));
        if (!arguments.text(GlobalFlags.KUBECONFIG).isEmpty()) {
            all.put("KUBECONFIG", arguments.text(GlobalFlags.KUBECONFIG));
        }
        return all;
    }

    /** The value of the variable's flag, or else of the variable. */
    private Optional<String> find(String variable) {
        Optional<String> flag = arguments.last(requireNonNull(FLAGS.get(variable)));
        return flag.isPresent()
                ? flag
                : Optional.ofNullable(invocation.environment().get(variable));
    }

    private String text(String variable) {
        return find(variable).orElse("");
    }

    private Optional<Path> file(Flag flag) {
        return arguments.last(flag).filter(name -> !name.isEmpty()).map(Path::of);
    }

    private double queriesPerSecond() {
        return Flag.Type.NUMBER.accepts(text("HELM_QPS")) ? Double.parseDouble(text("HELM_QPS")) : 0;
    }

    private int burst() {
        return integer(text("HELM_BURST_LIMIT"), 100);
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
        return Arguments.isTrue(text("HELM_KUBEINSECURE_SKIP_TLS_VERIFY"));
    }
}
