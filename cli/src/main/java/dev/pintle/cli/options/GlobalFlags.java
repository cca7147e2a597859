package dev.pintle.cli.options;

import dev.pintle.cli.core.Flag;
import dev.pintle.cli.core.FlagGroup;
import java.util.stream.Stream;

/** The flags that every command takes. */
public final class GlobalFlags {
    public static final Flag HELP = Flag.toggle("help", "Show help").withLetter("h");
    static final Flag DEBUG = Flag.toggle("debug", "Show more on failure, such as output that is not valid YAML");
    public static final Flag NAMESPACE = Flag.text(
                    "namespace", "The namespace; by default that of the kubeconfig's context")
            .withLetter("n");
    public static final Flag KUBECONFIG = Flag.text("kubeconfig", "The kubeconfig file");
    public static final Flag CONTEXT = Flag.text("kube-context", "The context in the kubeconfig");
    public static final Flag API_SERVER = Flag.text("kube-apiserver", "The address of the API server");
    public static final Flag TOKEN = Flag.text("kube-token", "A bearer token for the API server");
    public static final Flag AS_USER = Flag.text("kube-as-user", "The user to act as");
    public static final Flag AS_GROUP = Flag.text("kube-as-group", "A group to act as; repeat for more");
    public static final Flag CA_FILE =
            Flag.text("kube-ca-file", "The certificates that the API server's must chain to");
    public static final Flag TLS_NAME =
            Flag.text("kube-tls-server-name", "The name to expect in the API server's certificate");
    public static final Flag INSECURE =
            Flag.toggle("kube-insecure-skip-tls-verify", "Trust any certificate from the API server");
    static final Flag BURST = Flag.of("burst-limit", Flag.Type.INTEGER, "The most requests in one burst");
    static final Flag QPS = Flag.of("qps", Flag.Type.NUMBER, "The most requests per second");
    public static final Flag REGISTRY_CONFIG = Flag.text("registry-config", "The file of registry logins");
    public static final Flag REPOSITORY_CONFIG =
            Flag.text("repository-config", "The file that lists chart repositories");
    public static final Flag REPOSITORY_CACHE = Flag.text("repository-cache", "The folder of cached indexes");
    static final Flag CONTENT_CACHE = Flag.text("content-cache", "The folder of cached charts");

    public static final Flag COLOR =
            Flag.text("color", "When to colour output that has colours").oneOf("auto", "always", "never");
    static final Flag COLOUR = Flag.text("colour", "The same as --color").oneOf("auto", "always", "never");

    /** Stands in for {@link #COLOR} where a plugin has a switch of that name. It takes the global flag's values too. */
    public static final Flag COLOR_SWITCH = COLOR.withHelp("Colour the output even if it is no terminal")
            .alsoTaking("1", "t", "T", "TRUE", "true", "True", "0", "f", "F", "FALSE", "false", "False")
            .implying("always");

    public static final FlagGroup ALL = new FlagGroup(
            "Flags of every command",
            HELP,
            DEBUG,
            NAMESPACE,
            KUBECONFIG,
            CONTEXT,
            API_SERVER,
            TOKEN,
            AS_USER,
            AS_GROUP,
            CA_FILE,
            TLS_NAME,
            INSECURE,
            BURST,
            QPS,
            REGISTRY_CONFIG,
            REPOSITORY_CONFIG,
            REPOSITORY_CACHE,
            CONTENT_CACHE,
            COLOR,
            COLOUR,
            LogFlags.LEVEL);
    public static final FlagGroup WITH_HIDDEN = new FlagGroup(
            "",
            Stream.concat(ALL.flags().stream(), LogFlags.HIDDEN.flags().stream())
                    .toList());

    private GlobalFlags() {}
}
