package dev.pintle.chart.internal.load;

import dev.pintle.chart.internal.report.Failure;
import dev.pintle.gotemplate.internal.budget.Budget;

/** What one chart may add up to, with every archive inside it unpacked. Helm limits each archive, but not their sum. */
final class Allowance {
    private static final long MAX_BYTES = 512L << 20;

    private long used;

    void spend(long bytes) {
        Budget.checkInterrupt();
        used += bytes;
        if (used > MAX_BYTES) {
            throw new Failure(
                    "chart is larger than the limit of " + (MAX_BYTES >> 20) + " MiB, with its subcharts unpacked");
        }
    }
}
