package dev.pintle.cli.command.repository;

import dev.pintle.cli.command.Command;
import dev.pintle.cli.core.Arguments;
import dev.pintle.cli.core.CommandException;
import dev.pintle.cli.core.FlagGroup;
import dev.pintle.cli.core.Invocation;
import dev.pintle.cli.options.Services;
import dev.pintle.cli.output.FetchReport;
import dev.pintle.repository.Refresh;
import java.io.IOException;
import java.util.List;

/** {@code pintle repo update}. */
public final class RepoUpdateCommand implements Command {
    @Override
    public Usage usage() {
        return new Usage(
                "[NAME...]",
                OperandCount.ANY,
                "pintle repo update team",
                new FlagGroup("Flags", RepoAddCommand.TIMEOUT));
    }

    @Override
    public void run(Arguments arguments, Invocation invocation, Services services) throws IOException {
        List<Refresh> results = services.repositoriesToWrite(
                        arguments.duration(RepoAddCommand.TIMEOUT), new FetchReport(invocation::announce, false))
                .update(arguments.operands());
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
