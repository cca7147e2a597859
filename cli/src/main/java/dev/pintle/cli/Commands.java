package dev.pintle.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The subcommands. Each is built only when it is asked for, since start-up is a cost. */
enum Commands {
    ENV("Print the settings that come from the environment"),
    GET_ALL("Print all that is stored of a release"),
    GET_HOOKS("Print a release's hooks"),
    GET_MANIFEST("Print a release's manifest"),
    GET_METADATA("Print a release's chart, labels and state"),
    GET_NOTES("Print a release's notes"),
    GET_VALUES("Print a release's values"),
    HISTORY("List a release's revisions", "hist"),
    INSTALL("Install a chart as a new release"),
    LIST("List releases", "ls"),
    ROLLBACK("Bring a release back to an earlier revision"),
    STATUS("Show a release and the state of its objects"),
    TEMPLATE("Render a chart and print its manifests"),
    TEST("Run a release's tests"),
    UNINSTALL("Delete releases and their objects", "del delete un"),
    UPGRADE("Bring a release to a new chart or new values"),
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
        return aliases.isEmpty() ? List.of() : List.of(aliases.split(" ", -1));
    }

    Command create() {
        return switch (this) {
            case ENV -> new EnvCommand();
            case GET_ALL -> new GetAllCommand();
            case GET_HOOKS, GET_MANIFEST, GET_NOTES -> new GetTextCommand(this);
            case GET_METADATA -> new GetMetadataCommand();
            case GET_VALUES -> new GetValuesCommand();
            case HISTORY -> new HistoryCommand();
            case INSTALL -> new InstallCommand();
            case LIST -> new ListCommand();
            case ROLLBACK -> new RollbackCommand();
            case STATUS -> new StatusCommand();
            case TEMPLATE -> new TemplateCommand();
            case TEST -> new TestCommand();
            case UNINSTALL -> new UninstallCommand();
            case UPGRADE -> new UpgradeCommand();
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
