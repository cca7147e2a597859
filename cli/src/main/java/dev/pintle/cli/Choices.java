package dev.pintle.cli;

import dev.pintle.plugin.Plugin;
import java.util.List;
import java.util.Map;

/** Decides what kind of thing belongs in one place of a command line, which the command's own usage line tells. */
record Choices(Route route, Settings settings, String typed) {
    Offer operand() {
        return route.command()
                .map(this::operandOf)
                .orElseGet(() -> commandsAfter(route))
                .keeping(word -> word.startsWith(typed));
    }

    Offer valueOf(Flag flag) {
        return allValuesOf(flag).keeping(word -> word.startsWith(typed));
    }

    private Offer allValuesOf(Flag flag) {
        Lookups lookups = new Lookups(settings);
        if (!flag.choices().isEmpty() || flag.type() == Flag.Type.SWITCH) {
            return Offer.of(flag.choices().isEmpty() ? List.of("true", "false") : flag.choices());
        }
        return switch (flag.name()) {
            case "namespace" -> lookups.namespaces();
            case "kube-context" -> Offer.of(settings.pintle().build().cluster().contexts());
            case "revision" ->
                operands().isEmpty()
                        ? Offer.NOTHING
                        : lookups.revisions(operands().get(0));
            case "version" ->
                operands().isEmpty()
                        ? Offer.NOTHING
                        : lookups.versions(operands().get(operands().size() - 1));
            default -> flag.type() == Flag.Type.TEXT || flag.type() == Flag.Type.LIST ? Offer.FILES : Offer.NOTHING;
        };
    }

    private Offer commandsAfter(Route given) {
        Map<String, String> menu = given.name().isEmpty() ? Menu.top() : Menu.under(given.name());
        menu.putAll(given.name().isEmpty() ? Menu.plugins(settings.invocation()) : Map.of());
        return Offer.of(menu);
    }

    private Offer operandOf(Commands entry) {
        Lookups lookups = new Lookups(settings);
        Offer offer =
                switch (entry) {
                    case HELP -> commandsAfter(Route.of(operands()));
                    case ENV ->
                        operands().isEmpty() ? Offer.of(settings.variables().keySet()) : Offer.NOTHING;
                    case REPO_REMOVE, REPO_UPDATE -> lookups.repositories();
                    case PLUGIN_UNINSTALL, PLUGIN_UPDATE ->
                        Offer.of(Plugging.open(settings).list(), Plugin::name, Plugin::shortHelp);
                    case DEPENDENCY_LIST -> Offer.FILES;
                    default -> named(placeholder(entry), lookups);
                };
        return entry.create().operands().contains("...")
                ? offer.keeping(word -> !operands().contains(word))
                : offer;
    }

    private Offer named(String placeholder, Lookups lookups) {
        return switch (placeholder) {
            case "RELEASE" -> lookups.releases(typed);
            case "REVISION", "LATER_REVISION" -> lookups.revisions(operands().get(0));
            case "CHART" -> lookups.charts(typed);
            case "", "NAME", "URL", "HOST", "KEYWORD" -> Offer.NOTHING;
            default -> Offer.FILES;
        };
    }

    /** The word of the usage line that is next, or empty if none is. */
    private String placeholder(Commands entry) {
        String usage = entry.create().operands();
        boolean isNameless = settings.arguments().isOn(NameFlags.GENERATE);
        String[] words = (isNameless ? usage.replace("[NAME] ", "") : usage)
                .replaceAll("[\\[\\].]| \\[--.*", "")
                .split(" ", -1);
        int index = usage.contains("...")
                ? Math.min(operands().size(), words.length - 1)
                : operands().size();
        return index < words.length ? words[index] : "";
    }

    private List<String> operands() {
        return settings.arguments().operands();
    }
}
