package dev.pintle.cli;

import dev.pintle.cli.command.Command;
import dev.pintle.cli.command.diff.DiffVariables;
import dev.pintle.cli.command.plugin.PluginCall;
import dev.pintle.cli.core.Arguments;
import dev.pintle.cli.core.CommandException;
import dev.pintle.cli.core.CommandName;
import dev.pintle.cli.core.FlagParser;
import dev.pintle.cli.core.Invocation;
import dev.pintle.cli.help.CommandMenu;
import dev.pintle.cli.help.CommandRoute;
import dev.pintle.cli.help.Completer;
import dev.pintle.cli.help.Help;
import dev.pintle.cli.help.HelpCommand;
import dev.pintle.cli.options.GlobalFlags;
import dev.pintle.cli.options.LogFlags;
import dev.pintle.cli.options.Services;
import dev.pintle.cli.options.Settings;
import dev.pintle.cli.output.Failures;
import dev.pintle.gotemplate.Limits;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** Runs one command line. It keeps no state, so one JVM can serve many at once. */
final class Cli {
    /** What a shell reports for a program that was writing to a closed pipe. */
    private static final int CLOSED_PIPE = 141;

    private static final CommandTable COMMANDS = new CommandTable();

    private Cli() {}

    /** Runs the command line, and returns its exit code. */
    static int run(Invocation invocation) {
        Limits limits;
        try {
            limits = Limits.fromEnvironment(invocation.environment());
        } catch (IllegalArgumentException e) {
            invocation.tell("Error: " + e.getMessage());
            return 1;
        }
        return limits.around(() -> runWithinLimits(invocation));
    }

    private static int runWithinLimits(Invocation invocation) {
        String message;
        int exitCode = 1;
        try {
            dispatch(invocation);
            invocation.out().flush();
            return 0;
        } catch (IOException e) {
            if ("Broken pipe".equals(e.getMessage())) {
                return CLOSED_PIPE;
            }
            message = "cannot write the output: " + e.getMessage();
        } catch (OutOfMemoryError e) {
            message = "out of memory. To allow more, set for example JAVA_TOOL_OPTIONS=-Xmx4g";
        } catch (RuntimeException e) {
            message =
                    Failures.describe(e).orElseGet(() -> describeFault(e, invocation)) + Failures.advice(e, invocation);
            exitCode = e instanceof CommandException known ? known.exitCode : 1;
            if (Failures.isForWantOfSharedMemory(e)) {
                invocation.host().sharedJvm().ifPresent(jvm -> jvm.onCrowded().run());
            }
        }
        invocation.tell("Error: " + message);
        return exitCode;
    }

    private static void dispatch(Invocation invocation) throws IOException {
        CommandRoute first = CommandRoute.toFirstWord(invocation.arguments());
        if (first.name().equals(Completer.REQUEST) || first.name().equals(Completer.PLAIN_REQUEST)) {
            Completer.answer(first, COMMANDS, invocation);
            return;
        }
        Settings.warnOfGoVariables(invocation);
        Optional<PluginCall> plugin = first.plugin(invocation);
        CommandRoute route = CommandRoute.of(invocation.arguments());
        if (plugin.isPresent()) {
            plugin.get().run();
        } else if (route.command().isPresent()) {
            runCommand(route.command().get(), route.rest(), invocation);
        } else {
            runWithoutCommand(route, invocation);
        }
    }

    private static void runCommand(CommandName entry, List<String> words, Invocation invocation) throws IOException {
        Command command = COMMANDS.create(entry);
        Arguments arguments = entry.word().startsWith("diff ")
                ? DiffVariables.parse(entry, words, COMMANDS, invocation)
                : FlagParser.parse(words, command.usage().withGlobalFlags());
        arguments.deprecations().forEach(invocation::tell);
        if (arguments.isOn(GlobalFlags.HELP)) {
            invocation.print(Help.of(entry, command));
        } else {
            LogFlags.check(arguments);
            Optional<String> problem = command.operandCount(arguments)
                    .problemWith(arguments.operands().size());
            if (problem.isPresent()) {
                throw new CommandException("\"pintle " + entry.word() + "\" " + problem.get() + "\n\nUsage:  "
                        + Help.usage(entry, command));
            }
            try (Services services = new Services(arguments, invocation)) {
                command.run(arguments, invocation, services);
            }
        }
    }

    /** For a line that names no command. Helm forgives an unknown word after a group, but after {@code diff} exit code 0 would mean no changes. */
    private static void runWithoutCommand(CommandRoute route, Invocation invocation) throws IOException {
        boolean isBare =
                route.name().isEmpty() || !CommandName.under(route.name()).isEmpty();
        if (!isBare && (route.members().isEmpty() || !CommandName.isHelms(route.firstWord()))) {
            throw new CommandException(CommandMenu.unknown(route, invocation));
        }
        FlagParser.parse(route.rest(), List.of(GlobalFlags.WITH_HIDDEN));
        HelpCommand.offerChoices(route, invocation);
    }

    private static String describeFault(RuntimeException fault, Invocation invocation) {
        if (invocation.arguments().contains("--debug")) {
            fault.printStackTrace(invocation.err());
        }
        return "a fault in Pintle, which --debug shows in full: " + fault;
    }
}
