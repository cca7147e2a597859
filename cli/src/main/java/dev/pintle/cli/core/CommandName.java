package dev.pintle.cli.core;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The names of the subcommands, with their summaries and aliases. */
public enum CommandName {
    ATTEST("Attach a signed SBOM or other statement to a chart in a registry"),
    COMPLETION_BASH("Print the completion script for bash"),
    COMPLETION_FISH("Print the completion script for fish"),
    COMPLETION_POWERSHELL("Print the completion script for PowerShell"),
    COMPLETION_ZSH("Print the completion script for zsh"),
    CREATE("Start a new chart"),
    DAEMON_START("Start the warm process that serves commands if PINTLE_DAEMON is on"),
    DAEMON_STATUS("Show whether the daemon is running, and what it has served"),
    DAEMON_STOP("Stop the daemon"),
    DEPENDENCY_BUILD("Fill charts/ with the versions in Chart.lock"),
    DEPENDENCY_LIST("Compare a chart's dependencies with its charts/", "ls"),
    DEPENDENCY_TREE("Draw a chart's subcharts, and say what turns each on or off"),
    DEPENDENCY_UPDATE("Fill charts/ with the newest versions allowed, and write Chart.lock", "up"),
    DIFF_DRIFT("Show where live objects have left their release"),
    DIFF_LOCAL("Show what differs between what two charts render"),
    DIFF_REVISION("Show what differs between two revisions"),
    DIFF_ROLLBACK("Show what a rollback would change"),
    DIFF_UPGRADE("Show what an upgrade would change"),
    DIFF_VALUES("Compare the values of two charts, and find your keys that need a change"),
    DOCS("Write the reference of all commands"),
    ENV("Print the settings that come from the environment"),
    GET_ALL("Print all that is stored of a release"),
    GET_HOOKS("Print a release's hooks"),
    GET_MANIFEST("Print a release's manifest"),
    GET_METADATA("Print a release's chart, labels and state"),
    GET_NOTES("Print a release's notes"),
    GET_VALUES("Print a release's values"),
    HELP("Show the help of a command"),
    HISTORY("List a release's revisions", "hist"),
    INSTALL("Install a chart as a new release"),
    LINT("Check charts for mistakes"),
    LIST("List releases", "ls"),
    PACKAGE("Pack a chart folder into an archive"),
    PLAN("Show all that an upgrade or install would do, checked by the server"),
    PLUGIN_INSTALL("Install a plugin from a folder, an archive, a URL, a registry or git", "add"),
    PLUGIN_LIST("List the installed plugins", "ls"),
    PLUGIN_PACKAGE("Pack a plugin's folder into an archive, and sign it"),
    PLUGIN_UNINSTALL("Remove plugins", "rm remove"),
    PLUGIN_UPDATE("Update plugins that came from git", "up"),
    PLUGIN_VERIFY("Check a plugin archive's provenance file"),
    PULL("Download a chart", "fetch"),
    PUSH("Upload a packaged chart to a registry"),
    RECOVER("Make a release usable again that is stuck as pending or uninstalling"),
    REGISTRY_LOGIN("Store a login for a registry"),
    REGISTRY_LOGOUT("Forget a registry's login"),
    REPO_ADD("Give a chart repository a name"),
    REPO_INDEX("Write the index.yaml of a folder of archives"),
    REPO_LIST("List the added repositories", "ls"),
    REPO_REMOVE("Forget repositories", "rm"),
    REPO_UPDATE("Fetch the indexes of the added repositories", "up"),
    ROLLBACK("Bring a release back to an earlier revision"),
    SEARCH_HUB("Search Artifact Hub for charts"),
    SEARCH_REPO("Search the added repositories, or list the versions of an oci:// chart"),
    SHOW_ALL("Print a chart's metadata, values, README and CRDs"),
    SHOW_CHART("Print a chart's metadata"),
    SHOW_CRDS("Print a chart's CRDs"),
    SHOW_README("Print a chart's README"),
    SHOW_VALUES("Print a chart's default values"),
    SIGN("Sign a chart in a registry, as cosign does"),
    STATUS("Show a release and the state of its objects"),
    TEMPLATE("Render a chart and print its manifests"),
    TEST("Run a release's tests"),
    UNINSTALL("Delete releases and their objects", "del delete un"),
    UNITTEST("Run a chart's helm-unittest suites, with no cluster"),
    UPGRADE("Bring a release to a new chart or new values"),
    VALIDATE("Check what a chart renders against Kubernetes' schemas and CRDs, with no cluster"),
    VALUES("Print the merged values that templates see, or where each came from"),
    VERIFY("Check a chart's provenance file or cosign signature"),
    VERSION("Print the version");

    public final String summary;
    private final String aliases;

    CommandName(String summary) {
        this(summary, "");
    }

    CommandName(String summary, String aliases) {
        this.summary = summary;
        this.aliases = aliases;
    }

    public static Optional<CommandName> named(String name) {
        for (CommandName command : values()) {
            if (command.word().equals(name) || command.aliases().contains(name)) {
                return Optional.of(command);
            }
        }
        return Optional.empty();
    }

    /** Whether Helm has a command of this first word. A plugin wins over any other. */
    public static boolean isHelms(String word) {
        return !List.of("attest", "daemon", "diff", "plan", "recover", "sign", "unittest", "validate", "values")
                        .contains(word)
                && (named(word).isPresent() || !under(unaliased(word)).isEmpty());
    }

    /** The name of the group for which the word is an alias, or else the word itself. */
    public static String unaliased(String word) {
        return switch (word) {
            case "dep", "dependencies" -> "dependency";
            case "inspect" -> "show";
            default -> word;
        };
    }

    /** The commands whose names start with this word, as those of {@code get} do. */
    public static List<CommandName> under(String group) {
        List<CommandName> members = new ArrayList<>();
        for (CommandName command : values()) {
            if (command.word().startsWith(group + " ")) {
                members.add(command);
            }
        }
        return members;
    }

    public String word() {
        return name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }

    public List<String> aliases() {
        List<String> names = new ArrayList<>();
        for (String alias : aliases.isEmpty() ? new String[0] : aliases.split(" ", -1)) {
            names.add(word().substring(0, word().indexOf(' ') + 1) + alias);
        }
        return names;
    }
}
