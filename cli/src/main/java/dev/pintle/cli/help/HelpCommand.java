package dev.pintle.cli.help;

import dev.pintle.cli.command.Command;
import dev.pintle.cli.command.plugin.PluginCall;
import dev.pintle.cli.core.Arguments;
import dev.pintle.cli.core.CommandName;
import dev.pintle.cli.core.Invocation;
import dev.pintle.cli.options.Services;
import java.io.IOException;
import java.util.Optional;

/** {@code pintle help}. */
public record HelpCommand(Command.Factory commands) implements Command {
    @Override
    public Usage usage() {
        return new Usage("[COMMAND]", OperandCount.ANY, "pintle help repo add");
    }

    @Override
    public void run(Arguments arguments, Invocation invocation, Services services) throws IOException {
        Optional<PluginCall> plugin =
                CommandRoute.toFirstWord(arguments.operands()).plugin(invocation);
        CommandRoute route = CommandRoute.of(arguments.operands());
        if (plugin.isPresent()) {
            invocation.print(plugin.get().help());
        } else if (route.command().isPresent()) {
            invocation.print(Help.of(
                    route.command().get(), commands.create(route.command().get())));
        } else {
            offerChoices(route, invocation);
        }
    }

    /** Lists the commands, for a command line that names none. As in Helm, that is no failure. */
    public static void offerChoices(CommandRoute route, Invocation invocation) throws IOException {
        if (route.name().isEmpty()) {
            invocation.print(Help.overview(CommandMenu.plugins(invocation)));
            return;
        } else if (!route.members().isEmpty()) {
            invocation.print(Help.ofGroup(route.firstWord()));
        }
        if (CommandName.under(route.name()).isEmpty()) {
            invocation.tell("Warning: " + CommandMenu.unknown(route, invocation));
        }
    }
}
