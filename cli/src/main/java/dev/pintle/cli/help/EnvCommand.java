package dev.pintle.cli.help;

import dev.pintle.cli.command.Command;
import dev.pintle.cli.core.Arguments;
import dev.pintle.cli.core.CommandException;
import dev.pintle.cli.core.Invocation;
import dev.pintle.cli.options.Services;
import java.io.IOException;
import java.util.Map;
import java.util.SortedMap;

/** {@code pintle env}. */
public final class EnvCommand implements Command {
    @Override
    public Usage usage() {
        return new Usage("[NAME]", OperandCount.ANY, "pintle env HELM_NAMESPACE");
    }

    @Override
    public void run(Arguments arguments, Invocation invocation, Services services) throws IOException {
        SortedMap<String, String> variables = services.variables();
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
