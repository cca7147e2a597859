package dev.pintle.cli.command.chart;

import dev.pintle.chart.Chart;
import dev.pintle.chart.Subchart;
import dev.pintle.cli.core.Arguments;
import dev.pintle.cli.core.Command;
import dev.pintle.cli.core.FlagGroup;
import dev.pintle.cli.core.Invocation;
import dev.pintle.cli.core.OperandCount;
import dev.pintle.cli.options.AccessFlags;
import dev.pintle.cli.options.ChartSource;
import dev.pintle.cli.options.Settings;
import dev.pintle.cli.options.ValuesFlags;
import java.io.IOException;
import java.util.List;

/** {@code pintle dependency tree}. */
public final class DependencyTreeCommand implements Command {
    @Override
    public String operands() {
        return "[CHART]";
    }

    @Override
    public OperandCount operandCount(Arguments arguments) {
        return new OperandCount(0, 1);
    }

    @Override
    public String example() {
        return "pintle dependency tree ./shop -f production.yaml";
    }

    @Override
    public List<FlagGroup> flags() {
        return List.of(ValuesFlags.ALL, ChartSource.FINDING_TO_RENDER, AccessFlags.ANY);
    }

    @Override
    public void run(Arguments arguments, Invocation invocation) throws IOException {
        Settings settings = new Settings(arguments, invocation);
        Chart chart = ChartSource.locate(
                        arguments.operands().stream().findFirst().orElse("."), settings)
                .load();
        StringBuilder out = new StringBuilder(chart.name() + " " + chart.version() + "\n");
        draw(ValuesCommand.configure(chart, settings).subcharts(), "", out);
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
