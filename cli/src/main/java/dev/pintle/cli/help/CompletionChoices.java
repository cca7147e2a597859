package dev.pintle.cli.help;

import dev.pintle.cli.command.Command;
import dev.pintle.cli.core.CommandName;
import dev.pintle.cli.core.Flag;
import dev.pintle.cli.options.ReleaseNameFlags;
import dev.pintle.cli.options.Services;
import dev.pintle.plugin.Plugin;
import java.util.List;
import java.util.Map;

/** Completes a flag's value or an operand. The command's usage line tells which kind of operand comes next. */
record CompletionChoices(CommandRoute route, Command.Factory commands, Services services, String typed) {
    CompletionReply operand() {
        return route.command()
                .map(this::operandOf)
                .orElseGet(() -> commandsAfter(route))
                .keeping(word -> word.startsWith(typed));
    }

    CompletionReply valueOf(Flag flag) {
        return allValuesOf(flag).keeping(word -> word.startsWith(typed));
    }

    private CompletionReply allValuesOf(Flag flag) {
        CompletionLookups lookups = new CompletionLookups(services);
        if (!flag.choices().isEmpty() || flag.type() == Flag.Type.SWITCH) {
            return CompletionReply.of(flag.choices().isEmpty() ? List.of("true", "false") : flag.choices());
        }
        return switch (flag.name()) {
            case "namespace" -> lookups.namespaces();
            case "kube-context" ->
                CompletionReply.of(services.pintle().cluster().contexts());
            case "revision" ->
                operands().isEmpty()
                        ? CompletionReply.NOTHING
                        : lookups.revisions(operands().get(0));
            case "version" ->
                operands().isEmpty()
                        ? CompletionReply.NOTHING
                        : lookups.versions(operands().get(operands().size() - 1));
            default ->
                flag.type() == Flag.Type.TEXT || flag.type() == Flag.Type.LIST
                        ? CompletionReply.FILES
                        : CompletionReply.NOTHING;
        };
    }

    private CompletionReply commandsAfter(CommandRoute given) {
        Map<String, String> menu = given.name().isEmpty() ? CommandMenu.top() : CommandMenu.under(given.name());
        menu.putAll(given.name().isEmpty() ? CommandMenu.plugins(services.invocation()) : Map.of());
        return CompletionReply.of(menu);
    }

    private CompletionReply operandOf(CommandName entry) {
        CompletionLookups lookups = new CompletionLookups(services);
        CompletionReply offer =
                switch (entry) {
                    case HELP -> commandsAfter(CommandRoute.of(operands()));
                    case ENV ->
                        operands().isEmpty()
                                ? CompletionReply.of(services.variables().keySet())
                                : CompletionReply.NOTHING;
                    case REPO_REMOVE, REPO_UPDATE -> lookups.repositories();
                    case PLUGIN_UNINSTALL, PLUGIN_UPDATE ->
                        CompletionReply.of(services.plugins().list(), Plugin::name, Plugin::shortHelp);
                    case DEPENDENCY_LIST -> CompletionReply.FILES;
                    default -> named(placeholder(entry), lookups);
                };
        return commands.create(entry).usage().operands().contains("...")
                ? offer.keeping(word -> !operands().contains(word))
                : offer;
    }

    private CompletionReply named(String placeholder, CompletionLookups lookups) {
        return switch (placeholder) {
            case "RELEASE" -> lookups.releases(typed);
            case "REVISION", "LATER_REVISION" -> lookups.revisions(operands().get(0));
            case "CHART" -> lookups.charts(typed);
            case "", "NAME", "URL", "HOST", "KEYWORD" -> CompletionReply.NOTHING;
            default -> CompletionReply.FILES;
        };
    }

    /** The word of the usage line that is next, or empty if none is. */
    private String placeholder(CommandName entry) {
        String usage = commands.create(entry).usage().operands();
        boolean isNameless = services.arguments().isOn(ReleaseNameFlags.GENERATE);
        String[] words = (isNameless ? usage.replace("[NAME] ", "") : usage)
                .replaceAll("[\\[\\].]| \\[--.*", "")
                .split(" ", -1);
        int index = usage.contains("...")
                ? Math.min(operands().size(), words.length - 1)
                : operands().size();
        return index < words.length ? words[index] : "";
    }

    private List<String> operands() {
        return services.arguments().operands();
    }
}
