package dev.pintle.cli.command.repository;

import dev.pintle.cli.core.Arguments;
import dev.pintle.cli.core.Command;
import dev.pintle.cli.core.Flag;
import dev.pintle.cli.core.FlagGroup;
import dev.pintle.cli.core.Invocation;
import dev.pintle.cli.core.OperandCount;
import dev.pintle.cli.options.RepositoryService;
import dev.pintle.cli.options.Settings;
import dev.pintle.repository.IndexRequest;
import dev.pintle.repository.Repositories;
import java.nio.file.Path;
import java.util.List;

/** {@code pintle repo index}. */
public final class RepoIndexCommand implements Command {
    private static final Flag URL = Flag.text("url", "Where the folder is served; by default the URLs are relative");
    private static final Flag MERGE = Flag.text("merge", "An index whose entries are kept too");
    private static final Flag JSON = Flag.toggle("json", "Write JSON, which is quicker to read");

    @Override
    public String operands() {
        return "FOLDER";
    }

    @Override
    public OperandCount operandCount(Arguments arguments) {
        return OperandCount.exactly(1);
    }

    @Override
    public String example() {
        return "pintle repo index dist --url https://charts.example.com --merge published.yaml";
    }

    @Override
    public List<FlagGroup> flags() {
        return List.of(new FlagGroup("Flags", URL, MERGE, JSON));
    }

    @Override
    public void run(Arguments arguments, Invocation invocation) {
        IndexRequest request = IndexRequest.of(Path.of(arguments.operands().get(0)))
                .url(arguments.text(URL))
                .json(arguments.isOn(JSON));
        try (Repositories repositories = RepositoryService.open(new Settings(arguments, invocation))) {
            repositories.writeIndex(
                    arguments.text(MERGE).isEmpty() ? request : request.merging(Path.of(arguments.text(MERGE))));
        }
    }
}
