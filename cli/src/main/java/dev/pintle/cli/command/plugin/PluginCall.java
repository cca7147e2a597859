package dev.pintle.cli.command.plugin;

import dev.pintle.cli.core.Arguments;
import dev.pintle.cli.core.CommandException;
import dev.pintle.cli.core.Flag;
import dev.pintle.cli.core.FlagParser;
import dev.pintle.cli.core.Invocation;
import dev.pintle.cli.options.GlobalFlags;
import dev.pintle.cli.options.Services;
import dev.pintle.plugin.Plugin;
import dev.pintle.plugin.Plugins;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A command line that calls a plugin. Some global flags are taken out of it, and reach the plugin as variables. */
public record PluginCall(Plugin plugin, List<String> words, Invocation invocation) {
    /** The global flags that the plugin does not get. Helm takes a value after each, even after the one that is a switch. */
    private static final List<Flag> TAKEN_OUT = List.of(
            GlobalFlags.NAMESPACE,
            GlobalFlags.KUBECONFIG,
            GlobalFlags.CONTEXT,
            GlobalFlags.API_SERVER,
            GlobalFlags.TOKEN,
            GlobalFlags.AS_USER,
            GlobalFlags.AS_GROUP,
            GlobalFlags.CA_FILE,
            GlobalFlags.TLS_NAME,
            GlobalFlags.INSECURE,
            GlobalFlags.REGISTRY_CONFIG,
            GlobalFlags.REPOSITORY_CACHE,
            GlobalFlags.REPOSITORY_CONFIG);

    /** The call of the plugin with that name, if there is one. The words are the rest of the command line. */
    public static Optional<PluginCall> of(String name, List<String> words, Invocation invocation) {
        return new Services(Arguments.NONE, invocation)
                .pluginCommands().stream()
                        .filter(plugin -> plugin.name().equals(name))
                        .findFirst()
                        .map(plugin -> new PluginCall(plugin, words, invocation));
    }

    /** The plugins with the global flags applied, and the words that are left for the plugin. */
    private record Split(Plugins plugins, List<String> passed) {}

    public void run() {
        Split split = split();
        int exitCode = split.plugins().run(plugin, split.passed());
        if (exitCode != 0) {
            throw new CommandException("plugin \"" + plugin.name() + "\" exited with error", exitCode);
        }
    }

    /** Whether the next word is the value of a global flag, and so not the plugin's to complete. */
    public boolean awaitsGlobalValue() {
        return !words.isEmpty() && isTakenOut(words.get(words.size() - 1));
    }

    /** What the plugin's own completer prints. */
    public List<String> complete(String typed) {
        Split split = split();
        return split.plugins()
                .complete(
                        plugin,
                        Stream.concat(split.passed().stream(), Stream.of(typed)).toList());
    }

    private Split split() {
        List<String> taken = new ArrayList<>();
        List<String> passed = new ArrayList<>();
        for (int i = 0; i < words.size(); i++) {
            String word = words.get(i);
            boolean isTaken = word.equals("--debug") || isTakenOut(word.replaceFirst("(?s)=.*", ""));
            (isTaken ? taken : passed).add(word);
            if (isTakenOut(word) && i + 1 < words.size()) {
                taken.add(words.get(++i));
            }
        }
        // As in Helm, most are read twice, which shows in a doubled list of groups.
        List<Arguments.Setting> globals = new ArrayList<>(FlagParser.globalsAmong(words, GlobalFlags.ALL));
        globals.addAll(FlagParser.parse(taken, List.of(GlobalFlags.ALL)).settings());
        Arguments arguments = new Arguments(List.of(), globals);
        return new Split(new Services(arguments, invocation).plugins(), passed);
    }

    private static boolean isTakenOut(String spelling) {
        return spelling.equals("-n") || TAKEN_OUT.stream().anyMatch(flag -> spelling.equals("--" + flag.name()));
    }

    public String help() {
        String text = Stream.of(plugin.longHelp(), plugin.shortHelp())
                .filter(help -> !help.isEmpty())
                .findFirst()
                .orElse("");
        return (text.isEmpty() ? "" : text.strip() + "\n\n") + "Usage:\n  pintle "
                + (plugin.usage().isEmpty() ? plugin.name() : plugin.usage()) + " [flags]\n";
    }
}
