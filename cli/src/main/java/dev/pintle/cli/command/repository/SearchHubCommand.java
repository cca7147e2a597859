package dev.pintle.cli.command.repository;

import dev.pintle.cli.command.Command;
import dev.pintle.cli.core.Arguments;
import dev.pintle.cli.core.Flag;
import dev.pintle.cli.core.FlagGroup;
import dev.pintle.cli.core.Invocation;
import dev.pintle.cli.options.Services;
import dev.pintle.cli.output.OutputFormat;
import dev.pintle.cli.output.TabTable;
import dev.pintle.repository.SearchHit;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** {@code pintle search hub}. */
public final class SearchHubCommand implements Command {
    private static final String DEFAULT_ENDPOINT = "https://hub.helm.sh";
    private static final Flag ENDPOINT =
            Flag.text("endpoint", "The server to ask; " + DEFAULT_ENDPOINT + " by default");
    private static final Flag REPO_URL = Flag.toggle("list-repo-url", "Add each chart's repository to the table");

    @Override
    public Usage usage() {
        return new Usage(
                "[KEYWORD]",
                OperandCount.ANY,
                "pintle search hub wordpress --list-repo-url",
                new FlagGroup("Flags", ENDPOINT, REPO_URL, OutputFormat.FLAG, TabTable.WIDTH, SearchResults.FAIL));
    }

    @Override
    public void run(Arguments arguments, Invocation invocation, Services services) throws IOException {
        List<String> headings = List.of("URL", "CHART VERSION", "APP VERSION", "DESCRIPTION", "REPO URL");
        SearchResults.print(
                services
                        .repositories()
                        .searchHub(
                                arguments.last(ENDPOINT).orElse(DEFAULT_ENDPOINT),
                                String.join(" ", arguments.operands()))
                        .stream()
                        .map(SearchHubCommand::fields)
                        .toList(),
                headings.subList(0, headings.size() - (arguments.isOn(REPO_URL) ? 0 : 1)),
                field -> String.valueOf(field instanceof Map<?, ?> repository ? repository.get("url") : field),
                arguments,
                invocation);
    }

    private static Map<String, Object> fields(SearchHit hit) {
        Map<String, String> repository = new LinkedHashMap<>();
        repository.put("url", hit.repository().url());
        repository.put("name", hit.repository().name());
        Map<String, Object> fields = SearchResults.fields("url", hit.url(), hit);
        fields.put("repository", repository);
        return fields;
    }
}
