package dev.pintle.cli.command.release;

import dev.pintle.cli.command.Command;
import dev.pintle.cli.core.Arguments;
import dev.pintle.cli.core.Flag;
import dev.pintle.cli.core.FlagGroup;
import dev.pintle.cli.core.Invocation;
import dev.pintle.cli.options.Services;
import dev.pintle.cli.options.Settings;
import dev.pintle.cli.output.Formats;
import dev.pintle.release.Release;
import java.io.IOException;
import java.util.Map;

/** {@code pintle get all}. */
public final class GetAllCommand implements Command {
    private static final Flag TEMPLATE =
            Flag.text("template", "A Go template to print instead, such as {{.Release.Name}}");

    @Override
    public Usage usage() {
        return new Usage(
                "RELEASE",
                OperandCount.exactly(1),
                "pintle get all shop --template '{{.Release.Chart.Metadata.Version}}'",
                new FlagGroup("Flags", StoredRelease.REVISION, TEMPLATE));
    }

    @Override
    public void run(Arguments arguments, Invocation invocation, Services services) throws IOException {
        Settings settings = services.settings();
        Release release = StoredRelease.read(services);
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
