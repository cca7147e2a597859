package dev.pintle.cli;

import dev.pintle.repository.Repositories;
import java.io.IOException;
import java.util.List;

/** {@code pintle repo remove}. */
final class RepoRemoveCommand implements Command {
    @Override
    public String operands() {
        return "NAME...";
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
        Commands.REPO_REMOVE.requireOperands(arguments, 1, Integer.MAX_VALUE);
        try (Repositories repositories = Fetching.open(new Settings(arguments, invocation))) {
            for (String name : arguments.operands()) {
                repositories.remove(name);
                invocation.print("\"" + name + "\" has been removed from your repositories\n");
            }
        }
    }
}
