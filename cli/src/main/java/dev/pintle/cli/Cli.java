package dev.pintle.cli;

import dev.pintle.chart.ChartException;
import dev.pintle.chart.InvalidManifestException;
import dev.pintle.gotemplate.TemplateException;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.util.ArrayList;
import java.util.List;

/** Runs one command line. It keeps no state, so one JVM can serve many at once. */
final class Cli {
    /** What a shell reports for a program that was writing to a closed pipe. */
    private static final int CLOSED_PIPE = 141;

    private Cli() {}

    /** Returns the exit code. */
    static int run(Invocation invocation) {
        String message;
        try {
            dispatch(invocation);
            invocation.out().flush();
            return 0;
        } catch (ChartException e) {
            message = describe(e);
        } catch (CommandException | TemplateException | InvalidPathException e) {
            message = e.getMessage();
        } catch (IOException e) {
            if ("Broken pipe".equals(e.getMessage())) {
                return CLOSED_PIPE;
            }
            message = "cannot write the output: " + e.getMessage();
        } catch (OutOfMemoryError e) {
            message = "out of memory. To allow more, set for example JAVA_TOOL_OPTIONS=-Xmx4g";
        } catch (RuntimeException e) {
            message = "a fault in Pintle, which --debug shows in full: " + e;
            if (invocation.arguments().contains("--debug")) {
                e.printStackTrace(invocation.err());
            }
        }
        invocation.tell("Error: " + message);
        return 1;
    }

    private static void dispatch(Invocation invocation) throws IOException {
        List<String> words = new ArrayList<>(invocation.arguments());
        String name = FlagParser.removeCommand(words, GlobalFlags.ALL);
        boolean wantsHelp = "help".equals(name);
        name = wantsHelp ? FlagParser.removeCommand(words, GlobalFlags.ALL) : name;
        if (name == null) {
            FlagParser.parse(words, List.of(GlobalFlags.ALL));
            invocation.print(Help.overview());
            return;
        }
        Commands entry = Commands.named(name);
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

    private static String describe(ChartException error) {
        String message = String.valueOf(error.getMessage());
        String place = error.location()
                .filter(at -> !message.contains(at.file() + ":" + at.line()))
                .map(at -> "\n  in " + at)
                .orElse("");
        return message
                + place
                + (error instanceof InvalidManifestException ? "\n\nUse --debug flag to render out invalid YAML" : "");
    }
}
