package dev.pintle.benchmarks;

import java.io.PrintStream;
import java.util.List;

/**
 * What the suites measure with.
 *
 * @param pintles the launcher on each JDK, newest first. The targets are for the first
 * @param runs how often a command that takes a fraction of a second is run
 */
record Bench(Tool helm, List<Tool> pintles, List<Case> cases, int runs, PrintStream out) {
    Tool pintle() {
        return pintles.get(0);
    }

    Table table(String title, String... headings) {
        return Table.start(out, title, List.of(headings));
    }
}
