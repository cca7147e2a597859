package dev.pintle.cli.command.chart;

import dev.pintle.chart.Chart;
import dev.pintle.chart.Subchart;
import dev.pintle.cli.command.Command;
import dev.pintle.cli.core.Arguments;
import dev.pintle.cli.core.Invocation;
import dev.pintle.cli.options.AccessFlags;
import dev.pintle.cli.options.ChartSource;
import dev.pintle.cli.options.Services;
import dev.pintle.cli.options.ValuesFlags;
import java.io.IOException;
import java.util.List;

/** {@code pintle dependency tree}. */
public final class DependencyTreeCommand implements Command {
    @Override
    public Usage usage() {
        return new Usage(
                "[CHART]",
                new OperandCount(0, 1),
                "pintle dependency tree ./shop -f production.yaml",
                ValuesFlags.ALL,
                ChartSource.FINDING_TO_RENDER,
                AccessFlags.ANY);
    }

    @Override
    public void run(Arguments arguments, Invocation invocation, Services services) throws IOException {
        Chart chart = ChartSource.locate(
                        arguments.operands().stream().findFirst().orElse("."), services)
                .load();
        StringBuilder out = new StringBuilder(chart.name() + " " + chart.version() + "\n");
        draw(ValuesCommand.configure(chart, services).subcharts(), "", out);
        invocation.print(out.toString());
    }

    private static void draw(List<Subchart> subcharts, String margin, StringBuilder out) {
        for (int i = 0; i < subcharts.size(); i++) {
            Subchart subchart = subcharts.get(i);
            boolean isLast = i == subcharts.size() - 1;
            out.append(margin + (isLast ? "└── " : "├── ") + subchart + (subchart.isEnabled() ? ": on" : ": off")
                    + subchart.reason().map(reason -> ", " + reason).orElse("")
                    + subchart.location()
                            .map(place -> " (" + place.withoutColumn() + ")")
                            .orElse("")
                    + "\n");
            draw(subchart.subcharts(), margin + (isLast ? "    " : "│   "), out);
        }
    }
}
