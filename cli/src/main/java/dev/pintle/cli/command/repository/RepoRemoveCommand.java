package dev.pintle.cli.command.repository;

import dev.pintle.cli.core.Arguments;
import dev.pintle.cli.core.Command;
import dev.pintle.cli.core.FlagGroup;
import dev.pintle.cli.core.Invocation;
import dev.pintle.cli.core.OperandCount;
import dev.pintle.cli.options.RepositoryService;
import dev.pintle.cli.options.Settings;
import dev.pintle.repository.Repositories;
import java.io.IOException;
import java.util.List;

/** {@code pintle repo remove}. */
public final class RepoRemoveCommand implements Command {
    @Override
    public String operands() {
        return "NAME...";
    }

    @Override
    public OperandCount operandCount(Arguments arguments) {
        return OperandCount.atLeast(1);
    }

    @Override
    public String example() {
        return "pintle repo remove team";
    }

    @Override
    public List<FlagGroup> flags() {
        return List.of();
    }

    @Override
    public void run(Arguments arguments, Invocation invocation) throws IOException {
        try (Repositories repositories = RepositoryService.open(new Settings(arguments, invocation))) {
            for (String name : arguments.operands()) {
                repositories.remove(name);
                invocation.print("\"" + name + "\" has been removed from your repositories\n");
            }
        }
    }
}
