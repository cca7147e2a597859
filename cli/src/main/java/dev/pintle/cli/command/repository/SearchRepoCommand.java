package dev.pintle.cli.command.repository;

import dev.pintle.cli.command.Command;
import dev.pintle.cli.core.Arguments;
import dev.pintle.cli.core.Flag;
import dev.pintle.cli.core.FlagGroup;
import dev.pintle.cli.core.Invocation;
import dev.pintle.cli.options.AccessFlags;
import dev.pintle.cli.options.ChartSource;
import dev.pintle.cli.options.Services;
import dev.pintle.cli.output.OutputFormat;
import dev.pintle.cli.output.TabTable;
import dev.pintle.repository.SearchQuery;
import java.io.IOException;
import java.util.List;

/** {@code pintle search repo}. */
public final class SearchRepoCommand implements Command {
    private static final Flag EXPRESSION =
            Flag.toggle("regexp", "KEYWORD is a regular expression").withLetter("r");
    private static final Flag ALL_VERSIONS = Flag.toggle("versions", "Show every version, and not only the newest")
            .withLetter("l");

    @Override
    public Usage usage() {
        return new Usage(
                "[KEYWORD]",
                OperandCount.ANY,
                "pintle search repo shop --version '^1.4' --versions",
                new FlagGroup(
                        "Flags",
                        EXPRESSION,
                        ChartSource.VERSION,
                        ChartSource.DEVEL,
                        ALL_VERSIONS,
                        OutputFormat.FLAG,
                        TabTable.WIDTH,
                        SearchResults.FAIL),
                AccessFlags.REGISTRY);
    }

    @Override
    public void run(Arguments arguments, Invocation invocation, Services services) throws IOException {
        SearchQuery query = SearchQuery.of(String.join(" ", arguments.operands()))
                .regularExpression(arguments.isOn(EXPRESSION))
                .allVersions(arguments.isOn(ALL_VERSIONS))
                .access(AccessFlags.read(arguments));
        String range = ChartSource.version(arguments);
        SearchResults.print(
                services.repositories().search(range.isEmpty() ? query : query.version(range)).stream()
                        .map(hit ->
                                SearchResults.fields("name", hit.repository().name() + "/" + hit.name(), hit))
                        .toList(),
                List.of("NAME", "CHART VERSION", "APP VERSION", "DESCRIPTION"),
                String::valueOf,
                arguments,
                invocation);
    }
}
