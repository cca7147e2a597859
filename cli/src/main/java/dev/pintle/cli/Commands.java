package dev.pintle.cli;

import dev.pintle.chart.Chart;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The subcommands. Each is built only when it is asked for, since start-up is a cost. */
enum Commands {
    ATTEST("Attach a signed SBOM or other statement to a chart in a registry"),
    COMPLETION_BASH("Print the completion script for bash"),
    COMPLETION_FISH("Print the completion script for fish"),
    COMPLETION_POWERSHELL("Print the completion script for PowerShell"),
    COMPLETION_ZSH("Print the completion script for zsh"),
    CREATE("Start a new chart"),
    DEPENDENCY_BUILD("Fill charts/ with the versions in Chart.lock"),
    DEPENDENCY_LIST("Compare a chart's dependencies with its charts/", "ls"),
    DEPENDENCY_TREE("Draw a chart's subcharts, and say what turns each on or off"),
    DEPENDENCY_UPDATE("Fill charts/ with the newest versions allowed, and write Chart.lock", "up"),
    DIFF_DRIFT("Show where live objects have left their release"),
    DIFF_REVISION("Show what differs between two revisions"),
    DIFF_ROLLBACK("Show what a rollback would change"),
    DIFF_UPGRADE("Show what an upgrade would change"),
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
    SEARCH_REPO("Search the added repositories for charts"),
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
    UPGRADE("Bring a release to a new chart or new values"),
    VALUES("Print the merged values that templates see, or where each came from"),
    VERIFY("Check a chart's provenance file or cosign signature"),
    VERSION("Print the version");

    final String summary;
    private final String aliases;

    Commands(String summary) {
        this(summary, "");
    }

    Commands(String summary, String aliases) {
        this.summary = summary;
        this.aliases = aliases;
    }

    static Optional<Commands> named(String name) {
        for (Commands command : values()) {
            if (command.word().equals(name) || command.aliases().contains(name)) {
                return Optional.of(command);
            }
        }
        return Optional.empty();
    }

    /** Whether Helm has a command of this first word. A plugin wins over any other. */
    static boolean isHelms(String word) {
        return !List.of("attest", "diff", "recover", "sign", "values").contains(word)
                && (named(word).isPresent() || !under(unaliased(word)).isEmpty());
    }

    /** The first word of a command, for another name of its group. */
    static String unaliased(String word) {
        return switch (word) {
            case "dep", "dependencies" -> "dependency";
            case "inspect" -> "show";
            default -> word;
        };
    }

    /** The commands whose names start with this word, as those of {@code get} do. */
    static List<Commands> under(String group) {
        List<Commands> members = new ArrayList<>();
        for (Commands command : values()) {
            if (command.word().startsWith(group + " ")) {
                members.add(command);
            }
        }
        return members;
    }

    String word() {
        return name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }

    List<String> aliases() {
        List<String> names = new ArrayList<>();
        for (String alias : aliases.isEmpty() ? new String[0] : aliases.split(" ", -1)) {
            names.add(word().substring(0, word().indexOf(' ') + 1) + alias);
        }
        return names;
    }

    /** Its own flags first, since they hide global ones of the same name. */
    List<FlagGroup> allFlags() {
        List<FlagGroup> groups = new ArrayList<>(create().flags());
        groups.add(GlobalFlags.WITH_HIDDEN);
        return groups;
    }

    Command create() {
        return switch (this) {
            case ATTEST -> new AttestCommand();
            case COMPLETION_BASH -> new CompletionCommand(this, Shell.BASH);
            case COMPLETION_FISH -> new CompletionCommand(this, Shell.FISH);
            case COMPLETION_POWERSHELL -> new CompletionCommand(this, Shell.POWERSHELL);
            case COMPLETION_ZSH -> new CompletionCommand(this, Shell.ZSH);
            case CREATE -> new CreateCommand();
            case DEPENDENCY_BUILD, DEPENDENCY_UPDATE -> new DependencyCommand(this);
            case DEPENDENCY_TREE -> new DependencyTreeCommand();
            case DEPENDENCY_LIST -> new DependencyListCommand();
            case DIFF_DRIFT, DIFF_REVISION, DIFF_ROLLBACK -> new DiffReleaseCommand(this);
            case DIFF_UPGRADE -> new DiffUpgradeCommand();
            case DOCS -> new DocsCommand();
            case ENV -> new EnvCommand();
            case GET_ALL -> new GetAllCommand();
            case GET_HOOKS, GET_MANIFEST, GET_NOTES -> new GetTextCommand(this);
            case GET_METADATA -> new GetMetadataCommand();
            case GET_VALUES -> new GetValuesCommand();
            case HELP -> new HelpCommand();
            case HISTORY -> new HistoryCommand();
            case INSTALL -> new InstallCommand();
            case LINT -> new LintCommand();
            case LIST -> new ListCommand();
            case PACKAGE -> new PackageCommand();
            case PLUGIN_INSTALL, PLUGIN_LIST, PLUGIN_PACKAGE, PLUGIN_UNINSTALL, PLUGIN_UPDATE, PLUGIN_VERIFY ->
                PluginCommands.create(this);
            case PULL -> new PullCommand();
            case PUSH -> new PushCommand();
            case RECOVER -> new RecoverCommand();
            case REGISTRY_LOGIN -> new RegistryLoginCommand();
            case REGISTRY_LOGOUT -> new RegistryLogoutCommand();
            case REPO_ADD -> new RepoAddCommand();
            case REPO_INDEX -> new RepoIndexCommand();
            case REPO_LIST -> new RepoListCommand();
            case REPO_REMOVE -> new RepoRemoveCommand();
            case REPO_UPDATE -> new RepoUpdateCommand();
            case ROLLBACK -> new RollbackCommand();
            case SEARCH_HUB -> new SearchHubCommand();
            case SEARCH_REPO -> new SearchRepoCommand();
            case SHOW_ALL -> new ShowCommand(this, Chart.Part.ALL);
            case SHOW_CHART -> new ShowCommand(this, Chart.Part.METADATA);
            case SHOW_CRDS -> new ShowCommand(this, Chart.Part.CRDS);
            case SHOW_README -> new ShowCommand(this, Chart.Part.README);
            case SHOW_VALUES -> new ShowCommand(this, Chart.Part.VALUES);
            case SIGN -> new SignCommand();
            case STATUS -> new StatusCommand();
            case TEMPLATE -> new TemplateCommand();
            case TEST -> new TestCommand();
            case UNINSTALL -> new UninstallCommand();
            case UPGRADE -> new UpgradeCommand();
            case VALUES -> new ValuesCommand();
            case VERIFY -> new VerifyCommand();
            case VERSION -> new VersionCommand();
        };
    }

    /** Fails in Helm's words unless there are so many operands. */
    void requireOperands(Arguments arguments, int least, int most) {
        int count = arguments.operands().size();
        if (count < least || count > most) {
            String wanted = most == 0
                    ? "accepts no arguments"
                    : "requires " + (least == most ? "" : count < least ? "at least " : "at most ")
                            + (count < least ? least : most)
                            + ((count < least ? least : most) == 1 ? " argument" : " arguments");
            throw new CommandException(
                    "\"pintle " + word() + "\" " + wanted + "\n\nUsage:  " + Help.usage(this, create()));
        }
    }
}
