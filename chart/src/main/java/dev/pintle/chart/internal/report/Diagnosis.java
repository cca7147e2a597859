package dev.pintle.chart.internal.report;

import dev.pintle.gotemplate.internal.syntax.Site;
import java.util.Collections;
import java.util.List;
import java.util.SortedMap;

/**
 * What lies behind a failure in a template.
 *
 * @param calls those that led to the site, innermost first
 */
public record Diagnosis(Site site, List<Site> calls, Excerpt excerpt, List<String> hints) {
    /** Lines of a file's output by number, fit to be shown, and the one to mark. */
    public record Excerpt(SortedMap<Integer, String> lines, int marked) {
        public static final Excerpt NONE = new Excerpt(Collections.emptySortedMap(), 0);
    }
}
