package dev.pintle.cli.help;

import static java.util.Objects.requireNonNullElse;

import dev.pintle.cli.command.diff.DiffFlags;
import dev.pintle.cli.command.plugin.PluginCall;
import dev.pintle.cli.core.CommandName;
import dev.pintle.cli.core.FlagParser;
import dev.pintle.cli.core.Invocation;
import dev.pintle.cli.options.GlobalFlags;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The command that a command line names, apart from its other words.
 *
 * @param name the words that name a command or a group, or were meant to. Empty if there are none
 * @param rest the other words
 */
public record CommandRoute(String name, List<String> rest) {
    private static final List<String> HELM_DIFF_COMMANDS = List.of("local", "revision", "rollback", "upgrade");

    /** Goes no further than the first word, as a plugin's command line needs. */
    public static CommandRoute toFirstWord(List<String> words) {
        List<String> rest = new ArrayList<>(words);
        return new CommandRoute(requireNonNullElse(FlagParser.removeCommand(rest, GlobalFlags.WITH_HIDDEN), ""), rest);
    }

    public static CommandRoute of(List<String> words) {
        CommandRoute first = toFirstWord(words);
        String group = CommandName.unaliased(first.name);
        if (CommandName.under(group).isEmpty()) {
            return first;
        }
        List<String> rest = new ArrayList<>(first.rest);
        String member = group.equals("diff")
                ? DiffFlags.removeCommand(rest)
                : FlagParser.removeCommand(rest, GlobalFlags.WITH_HIDDEN);
        return new CommandRoute(member == null ? group : group + " " + member, rest);
    }

    public Optional<CommandName> command() {
        return CommandName.named(name);
    }

    public String firstWord() {
        return name.replaceFirst("(?s) .*", "");
    }

    /** The members of the group that the first word names. */
    public List<CommandName> members() {
        return CommandName.under(firstWord());
    }

    /** The plugin that has this name. The route must come from {@link #toFirstWord}. */
    public Optional<PluginCall> plugin(Invocation invocation) {
        return name.isEmpty() || CommandName.isHelms(name) || namesOwnDiff()
                ? Optional.empty()
                : PluginCall.of(name, rest, invocation);
    }

    /** Whether this is one of the {@code diff} commands that the helm-diff plugin lacks. */
    private boolean namesOwnDiff() {
        String member = name.equals("diff") ? DiffFlags.removeCommand(new ArrayList<>(rest)) : null;
        return member != null
                && !HELM_DIFF_COMMANDS.contains(member)
                && CommandName.named("diff " + member).isPresent();
    }
}
