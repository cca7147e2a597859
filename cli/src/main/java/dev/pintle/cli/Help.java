package dev.pintle.cli;

import dev.pintle.plugin.Plugin;
import java.util.List;

/** The help pages, made from the commands' own declarations. */
final class Help {
    private static final int HELP_COLUMN = 36;

    private Help() {}

    static String overview(List<Commands> commands, List<Plugin> plugins) {
        StringBuilder out = new StringBuilder(
                "Pintle is Helm 4, the Kubernetes package manager, in Java.\n\nUsage:\n  pintle COMMAND [flags]\n\nCommands:\n");
        for (Commands command : commands) {
            out.append(row(command.word(), command.summary, 20));
        }
        out.append(plugins.isEmpty() ? "" : "\nPlugins:\n");
        plugins.forEach(plugin -> out.append(row(plugin.name(), plugin.shortHelp(), 20)));
        return out + section(GlobalFlags.ALL) + "\nRun 'pintle COMMAND --help' for more.\n";
    }

    static String of(Commands entry, Command command) {
        StringBuilder out = new StringBuilder(entry.summary + ".\n\nUsage:\n  " + usage(entry, command)
                + "\n\nExample:\n  " + command.example() + "\n");
        if (!entry.aliases().isEmpty()) {
            out.append("\nAlso called: ")
                    .append(String.join(", ", entry.aliases()))
                    .append('\n');
        }
        command.flags().forEach(group -> out.append(section(group)));
        return out + section(GlobalFlags.ALL);
    }

    static String usage(Commands entry, Command command) {
        return ("pintle " + entry.word() + " " + command.operands()).strip() + " [flags]";
    }

    private static String section(FlagGroup group) {
        StringBuilder out = new StringBuilder("\n" + group.heading() + ":\n");
        for (Flag flag : group.flags()) {
            if (flag.deprecation().isEmpty()) {
                String value = flag.choices().isEmpty() ? flag.type().placeholder : String.join("|", flag.choices());
                String shown = value.isEmpty() ? "" : flag.implied() == null ? " " + value : "[=" + value + "]";
                out.append(row(
                        (flag.letter().isEmpty() ? "    " : "") + flag.spelling() + shown, flag.help(), HELP_COLUMN));
            }
        }
        return out.toString();
    }

    private static String row(String term, String meaning, int column) {
        return "  " + term + " ".repeat(Math.max(2, column - term.length())) + meaning + "\n";
    }
}
