package dev.pintle.chart.internal.blame;

import dev.pintle.gotemplate.internal.syntax.Site;

/** Authors tend to line actions up with the YAML around them. Each method gives a cost, which is negative for a shift towards that. */
final class Habits {
    private Habits() {}

    /** An action with {@code nindent N} often stands N spaces in. */
    static int ofNindent(Site action, long width, int shift) {
        int own = Line.indentOf(action.line());
        return own == 0 ? 0 : own == width + shift ? -3 : own == width ? 3 : 0;
    }

    /** A line often starts where the {@code if} before it or the {@code end} after it does. */
    static int ofLine(Site site, int shift) {
        String text = site.source().text();
        int own = Line.indentOf(site.line());
        int next = text.indexOf('\n', site.offset()) + 1;
        String above = site.lineStart() == 0 ? "" : new Site(site.source(), site.lineStart() - 1).line();
        String below = next == 0 ? "" : new Site(site.source(), next).line();
        return beside(above, "(?:if|with|range|else)", own, shift) + beside(below, "(?:end|else)", own, shift);
    }

    private static int beside(String neighbour, String keyword, int own, int shift) {
        int indent = Line.indentOf(neighbour);
        return indent == 0 || !neighbour.matches(" *+\\{\\{-? *+" + keyword + "\\b.*")
                ? 0
                : indent == own + shift ? -1 : indent == own ? 1 : 0;
    }
}
