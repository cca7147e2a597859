package dev.pintle.cli.command.release;

import dev.pintle.cli.command.Command;
import dev.pintle.cli.core.Arguments;
import dev.pintle.cli.core.CommandException;
import dev.pintle.cli.core.Flag;
import dev.pintle.cli.core.FlagGroup;
import dev.pintle.cli.core.Invocation;
import dev.pintle.cli.options.ChangeFlags;
import dev.pintle.cli.options.Services;
import dev.pintle.cli.options.Settings;
import dev.pintle.release.ContainerLog;
import dev.pintle.release.TestRun;
import java.io.IOException;
import java.util.List;

/** {@code pintle test}. */
public final class TestCommand implements Command {
    private static final Flag FILTER = Flag.of("filter", Flag.Type.LIST, "Run only name=TEST, or leave out !name=TEST");
    private static final Flag LOGS = Flag.toggle("logs", "Print the test pods' logs");

    @Override
    public Usage usage() {
        return new Usage(
                "RELEASE",
                OperandCount.exactly(1),
                "pintle test shop --filter name=shop-smoke --logs",
                new FlagGroup("Flags", FILTER, LOGS, ChangeFlags.TIMEOUT));
    }

    @Override
    public void run(Arguments arguments, Invocation invocation, Services services) throws IOException {
        Settings settings = services.settings();
        List<String> included = named("name=", arguments);
        List<String> excluded = named("!name=", arguments);
        TestRun request = TestRun.of(arguments.operands().get(0))
                .only(name -> !excluded.contains(name) && (included.isEmpty() || included.contains(name)))
                .timeout(ChangeFlags.timeout(arguments))
                .logs(arguments.isOn(LOGS));
        TestRun.Result result = services.releasesToChange(event -> {}).test(request);
        ReleaseReport report = new ReleaseReport(result.release(), settings);
        invocation.print(report.summary()
                + report.tests()
                + report.details(settings.isDebug())
                + (arguments.isOn(LOGS) ? "\n" : ""));
        for (ContainerLog log : result.logs()) {
            boolean isAlone = result.logs().stream()
                            .filter(other -> other.pod().equals(log.pod()))
                            .count()
                    == 1;
            invocation.print("POD LOGS: " + log.pod().name() + (isAlone ? "" : " (" + log.container() + ")") + "\n"
                    + log.text() + "\n");
        }
        if (result.failure().isPresent()) {
            throw new CommandException(result.failure().get());
        }
    }

    private static List<String> named(String prefix, Arguments arguments) {
        return arguments.all(FILTER).stream()
                .filter(filter -> filter.startsWith(prefix))
                .map(filter -> filter.substring(prefix.length()))
                .toList();
    }
}
