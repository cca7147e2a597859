package dev.pintle.cli.help;

import dev.pintle.cli.core.Arguments;
import dev.pintle.cli.core.CommandName;
import dev.pintle.cli.core.Invocation;
import dev.pintle.cli.options.Services;
import java.util.Locale;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** The commands and plugins that may come next on a command line, each with its summary. */
public final class CommandMenu {
    private static final int MOST_TYPOS = 2;

    private CommandMenu() {}

    static SortedMap<String, String> top() {
        SortedMap<String, String> menu = new TreeMap<>();
        for (CommandName command : CommandName.values()) {
            menu.put(command.word().replaceFirst(" .*", ""), command.summary);
        }
        menu.remove(CommandName.DOCS.word());
        menu.replaceAll((word, summary) -> CommandName.under(word).isEmpty()
                ? summary
                : String.join(", ", under(word).keySet()));
        return menu;
    }

    static SortedMap<String, String> under(String group) {
        SortedMap<String, String> menu = new TreeMap<>();
        CommandName.under(group)
                .forEach(command -> menu.put(command.word().substring(group.length() + 1), command.summary));
        return menu;
    }

    static SortedMap<String, String> plugins(Invocation invocation) {
        SortedMap<String, String> menu = new TreeMap<>();
        new Services(Arguments.NONE, invocation)
                .pluginCommands()
                .forEach(plugin -> menu.put(plugin.name(), plugin.shortHelp()));
        return menu;
    }

    /** The error for an unknown command, with the commands that resemble it. */
    public static String unknown(CommandRoute route, Invocation invocation) {
        boolean isMember = !route.members().isEmpty();
        String parent = isMember ? "pintle " + route.firstWord() : "pintle";
        String typed = route.name().substring(isMember ? route.firstWord().length() + 1 : 0);
        SortedMap<String, String> menu = isMember ? under(route.firstWord()) : top();
        menu.putAll(isMember ? Map.of() : plugins(invocation));
        String guesses = menu.keySet().stream()
                .filter(word -> resembles(typed.toLowerCase(Locale.ROOT), word))
                .map(word -> "\t" + word + "\n")
                .collect(Collectors.joining());
        return "unknown command \"" + typed + "\" for \"" + parent + "\"\n"
                + (guesses.isEmpty() ? "" : "\nDid you mean this?\n" + guesses + "\n")
                + "Run '" + parent + " --help' for usage.";
    }

    private static boolean resembles(String typed, String word) {
        return word.startsWith(typed) || isWithin(MOST_TYPOS, typed, word);
    }

    private static boolean isWithin(int edits, String one, String other) {
        if (one.isEmpty() || other.isEmpty() || edits < 0) {
            return one.length() + other.length() <= edits;
        }
        return one.charAt(0) == other.charAt(0)
                ? isWithin(edits, one.substring(1), other.substring(1))
                : isWithin(edits - 1, one.substring(1), other.substring(1))
                        || isWithin(edits - 1, one.substring(1), other)
                        || isWithin(edits - 1, one, other.substring(1));
    }
}
