package dev.pintle.cli;

import dev.pintle.gotemplate.Limits;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Runs one command line. It keeps no state, so one JVM can serve many at once. */
final class Cli {
    /** What a shell reports for a program that was writing to a closed pipe. */
    private static final int CLOSED_PIPE = 141;

    private Cli() {}

    /** Returns the exit code. */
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
        }
        invocation.tell("Error: " + message);
        return exitCode;
    }

    private static void dispatch(Invocation invocation) throws IOException {
        List<String> words = new ArrayList<>(invocation.arguments());
        String name = FlagParser.removeCommand(words, GlobalFlags.ALL);
        boolean wantsHelp = "help".equals(name);
        name = wantsHelp ? FlagParser.removeCommand(words, GlobalFlags.ALL) : name;
        Optional<PluginCall> plugin =
                name == null || Commands.isHelms(name) ? Optional.empty() : PluginCall.of(name, words, invocation);
        if (plugin.isEmpty()) {
            runOwn(name == null ? null : Commands.unaliased(name), words, wantsHelp, invocation);
        } else if (wantsHelp) {
            invocation.print(plugin.get().help());
        } else {
            plugin.get().run();
        }
    }

    private static void runOwn(@Nullable String word, List<String> words, boolean wantsHelp, Invocation invocation)
            throws IOException {
        String name = word;
        List<Commands> offered = name == null ? List.of(Commands.values()) : Commands.under(name);
        if (name != null && !offered.isEmpty()) {
            name += " "
                    + (name.equals("diff")
                            ? DiffFlags.removeCommand(words)
                            : FlagParser.removeCommand(words, GlobalFlags.ALL));
        }
        Commands entry = name == null ? null : Commands.named(name).orElse(null);
        if (entry == null && offered.isEmpty()) {
            throw new CommandException(
                    "unknown command \"" + name + "\" for \"pintle\"\n\nRun 'pintle --help' for usage.");
        } else if (entry == null) {
            FlagParser.parse(words, List.of(GlobalFlags.ALL));
            invocation.print(Help.overview(
                    offered, name == null ? Plugging.commands(new Settings(Arguments.NONE, invocation)) : List.of()));
            return;
        }
        Command command = entry.create();
        List<FlagGroup> flags = new ArrayList<>(command.flags());
        flags.add(GlobalFlags.ALL);
        Arguments arguments = FlagParser.parse(words, flags);
        arguments.deprecations().forEach(invocation::tell);
        if (wantsHelp || arguments.isOn(GlobalFlags.HELP)) {
            invocation.print(Help.of(entry, command));
        } else {
            command.run(arguments, invocation);
        }
    }

    private static String describeFault(RuntimeException fault, Invocation invocation) {
        if (invocation.arguments().contains("--debug")) {
            fault.printStackTrace(invocation.err());
        }
        return "a fault in Pintle, which --debug shows in full: " + fault;
    }
}
