package dev.pintle.cli;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.file.Path;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** Helm's settings: a global flag, or else its {@code HELM_*} variable, or else the default. */
record Settings(Arguments arguments, Invocation invocation) {
    private static final String SYSTEM = System.getProperty("os.name", "");

    boolean isDebug() {
        return Arguments.isTrue(text(GlobalFlags.DEBUG, "HELM_DEBUG", ""));
    }

    String namespace() {
        String given = text(GlobalFlags.NAMESPACE, "HELM_NAMESPACE", "");
        return given.isEmpty()
                ? new DefaultNamespace(invocation, arguments.text(GlobalFlags.KUBECONFIG), context(), home()).find()
                : given;
    }

    /** What {@code env} lists. */
    SortedMap<String, String> variables() {
        String cache = folder("CACHE", ".cache", "Library/Caches", "TEMP");
        String config = folder("CONFIG", ".config", "Library/Preferences", "APPDATA");
        String data = folder("DATA", ".local/share", "Library", "APPDATA");
        SortedMap<String, String> all = new TreeMap<>();
        all.put("HELM_BIN", invocation.program());
        all.put("HELM_CACHE_HOME", cache);
        all.put("HELM_CONFIG_HOME", config);
        all.put("HELM_DATA_HOME", data);
        all.put("HELM_DEBUG", String.valueOf(isDebug()));
        all.put("HELM_NAMESPACE", namespace());
        all.put("HELM_PLUGINS", invocation.environment().getOrDefault("HELM_PLUGINS", join(data, "plugins")));
        all.put(
                "HELM_MAX_HISTORY",
                number(invocation.variable("HELM_MAX_HISTORY"), Flag.Type.INTEGER, 10)
                        .toPlainString());
        all.put(
                "HELM_BURST_LIMIT",
                number(text(GlobalFlags.BURST, "HELM_BURST_LIMIT", ""), Flag.Type.INTEGER, 100)
                        .toPlainString());
        all.put(
                "HELM_QPS",
                number(text(GlobalFlags.QPS, "HELM_QPS", ""), Flag.Type.NUMBER, 0)
                        .setScale(2, RoundingMode.HALF_EVEN)
                        .toPlainString());
        all.put(
                "HELM_KUBEASGROUPS",
                arguments.has(GlobalFlags.AS_GROUP)
                        ? String.join(",", arguments.all(GlobalFlags.AS_GROUP))
                        : invocation.variable("HELM_KUBEASGROUPS").replaceAll("^[, ]+|[, ]+$", ""));
        all.put(
                "HELM_KUBEINSECURE_SKIP_TLS_VERIFY",
                String.valueOf(Arguments.isTrue(text(GlobalFlags.INSECURE, "HELM_KUBEINSECURE_SKIP_TLS_VERIFY", ""))));
        all.put("HELM_KUBECONTEXT", context());
        add(all, GlobalFlags.API_SERVER, "HELM_KUBEAPISERVER", "");
        add(all, GlobalFlags.AS_USER, "HELM_KUBEASUSER", "");
        add(all, GlobalFlags.CA_FILE, "HELM_KUBECAFILE", "");
        add(all, GlobalFlags.TLS_NAME, "HELM_KUBETLS_SERVER_NAME", "");
        add(all, GlobalFlags.TOKEN, "HELM_KUBETOKEN", "");
        add(all, GlobalFlags.CONTENT_CACHE, "HELM_CONTENT_CACHE", join(cache, "content"));
        add(all, GlobalFlags.REGISTRY_CONFIG, "HELM_REGISTRY_CONFIG", join(config, "registry/config.json"));
        add(all, GlobalFlags.REPOSITORY_CACHE, "HELM_REPOSITORY_CACHE", join(cache, "repository"));
        add(all, GlobalFlags.REPOSITORY_CONFIG, "HELM_REPOSITORY_CONFIG", join(config, "repositories.yaml"));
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
    private static BigDecimal number(String text, Flag.Type type, int fallback) {
        return type.accepts(text) ? new BigDecimal(text) : BigDecimal.valueOf(fallback);
    }

    private String context() {
        return text(GlobalFlags.CONTEXT, "HELM_KUBECONTEXT", "");
    }

    private String home() {
        return invocation.variable(SYSTEM.startsWith("Windows") ? "USERPROFILE" : "HOME");
    }

    private String folder(String kind, String onLinux, String onMac, String windowsVariable) {
        String own = invocation.variable("HELM_" + kind + "_HOME");
        String base = invocation.variable("XDG_" + kind + "_HOME");
        if (base.isEmpty()) {
            base = SYSTEM.startsWith("Windows")
                    ? invocation.variable(windowsVariable)
                    : join(home(), SYSTEM.startsWith("Mac") ? onMac : onLinux);
        }
        return own.isEmpty() ? join(base, "helm") : join(own, "");
    }

    private static String join(String folder, String name) {
        return Path.of(folder, name).normalize().toString();
    }
}
