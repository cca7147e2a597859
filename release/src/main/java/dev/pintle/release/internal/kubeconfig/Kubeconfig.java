package dev.pintle.release.internal.kubeconfig;

import static java.util.Objects.requireNonNullElse;

import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.support.internal.process.Environment;
import dev.pintle.support.internal.process.LocalFiles;
import dev.pintle.support.internal.report.OperationFailure;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The kubeconfig files, merged. The first file to define a name, or to choose a context, wins. */
public final class Kubeconfig {
    public record Context(String cluster, String user, String namespace) {}

    private final Map<String, Context> contexts = new HashMap<>();
    private final Map<String, ClusterEntry> clusters = new HashMap<>();
    private final Map<String, UserEntry> users = new HashMap<>();
    private String currentContext = "";
    private boolean hasFiles;

    private Kubeconfig() {}

    /** Reads the files. That of {@code --kubeconfig} must exist, while those in {@code KUBECONFIG} need not. */
    public static Kubeconfig load(KubeFlags flags, ProcessSettings settings) {
        Kubeconfig merged = new Kubeconfig();
        if (!flags.kubeconfigText().isEmpty()) {
            merged.add(
                    "the given text",
                    () -> GoString.of(flags.kubeconfigText()),
                    settings.environment().workingFolder(),
                    null);
            return merged;
        }
        String explicitFile = flags.kubeconfig();
        for (String name : explicitFile.isEmpty() ? candidates(settings) : List.of(explicitFile)) {
            Path file = settings.environment().path(name);
            if (!Files.notExists(file)) {
                merged.add(name, () -> LocalFiles.read(file), requireNonNullElse(file.getParent(), file), file);
            } else if (!explicitFile.isEmpty()) {
                throw new OperationFailure("stat " + name + ": no such file or directory");
            }
        }
        return merged;
    }

    static List<String> candidates(ProcessSettings settings) {
        if (!settings.environment().variable("KUBECONFIG").isEmpty()) {
            return settings.environment().listIn("KUBECONFIG");
        }
        Environment environment = settings.environment();
        Path home = Environment.WINDOWS ? windowsHome(environment) : environment.path(environment.variable("HOME"));
        return List.of(home.resolve(".kube").resolve("config").toString());
    }

    /**
     * The home folder in client-go's order: the first with a kubeconfig of {@code HOME}, {@code HOMEDRIVE} with {@code HOMEPATH},
     * and {@code USERPROFILE}. If none has one, which is chosen makes no difference to a reader.
     */
    static Path windowsHome(Environment environment) {
        String drive = environment.variable("HOMEDRIVE");
        String path = environment.variable("HOMEPATH");
        List<Path> homes = Stream.of(
                        environment.variable("HOME"),
                        drive.isEmpty() || path.isEmpty() ? "" : drive + path,
                        environment.variable("USERPROFILE"))
                .filter(home -> !home.isEmpty())
                .map(environment::path)
                .toList();
        return homes.stream()
                .filter(home -> Files.exists(home.resolve(".kube").resolve("config")))
                .findFirst()
                .orElse(homes.isEmpty() ? environment.workingFolder() : homes.get(0));
    }

    public static OperationFailure invalid(String problem) {
        return new OperationFailure("invalid configuration: " + problem);
    }

    boolean hasFiles() {
        return hasFiles;
    }

    /** The context that was asked for, or else the current one. Empty if neither is set. */
    public String contextName(KubeFlags flags) {
        return flags.context().isEmpty() ? currentContext : flags.context();
    }

    public Optional<Context> context(String name) {
        return Optional.ofNullable(contexts.get(name));
    }

    public List<String> contextNames() {
        return contexts.keySet().stream().sorted().toList();
    }

    ClusterEntry cluster(String name) {
        return clusters.getOrDefault(name, ClusterEntry.at(name, "", null));
    }

    UserEntry user(String name) {
        return users.getOrDefault(name, UserEntry.anonymous());
    }

    private void add(String name, Supplier<String> content, Path folder, @Nullable Path file) {
        try {
            add(ConfigFields.ofYaml(content.get()), folder, file);
            hasFiles = true;
        } catch (OperationFailure e) {
            throw e.during("error loading config file \"" + name + "\"");
        }
    }

    private void add(ConfigFields config, Path folder, @Nullable Path file) {
        requireIfSet(config, "kind", "Config");
        requireIfSet(config, "apiVersion", "v1");
        String chosen = config.text("current-context");
        currentContext = currentContext.isEmpty() ? chosen : currentContext;
        for (Map.Entry<String, ConfigFields> named : byName(config, "context").entrySet()) {
            ConfigFields context = named.getValue();
            contexts.putIfAbsent(
                    named.getKey(),
                    new Context(context.text("cluster"), context.text("user"), context.text("namespace")));
        }
        for (Map.Entry<String, ConfigFields> named : byName(config, "cluster").entrySet()) {
            clusters.putIfAbsent(named.getKey(), ClusterEntry.of(named.getKey(), named.getValue(), folder));
        }
        for (Map.Entry<String, ConfigFields> named : byName(config, "user").entrySet()) {
            users.putIfAbsent(named.getKey(), UserEntry.of(named.getKey(), named.getValue(), folder, file));
        }
    }

    private static void requireIfSet(ConfigFields config, String field, String wanted) {
        String found = config.text(field);
        if (!found.isEmpty() && !found.equals(wanted)) {
            throw new OperationFailure(
                    "this is not a kubeconfig: its " + field + " is \"" + found + "\", not " + wanted);
        }
    }

    private static Map<String, ConfigFields> byName(ConfigFields config, String kind) {
        Map<String, ConfigFields> entries = new LinkedHashMap<>();
        for (ConfigFields named : config.objects(kind + "s")) {
            if (entries.put(named.text("name"), named.object(kind)) != null) {
                throw new OperationFailure("duplicate name \"" + named.text("name") + "\" in " + kind + "s");
            }
        }
        return entries;
    }
}
