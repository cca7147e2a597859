package dev.pintle.cli.command.release;

import dev.pintle.cli.core.Arguments;
import dev.pintle.cli.core.Command;
import dev.pintle.cli.core.Flag;
import dev.pintle.cli.core.FlagGroup;
import dev.pintle.cli.core.Invocation;
import dev.pintle.cli.core.OperandCount;
import dev.pintle.cli.options.Settings;
import dev.pintle.cli.output.Formats;
import dev.pintle.release.Release;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** {@code pintle get all}. */
public final class GetAllCommand implements Command {
    private static final Flag TEMPLATE =
            Flag.text("template", "A Go template to print instead, such as {{.Release.Name}}");

    @Override
    public String operands() {
        return "RELEASE";
    }

    @Override
    public OperandCount operandCount(Arguments arguments) {
        return OperandCount.exactly(1);
    }

    @Override
    public String example() {
        return "pintle get all shop --template '{{.Release.Chart.Metadata.Version}}'";
    }

    @Override
    public List<FlagGroup> flags() {
        return List.of(new FlagGroup("Flags", StoredRelease.REVISION, TEMPLATE));
    }

    @Override
    public void run(Arguments arguments, Invocation invocation) throws IOException {
        Settings settings = new Settings(arguments, invocation);
        Release release = StoredRelease.read(settings);
        if (arguments.text(TEMPLATE).isEmpty()) {
            ReleaseReport report = new ReleaseReport(release, settings);
            invocation.print(report.summaryWithChart() + report.tests() + report.details(true) + report.notes());
        } else {
            invocation.print(Formats.template(
                    "_",
                    arguments.text(TEMPLATE),
                    Map.of("Release", ReleaseTemplateData.of(release, settings)),
                    invocation.clock()));
        }
    }
}
