package dev.pintle.plugin.internal.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pintle.plugin.internal.manifest.CompletionTree;
import dev.pintle.plugin.internal.manifest.InstalledPlugin;
import dev.pintle.plugin.internal.manifest.PluginManifest.PluginRuntime;
import dev.pintle.plugin.internal.manifest.PluginManifest.PluginType;
import dev.pintle.support.internal.process.Environment;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** What may come next in a plugin's command line, by its completion.yaml and its program plugin.complete. */
public record PluginCompletion(InstalledPlugin plugin, PluginContext context) {
    private static final String NO_FILES = ":4";

    /** Gives the lines of a shell's answer for the last of the words. */
    public List<String> of(List<String> words) {
        CompletionTree command = CompletionTree.of(plugin);
        int last = words.size() - 1;
        int depth = 0;
        while (depth < last && command.command(words.get(depth)).isPresent()) {
            command = command.command(words.get(depth++)).orElseThrow();
        }
        String typed = words.get(last);
        boolean isFlag = typed.startsWith("-");
        List<String> lines =
                new ArrayList<>(isFlag ? command.flags() : depth == last ? wordsAfter(command) : List.of());
        lines.removeIf(word -> !word.startsWith(typed));
        if (command.commands().isEmpty() && (isFlag || command.operands().isEmpty())) {
            boolean ignoresFlags = plugin.manifest().type() instanceof PluginType.Command role && role.ignoresFlags();
            lines.addAll(askProgram(ignoresFlags ? words.subList(0, depth) : words));
        } else if (isFlag || depth == last) {
            lines.add(NO_FILES);
        }
        return lines;
    }

    private static List<String> wordsAfter(CompletionTree command) {
        return Stream.concat(
                        command.commands().stream().map(CompletionTree::name).sorted(), command.operands().stream())
                .toList();
    }

    /** Runs {@code plugin.complete}, but never for a Wasm plugin, which would get out of its sandbox that way. */
    private List<String> askProgram(List<String> words) {
        Path program = plugin.folder().toAbsolutePath().resolve("plugin.complete");
        if (!(plugin.manifest().runtime() instanceof PluginRuntime.Program) || !Files.isExecutable(program)) {
            return List.of();
        }
        Environment environment = new Environment(
                context.allVariablesFor(plugin), context.environment().workingFolder());
        List<String> line =
                Stream.concat(Stream.of(program.toString()), words.stream()).toList();
        PluginProcess.Answer answer =
                new PluginProcess(environment, line).capture(new byte[0], OutputStream.nullOutputStream(), 16);
        return answer.exitCode() == 0
                ? new String(answer.output(), UTF_8)
                        .lines()
                        .filter(text -> !text.isEmpty())
                        .toList()
                : List.of();
    }
}
