package dev.pintle.cli.command.repository;

import dev.pintle.cli.core.Arguments;
import dev.pintle.cli.core.Command;
import dev.pintle.cli.core.CommandException;
import dev.pintle.cli.core.FlagGroup;
import dev.pintle.cli.core.Invocation;
import dev.pintle.cli.options.RepositoryService;
import dev.pintle.cli.options.Settings;
import dev.pintle.cli.output.FetchReport;
import dev.pintle.repository.Refresh;
import dev.pintle.repository.Repositories;
import java.io.IOException;
import java.util.List;

/** {@code pintle repo update}. */
public final class RepoUpdateCommand implements Command {
    @Override
    public String operands() {
        return "[NAME...]";
    }

    @Override
    public String example() {
        return "pintle repo update team";
    }

    @Override
    public List<FlagGroup> flags() {
        return List.of(new FlagGroup("Flags", RepoAddCommand.TIMEOUT));
    }

    @Override
    public void run(Arguments arguments, Invocation invocation) throws IOException {
        List<Refresh> results;
        try (Repositories repositories = RepositoryService.openToWrite(
                new Settings(arguments, invocation),
                RepoAddCommand.timeout(arguments),
                new FetchReport(invocation::announce, false))) {
            results = repositories.update(arguments.operands());
        }
        results.forEach(result -> invocation.announce(FetchReport.line(result, true)));
        List<String> failed = results.stream()
                .filter(result -> result.failure().isPresent())
                .map(result -> result.repository().displayUrl())
                .toList();
        if (!failed.isEmpty()) {
            throw new CommandException(
                    "failed to update the following repositories: [" + String.join(" ", failed) + "]");
        }
        invocation.print(FetchReport.UPDATED + "\n");
    }
}
