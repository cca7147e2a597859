package dev.pintle.chart.internal.load;

import dev.pintle.chart.internal.report.Failure;
import dev.pintle.gotemplate.internal.budget.Budget;
import dev.pintle.gotemplate.internal.budget.Limit;

/** The limit on a chart's size, with every archive inside it unpacked. Helm limits each archive, but not their sum. */
final class ChartSizeLimit {
    private static final double MEBIBYTE = 1 << 20;

    private long used;

    void spend(long bytes) {
        Budget.checkInterrupt();
        used += bytes;
        if (Limit.CHART.isPassedBy((double) used / MEBIBYTE)) {
            throw new Failure(Limit.CHART.explained("chart is larger than the limit of " + Limit.CHART.current()
                    + " MiB, with its subcharts unpacked"));
        }
    }
}
