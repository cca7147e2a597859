package dev.pintle.chart.internal.sourcemap;

import dev.pintle.gotemplate.internal.budget.Budget;
import dev.pintle.gotemplate.internal.syntax.Site;
import java.util.List;
import java.util.function.Predicate;

/** Parses changed copies of a document, until a budget of bytes is spent. */
final class RepairTrials {
    private final Predicate<String> parses;
    private long bytesLeft = 24 << 20;

    RepairTrials(Predicate<String> parses) {
        this.parses = parses;
    }

    boolean isSpent() {
        return bytesLeft < 0;
    }

    boolean pass(List<String> lines) {
        if (isSpent()) {
            return false;
        }
        Budget.checkInterrupt();
        String text = String.join("\n", lines);
        bytesLeft -= text.length();
        return parses.test(text);
    }

    /** The cause of a YAML error: its sites, innermost first, the index of its line in the document, and the cure. */
    record Repair(List<Site> chain, int line, List<String> hints) {}
}
