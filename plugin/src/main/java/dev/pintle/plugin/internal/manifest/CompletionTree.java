package dev.pintle.plugin.internal.manifest;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** A plugin's completion.yaml: a command, with the words that may follow it. */
public record CompletionTree(String name, List<String> flags, List<String> operands, List<CompletionTree> commands) {

    /** Empty if the plugin has no such file. */
    public static CompletionTree of(InstalledPlugin plugin) {
        Path file = plugin.folder().resolve("completion.yaml");
        return read(Files.exists(file) ? YamlSection.read(file) : YamlSection.empty());
    }

    private static CompletionTree read(YamlSection command) {
        return new CompletionTree(
                command.text("name"),
                command.texts("flags").stream()
                        .map(flag -> (flag.length() == 1 ? "-" : "--") + flag)
                        .toList(),
                command.texts("validArgs"),
                command.sections("commands").stream().map(CompletionTree::read).toList());
    }

    public Optional<CompletionTree> command(String word) {
        return commands.stream().filter(each -> each.name.equals(word)).findFirst();
    }
}
