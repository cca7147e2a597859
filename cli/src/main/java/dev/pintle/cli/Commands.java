package dev.pintle.cli;

import java.util.Locale;

/** The subcommands. Each is built only when it is asked for, since start-up is a cost. */
enum Commands {
    ENV("Print the settings that come from the environment"),
    TEMPLATE("Render a chart and print its manifests"),
    VERSION("Print the version");

    final String summary;

    Commands(String summary) {
        this.summary = summary;
    }

    static Commands named(String name) {
        for (Commands command : values()) {
            if (command.word().equals(name)) {
                return command;
            }
        }
        throw new CommandException("unknown command \"" + name + "\" for \"pintle\"\n\nRun 'pintle --help' for usage.");
    }

    String word() {
        return name().toLowerCase(Locale.ROOT);
    }

    Command create() {
        return switch (this) {
            case ENV -> new EnvCommand();
            case TEMPLATE -> new TemplateCommand();
            case VERSION -> new VersionCommand();
        };
    }
}
