package dev.pintle.cli;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Where a command line leads.
 *
 * @param name the words that name a command or a group, or were meant to. Empty if there are none
 * @param rest the other words
 */
record Route(String name, List<String> rest) {
    /** Goes no further than the first word, as a plugin's command line needs. */
    static Route toFirstWord(List<String> words) {
        List<String> rest = new ArrayList<>(words);
        return new Route(requireNonNullElse(FlagParser.removeCommand(rest, GlobalFlags.WITH_HIDDEN), ""), rest);
    }

    static Route of(List<String> words) {
        Route first = toFirstWord(words);
        String group = Commands.unaliased(first.name);
        if (Commands.under(group).isEmpty()) {
            return first;
        }
        List<String> rest = new ArrayList<>(first.rest);
        String member = group.equals("diff")
                ? DiffFlags.removeCommand(rest)
                : FlagParser.removeCommand(rest, GlobalFlags.WITH_HIDDEN);
        return new Route(member == null ? group : group + " " + member, rest);
    }

    Optional<Commands> command() {
        return Commands.named(name);
    }

    String firstWord() {
        return name.replaceFirst("(?s) .*", "");
    }

    /** The members of the group that the first word names. */
    List<Commands> members() {
        return Commands.under(firstWord());
    }

    /** Only for a route to the first word. */
    Optional<PluginCall> plugin(Invocation invocation) {
        return name.isEmpty() || Commands.isHelms(name) ? Optional.empty() : PluginCall.of(name, rest, invocation);
    }
}
