package dev.pintle.plugin.internal.run;

import static java.util.Objects.requireNonNullElse;

import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.plugin.internal.manifest.PluginManifest.PlatformCommand;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Makes a command line from a plugin's entries. There is no shell: words are split at spaces, and then variables are filled in. */
final class PlatformCommands {
    private static final Pattern VARIABLE =
            Pattern.compile("\\$(?:\\{([^}]*)}|([-*#$@!?0-9])|([A-Za-z_][A-Za-z0-9_]*+))");

    private PlatformCommands() {}

    /** The command line of the entry for this machine, or empty if there is none. */
    static Optional<List<String>> of(
            List<PlatformCommand> choices, Map<String, String> variables, boolean expandsArguments) {
        return choose(choices, os(), arch()).map(chosen -> {
            List<String> words = new ArrayList<>();
            GoString.split(chosen.command(), " ").forEach(word -> words.add(expand(word, variables)));
            chosen.arguments().forEach(word -> words.add(expandsArguments ? expand(word, variables) : word));
            return words;
        });
    }

    /** An entry that names only a processor matches nothing. */
    static Optional<PlatformCommand> choose(List<PlatformCommand> choices, String os, String arch) {
        return Stream.of(List.of(os, arch), List.of(os, ""), List.of("", ""))
                .flatMap(wanted -> choices.stream()
                        .filter(each -> each.os().equalsIgnoreCase(wanted.get(0))
                                && each.arch().equalsIgnoreCase(wanted.get(1))))
                .filter(each -> !each.command().isEmpty())
                .findFirst();
    }

    private static String expand(String word, Map<String, String> variables) {
        return VARIABLE.matcher(word).replaceAll(match -> {
            String name = requireNonNullElse(match.group(1), requireNonNullElse(match.group(3), ""));
            return Matcher.quoteReplacement(variables.getOrDefault(name, ""));
        });
    }

    private static String os() {
        String name = System.getProperty("os.name", "").toLowerCase(Locale.ROOT);
        return name.startsWith("mac") ? "darwin" : name.replaceFirst(" .*", "");
    }

    private static String arch() {
        String name = System.getProperty("os.arch", "");
        return switch (name) {
            case "x86_64" -> "amd64";
            case "aarch64" -> "arm64";
            case "x86", "i386" -> "386";
            default -> name;
        };
    }
}
