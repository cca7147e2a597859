package dev.pintle.chart.internal.blame;

import dev.pintle.gotemplate.internal.syntax.Site;

/** The part of a write that is on one line. It starts at that offset of the write's text, and that column of the line. */
record Piece(Write write, int offset, String text, int column) {
    /** The opening braces of an action, or the first visible character of a text. */
    Site site() {
        Site start = write.site();
        return write.isAction()
                ? start.action()
                : new Site(start.source(), start.offset() + offset + Line.indentOf(text));
    }

    /** Whether the template's own spaces come before it, and not those of an action. */
    boolean followsSourceIndent() {
        return !write.isAction() || offset == 0;
    }
}
