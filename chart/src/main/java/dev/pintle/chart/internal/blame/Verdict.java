package dev.pintle.chart.internal.blame;

import dev.pintle.gotemplate.internal.syntax.Site;
import java.util.List;

/** The cause of a fault: a chain of sites, innermost first, the index of the line in its draft, and the cure. */
record Verdict(List<Site> chain, int line, List<String> hints) {}
