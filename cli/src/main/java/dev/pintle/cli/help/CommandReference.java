package dev.pintle.cli.help;

import dev.pintle.cli.command.Command;
import dev.pintle.cli.core.CommandName;
import dev.pintle.cli.core.Flag;
import dev.pintle.cli.core.FlagGroup;
import dev.pintle.cli.options.GlobalFlags;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** All of the help as one Markdown page, on which a group of flags that commands share is spelled out once. */
final class CommandReference {
    private final Map<FlagGroup, String> sharedTitles = new LinkedHashMap<>();

    private final Command.Factory commands;

    CommandReference(Command.Factory commands) {
        this.commands = commands;
        Set<FlagGroup> seen = new HashSet<>();
        Stream.of(CommandName.values())
                .flatMap(entry -> commands.create(entry).usage().flags().stream())
                .filter(group -> !seen.add(group) && !group.heading().equals("Flags"))
                .distinct()
                .forEach(group -> sharedTitles.put(group, freeTitle(group.heading())));
    }

    String markdown() {
        StringBuilder out = new StringBuilder("""
                # Commands

                `pintle docs --dir docs` writes this page from the help. Each command also takes the
                [flags of every command](#flags-of-every-command).
                """);
        Stream.of(CommandName.values()).forEach(entry -> out.append(section(entry)));
        out.append("\n## Shared flags\n").append(section(GlobalFlags.ALL.heading(), GlobalFlags.ALL));
        sharedTitles.forEach((group, title) -> out.append(section(title, group)));
        return out.toString();
    }

    private String freeTitle(String heading) {
        String title = heading;
        for (int number = 2; sharedTitles.containsValue(title); number++) {
            title = heading + " (" + number + ")";
        }
        return title;
    }

    private String section(CommandName entry) {
        Command.Usage usage = commands.create(entry).usage();
        String aliases =
                entry.aliases().isEmpty() ? "" : " Also called `" + String.join("`, `", entry.aliases()) + "`.";
        List<String> links = usage.flags().stream()
                .map(sharedTitles::get)
                .filter(Objects::nonNull)
                .map(CommandReference::link)
                .toList();
        return "\n## `" + (entry.word() + " " + usage.operands()).strip() + "`\n\n"
                + entry.summary + "." + aliases + " Example: `" + usage.example() + "`\n"
                + list(usage.flags().stream()
                        .filter(group -> !sharedTitles.containsKey(group))
                        .flatMap(group -> group.shown().stream())
                        .toList())
                + (links.isEmpty() ? "" : "\nShared flags: " + String.join("; ", links) + ".\n");
    }

    private static String section(String title, FlagGroup group) {
        return "\n### " + title + "\n" + list(group.shown());
    }

    private static String link(String title) {
        String anchor =
                title.toLowerCase(Locale.ROOT).replaceAll("[^\\w -]", "").replace(' ', '-');
        return "[" + title.replaceFirst(", which.*| \\(\\d+\\)$", "") + "](#" + anchor + ")";
    }

    private static String list(List<Flag> flags) {
        return flags.stream()
                .map(flag -> "- `" + flag.synopsis() + "`: " + flag.help().replaceAll("[<*\\[]", "\\\\$0") + "\n")
                .collect(Collectors.joining("", flags.isEmpty() ? "" : "\n", ""));
    }
}
