package dev.pintle.cli.command.repository;

import dev.pintle.cli.core.Arguments;
import dev.pintle.cli.core.Command;
import dev.pintle.cli.core.FlagGroup;
import dev.pintle.cli.core.Invocation;
import dev.pintle.cli.core.OperandCount;
import dev.pintle.cli.options.RepositoryService;
import dev.pintle.cli.options.Settings;
import dev.pintle.repository.Repositories;
import java.util.List;

/** {@code pintle registry logout}. */
public final class RegistryLogoutCommand implements Command {
    @Override
    public String operands() {
        return "HOST";
    }

    @Override
    public OperandCount operandCount(Arguments arguments) {
        return OperandCount.atLeast(1);
    }

    @Override
    public String example() {
        return "pintle registry logout registry.example.com";
    }

    @Override
    public List<FlagGroup> flags() {
        return List.of();
    }

    @Override
    public void run(Arguments arguments, Invocation invocation) {
        try (Repositories repositories = RepositoryService.open(new Settings(arguments, invocation))) {
            repositories.logout(arguments.operands().get(0));
        }
        invocation.tell("Removing login credentials for " + arguments.operands().get(0));
    }
}
