package dev.pintle.cli.command.repository;

import dev.pintle.cli.command.Command;
import dev.pintle.cli.core.Arguments;
import dev.pintle.cli.core.Flag;
import dev.pintle.cli.core.FlagGroup;
import dev.pintle.cli.core.Invocation;
import dev.pintle.cli.options.Services;
import dev.pintle.repository.IndexRequest;
import java.nio.file.Path;

/** {@code pintle repo index}. */
public final class RepoIndexCommand implements Command {
    private static final Flag URL = Flag.text("url", "Where the folder is served; by default the URLs are relative");
    private static final Flag MERGE = Flag.text("merge", "An index whose entries are kept too");
    private static final Flag JSON = Flag.toggle("json", "Write JSON, which is quicker to read");

    @Override
    public Usage usage() {
        return new Usage(
                "FOLDER",
                OperandCount.exactly(1),
                "pintle repo index dist --url https://charts.example.com --merge published.yaml",
                new FlagGroup("Flags", URL, MERGE, JSON));
    }

    @Override
    public void run(Arguments arguments, Invocation invocation, Services services) {
        IndexRequest request = IndexRequest.of(Path.of(arguments.operands().get(0)))
                .url(arguments.text(URL))
                .json(arguments.isOn(JSON));
        services.repositories()
                .writeIndex(
                        arguments.text(MERGE).isEmpty() ? request : request.merging(Path.of(arguments.text(MERGE))));
    }
}
