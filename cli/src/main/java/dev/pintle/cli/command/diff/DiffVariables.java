package dev.pintle.cli.command.diff;

import dev.pintle.cli.command.Command;
import dev.pintle.cli.core.Arguments;
import dev.pintle.cli.core.CommandName;
import dev.pintle.cli.core.Flag;
import dev.pintle.cli.core.FlagGroup;
import dev.pintle.cli.core.FlagParser;
import dev.pintle.cli.core.Invocation;
import dev.pintle.cli.options.GlobalFlags;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/** Applies the {@code HELM_DIFF_*} variables of the helm-diff plugin to a command line, and warns of each that has no effect. */
public final class DiffVariables {
    static final String TEMPLATE = "HELM_DIFF_TPL";

    private static final String PREFIX = "HELM_DIFF_";
    private static final String IGNORE_UNKNOWN = "HELM_DIFF_IGNORE_UNKNOWN_FLAGS";

    /** The flag that each variable stands in for. */
    private static final Map<String, Flag> FLAGS = Map.of(
            "HELM_DIFF_COLOR", GlobalFlags.COLOR_SWITCH,
            "HELM_DIFF_NORMALIZE_MANIFESTS", DiffFlags.NORMALISE,
            "HELM_DIFF_OUTPUT", DiffFlags.OUTPUT,
            "HELM_DIFF_OUTPUT_CONTEXT", DiffFlags.CONTEXT,
            "HELM_DIFF_THREE_WAY_MERGE", DiffFlags.THREE_WAY);

    private DiffVariables() {}

    /** Parses the words of a {@code diff} command. A flag wins over its variable. */
    public static Arguments parse(
            CommandName name, List<String> words, Command.Factory commands, Invocation invocation) {
        List<FlagGroup> groups = commands.create(name).usage().withGlobalFlags();
        Arguments given = FlagParser.parse(
                Arguments.isTrue(invocation.variable(IGNORE_UNKNOWN))
                        ? FlagParser.withoutUnknown(
                                words,
                                groups,
                                commands.create(CommandName.UPGRADE).usage().flags())
                        : words,
                groups);
        List<Flag> flags =
                groups.stream().flatMap(group -> group.flags().stream()).toList();
        SortedMap<String, String> variables = new TreeMap<>(invocation.environment());
        variables
                .entrySet()
                .removeIf(variable -> !variable.getKey().startsWith(PREFIX)
                        || variable.getValue().isBlank());

        List<Arguments.Setting> settings = new ArrayList<>();
        SortedMap<String, String> idle = new TreeMap<>();
        variables.forEach((variable, value) -> {
            Flag flag = FLAGS.get(variable);
            if (flag != null && flags.contains(flag)) {
                flag.problemWith(value)
                        .ifPresentOrElse(
                                problem -> idle.put(variable, problem),
                                () -> settings.add(
                                        new Arguments.Setting(flag, flag.type().plain(value))));
            } else if (flag != null) {
                idle.put(variable, "\"" + name.word() + "\" does not take it");
            }
        });
        settings.addAll(given.settings());
        Arguments arguments = new Arguments(given.operands(), settings);
        variables.forEach((variable, value) ->
                whyIdle(variable, value, arguments).ifPresent(reason -> idle.put(variable, reason)));
        idle.forEach((variable, reason) -> invocation.tell("Warning: " + variable + " has no effect: " + reason));
        return arguments;
    }

    /** For a variable that stands for no flag. */
    private static Optional<String> whyIdle(String variable, String value, Arguments arguments) {
        return Optional.ofNullable(
                switch (variable) {
                    case TEMPLATE ->
                        arguments.text(DiffFlags.OUTPUT).equals("template")
                                ? null
                                : "it is only read for --output template";
                    case IGNORE_UNKNOWN -> Flag.Type.SWITCH.accepts(value) ? null : "it must be true or false";
                    case "HELM_DIFF_USE_UPGRADE_DRY_RUN", "HELM_DIFF_USE_INSECURE_SERVER_SIDE_DRY_RUN" ->
                        "Pintle always renders as the upgrade would, with lookup";
                    default -> FLAGS.containsKey(variable) ? null : "Pintle's diff does not support it";
                });
    }
}
