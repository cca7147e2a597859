package dev.pintle.cli.help;

import dev.pintle.cli.core.Arguments;
import dev.pintle.cli.core.Command;
import dev.pintle.cli.core.CommandException;
import dev.pintle.cli.core.FlagGroup;
import dev.pintle.cli.core.Invocation;
import dev.pintle.cli.options.Settings;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;

/** {@code pintle env}. */
public final class EnvCommand implements Command {
    @Override
    public String operands() {
        return "[NAME]";
    }

    @Override
    public String example() {
        return "pintle env HELM_NAMESPACE";
    }

    @Override
    public List<FlagGroup> flags() {
        return List.of();
    }

    @Override
    public void run(Arguments arguments, Invocation invocation) throws IOException {
        SortedMap<String, String> variables = new Settings(arguments, invocation).variables();
        if (arguments.operands().size() > 1) {
            throw new CommandException("\"pintle env\" accepts at most 1 argument");
        } else if (arguments.operands().size() == 1) {
            invocation.print(variables.getOrDefault(arguments.operands().get(0), "") + "\n");
            return;
        }
        for (Map.Entry<String, String> variable : variables.entrySet()) {
            invocation.print(variable.getKey() + "=\"" + variable.getValue() + "\"\n");
        }
    }
}
