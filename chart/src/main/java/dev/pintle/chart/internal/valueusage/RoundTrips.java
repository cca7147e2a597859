package dev.pintle.chart.internal.valueusage;

import dev.pintle.gotemplate.internal.syntax.Expression;
import dev.pintle.gotemplate.internal.syntax.Expression.Command;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Recognises {@code toYaml | fromYaml} and its like, with which charts copy their values before they change them. */
final class RoundTrips {
    private static final Set<String> WRITERS = Set.of("toYaml", "mustToYaml", "toJson", "mustToJson", "toRawJson");
    private static final Set<String> PARSERS = Set.of("fromYaml", "fromJson", "mustFromJson");

    private RoundTrips() {}

    /** With {@code deepCopy} for each round trip, since that hands the keys on and does not read them. */
    static List<Command> asCopies(List<Command> pipeline) {
        if (pipeline.stream().noneMatch(command -> calls(command, PARSERS))) {
            return pipeline;
        }
        List<Command> commands = new ArrayList<>();
        for (Command command : unnested(pipeline)) {
            int last = commands.size() - 1;
            if (last >= 0 && calls(command, PARSERS) && calls(commands.get(last), WRITERS)) {
                Command writer = commands.get(last);
                Expression copy = new Expression.Identifier(writer.start(), writer.end(), "deepCopy");
                commands.set(last, new Command(writer.start(), writer.end(), copy, writer.arguments()));
            } else {
                commands.add(command);
            }
        }
        return commands;
    }

    /** Turns {@code fromYaml (a | b)} into {@code a | b | fromYaml}. */
    private static List<Command> unnested(List<Command> pipeline) {
        Command first = pipeline.get(0);
        if (!calls(first, PARSERS)
                || first.arguments().size() != 1
                || !(first.arguments().get(0) instanceof Expression.Pipeline inner)
                || !inner.variables().isEmpty()) {
            return pipeline;
        }
        List<Command> commands = new ArrayList<>(asCopies(inner.commands()));
        commands.add(new Command(first.start(), first.end(), first.head(), List.of()));
        commands.addAll(pipeline.subList(1, pipeline.size()));
        return commands;
    }

    private static boolean calls(Command command, Set<String> functions) {
        return command.head() instanceof Expression.Identifier function && functions.contains(function.name());
    }
}
