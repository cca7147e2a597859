package dev.pintle.cli.help;

import dev.pintle.cli.command.Command;
import dev.pintle.cli.command.plugin.PluginCall;
import dev.pintle.cli.core.CommandException;
import dev.pintle.cli.core.Flag;
import dev.pintle.cli.core.FlagGroup;
import dev.pintle.cli.core.FlagParser;
import dev.pintle.cli.core.Invocation;
import dev.pintle.cli.options.GlobalFlags;
import dev.pintle.cli.options.Services;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;

/** {@code pintle __complete WORDS}: what the last word could become. Whatever fails or takes long offers nothing. */
public record Completer(List<String> before, String typed, Command.Factory commands, Invocation invocation) {
    public static final String REQUEST = "__complete";
    public static final String PLAIN_REQUEST = "__completeNoDesc";
    private static final Duration PATIENCE = Duration.ofSeconds(4);

    public static void answer(CommandRoute request, Command.Factory commands, Invocation invocation)
            throws IOException {
        List<String> words = request.rest();
        if (words.isEmpty()) {
            throw new CommandException("requires at least 1 arg(s), only received 0");
        }
        Completer completer = new Completer(
                words.subList(0, words.size() - 1), words.get(words.size() - 1), commands, invocation.silenced());
        invocation.print(completer.offerInTime().text(request.name().equals(REQUEST)));
    }

    private CompletionReply offerInTime() {
        FutureTask<CompletionReply> search = new FutureTask<>(this::offer);
        Thread thread = new Thread(search, "pintle-completion");
        thread.setDaemon(true);
        thread.start();
        try {
            return search.get(PATIENCE.toMillis(), TimeUnit.MILLISECONDS);
        } catch (ExecutionException | TimeoutException e) {
            return CompletionReply.NOTHING;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return CompletionReply.NOTHING;
        } finally {
            search.cancel(true);
        }
    }

    private CompletionReply offer() {
        Optional<PluginCall> plugin = CommandRoute.toFirstWord(before).plugin(invocation);
        if (plugin.isPresent() && !plugin.get().awaitsGlobalValue()) {
            return offerOf(plugin.get());
        }
        CommandRoute route = CommandRoute.of(before);
        List<FlagGroup> groups = route.command()
                .map(name -> commands.create(name).usage().withGlobalFlags())
                .orElse(List.of(GlobalFlags.WITH_HIDDEN));
        List<String> rest = route.rest();
        boolean takesFlags = !rest.contains("--");
        Optional<Flag> waiting = rest.isEmpty()
                ? Optional.empty()
                : find(rest.get(rest.size() - 1), groups).filter(flag -> flag.implied() == null);
        if (takesFlags && waiting.isPresent()) {
            return ask(
                    route, rest.subList(0, rest.size() - 1), groups, typed, choices -> choices.valueOf(waiting.get()));
        } else if (takesFlags && typed.matches("-[^=]+=.*")) {
            String[] parts = typed.split("=", 2);
            return find(parts[0], groups)
                    .map(flag -> ask(route, rest, groups, parts[1], choices -> choices.valueOf(flag)))
                    .orElse(CompletionReply.NOTHING);
        } else if (takesFlags && typed.startsWith("-")) {
            return flags(groups).keeping(word -> word.startsWith(typed));
        }
        return ask(route, rest, groups, typed, CompletionChoices::operand);
    }

    private CompletionReply offerOf(PluginCall plugin) {

        CompletionReply globals =
                flags(List.of(GlobalFlags.ALL)).keeping(word -> !typed.isEmpty() && word.startsWith(typed));
        return CompletionReply.parse(plugin.complete(typed)).after(globals);
    }

    private static Optional<Flag> find(String spelling, List<FlagGroup> groups) {
        return groups.stream()
                .flatMap(group -> group.flags().stream())
                .filter(flag -> flag.spellings().contains(spelling))
                .findFirst();
    }

    private static CompletionReply flags(List<FlagGroup> groups) {
        Map<String, String> meanings = new TreeMap<>();
        groups.stream()
                .flatMap(group -> group.shown().stream())
                .forEach(flag -> flag.spellings().forEach(spelling -> meanings.putIfAbsent(spelling, flag.help())));
        return CompletionReply.of(meanings);
    }

    private CompletionReply ask(
            CommandRoute route,
            List<String> words,
            List<FlagGroup> groups,
            String start,
            Function<CompletionChoices, CompletionReply> question) {
        try (Services services = new Services(FlagParser.parse(words, groups), invocation)) {
            return question.apply(new CompletionChoices(route, commands, services, start));
        }
    }
}
