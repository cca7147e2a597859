package dev.pintle.cli;

import dev.pintle.repository.Repositories;
import java.util.List;

/** {@code pintle registry logout}. */
final class RegistryLogoutCommand implements Command {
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
