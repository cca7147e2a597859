package dev.pintle.cli.command.repository;

import dev.pintle.cli.command.Command;
import dev.pintle.cli.core.Arguments;
import dev.pintle.cli.core.Flag;
import dev.pintle.cli.core.FlagGroup;
import dev.pintle.cli.core.Invocation;
import dev.pintle.cli.options.Services;
import dev.pintle.cli.output.OutputFormat;
import dev.pintle.cli.output.TabTable;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** {@code pintle repo list}. */
public final class RepoListCommand implements Command {
    private static final Flag NO_HEADERS = Flag.toggle("no-headers", "Leave out the table's first line");

    @Override
    public Usage usage() {
        return new Usage(
                "",
                OperandCount.exactly(0),
                "pintle repo list -o json",
                new FlagGroup("Flags", OutputFormat.FLAG, NO_HEADERS));
    }

    @Override
    public void run(Arguments arguments, Invocation invocation, Services services) throws IOException {
        List<List<String>> rows = services.repositories().list().stream()
                .map(each -> List.of(each.name(), each.url()))
                .toList();
        if (rows.isEmpty() && OutputFormat.of(arguments) == OutputFormat.TABLE) {
            invocation.tell("no repositories to show");
            return;
        }
        OutputFormat.of(arguments)
                .print(
                        invocation,
                        () -> rows.stream()
                                .map(row -> new TreeMap<>(Map.of("name", row.get(0), "url", row.get(1))))
                                .toList(),
                        () -> TabTable.of(Stream.concat(
                                        Stream.of(List.of("NAME", "URL")).skip(arguments.isOn(NO_HEADERS) ? 1 : 0),
                                        rows.stream())
                                .toList()));
    }
}
