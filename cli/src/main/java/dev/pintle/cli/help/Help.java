package dev.pintle.cli.help;

import dev.pintle.cli.command.Command;
import dev.pintle.cli.core.CommandName;
import dev.pintle.cli.core.FlagGroup;
import dev.pintle.cli.options.GlobalFlags;
import java.util.Map;
import java.util.stream.Collectors;

/** The help pages, made from the commands' own declarations. */
public final class Help {
    static final String INTRODUCTION = "Pintle is Helm 4, the Kubernetes package manager, in Java.";
    private static final int COMMAND_COLUMN = 14;
    private static final int FLAG_COLUMN = 36;

    private Help() {}

    static String overview(Map<String, String> plugins) {
        return INTRODUCTION + "\n\nUsage:\n  pintle COMMAND [flags]\n"
                + menu("Commands", CommandMenu.top()) + menu("Plugins", plugins) + section(GlobalFlags.ALL)
                + "\nRun 'pintle COMMAND --help' for more.\n";
    }

    static String ofGroup(String group) {
        return "Usage:\n  pintle " + group + " COMMAND [flags]\n" + menu("Commands", CommandMenu.under(group))
                + "\nRun 'pintle " + group + " COMMAND --help' for more.\n";
    }

    public static String of(CommandName entry, Command command) {
        return entry.summary + ".\n\nUsage:\n  " + usage(entry, command) + "\n\nExample:\n  "
                + command.usage().example() + "\n"
                + (entry.aliases().isEmpty() ? "" : "\nAlso called: " + String.join(", ", entry.aliases()) + "\n")
                + command.usage().flags().stream().map(Help::section).collect(Collectors.joining())
                + "\nRun 'pintle --help' for the flags of every command, such as --namespace.\n";
    }

    public static String usage(CommandName entry, Command command) {
        return ("pintle " + entry.word() + " " + command.usage().operands()).strip() + " [flags]";
    }

    private static String menu(String heading, Map<String, String> words) {
        StringBuilder out = new StringBuilder(words.isEmpty() ? "" : "\n" + heading + ":\n");
        words.forEach((word, summary) -> out.append(row(word, summary, COMMAND_COLUMN)));
        return out.toString();
    }

    private static String section(FlagGroup group) {
        return group.shown().stream()
                .map(flag -> row((flag.letter().isEmpty() ? "    " : "") + flag.synopsis(), flag.help(), FLAG_COLUMN))
                .collect(Collectors.joining("", "\n" + group.heading() + ":\n", ""));
    }

    private static String row(String term, String meaning, int column) {
        return "  " + term + " ".repeat(Math.max(2, column - term.length())) + meaning + "\n";
    }
}
