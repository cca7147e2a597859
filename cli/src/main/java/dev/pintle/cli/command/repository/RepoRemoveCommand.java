package dev.pintle.cli.command.repository;

import dev.pintle.cli.command.Command;
import dev.pintle.cli.core.Arguments;
import dev.pintle.cli.core.Invocation;
import dev.pintle.cli.options.Services;
import dev.pintle.repository.Repositories;
import java.io.IOException;

/** {@code pintle repo remove}. */
public final class RepoRemoveCommand implements Command {
    @Override
    public Usage usage() {
        return new Usage("NAME...", OperandCount.atLeast(1), "pintle repo remove team");
    }

    @Override
    public void run(Arguments arguments, Invocation invocation, Services services) throws IOException {
        Repositories repositories = services.repositories();
        for (String name : arguments.operands()) {
            repositories.remove(name);
            invocation.print("\"" + name + "\" has been removed from your repositories\n");
        }
    }
}
